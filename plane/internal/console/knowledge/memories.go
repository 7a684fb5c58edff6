package knowledge

import (
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

var memoryTypes = []string{record.MemoryNote, record.MemoryOutcome, record.MemoryApproval, record.MemoryRate}

var memoryTitles = map[string]string{
	record.MemoryNote: "A taught note", record.MemoryOutcome: "An outcome", record.MemoryApproval: "A held request", record.MemoryRate: "A rate of success",
}

func memories(v *web.Visit, view record.KnowledgeView) error {
	var page api.Page[record.MemoryView]
	var problem string
	if err := v.Memories(v.Ctx, v.Value("about"), v.Value("type"), web.PageSize, &page); api.StatusOf(err) == http.StatusUnprocessableEntity {
		problem = ui.Sentence(err.Error())
	} else if err != nil {
		return err
	}
	lead := "Experience: what happened, and what people have taught. It is kept apart from reference."
	return v.Page(tab(v, view, "Memories", lead), memoryList(v, page, problem))
}

func memory(v *web.Visit) error {
	page := ui.Page{Title: "A memory", Live: true, Above: ui.Link{Text: "Memories", URL: v.Path("knowledge", "memories")}}
	var m record.MemoryView
	err := v.Memory(v.Ctx, v.ID(), &m)
	if user.Unseen(err) { // a decision may still lead here
		if kept, keptErr := user.Named[record.Memory](v.Ctx, v.User, v.ID()); keptErr == nil {
			page.State = string(kept.State)
			return v.Page(page, unrecalled(v, kept))
		}
	}
	if err != nil {
		return err
	}
	page.Title, page.Lead, page.Actions = memoryTitles[m.Type], "A memory is advice, and never authority.", memoryMoves(v, m)
	return v.Page(page, memoryPage(v, m))
}

func correct(v *web.Visit) error {
	return v.Act(api.CorrectMemory{Memory: v.ID(), Text: v.Text("text")}, "It is corrected.")
}

func forget(v *web.Visit) error {
	d, err := v.Ask(v.Ctx, api.RemoveMemory{Memory: v.ID()})
	if err != nil {
		return err
	}
	return v.Decided(d, v.Path("knowledge", "memories"), "It is removed, and will not be recalled.")
}
