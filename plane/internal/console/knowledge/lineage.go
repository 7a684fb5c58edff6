package knowledge

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// maxEdges keeps the page of a lineage light.
const maxEdges = 150

func lineage(v *web.Visit) error {
	var links record.Lineage
	var problem string
	if of := v.Value("of"); of != "" {
		depth, _ := strconv.Atoi(v.Value("depth")) // without one, the nearest
		err := v.Lineage(v.Ctx, of, max(depth, 1), &links)
		if user.Unseen(err) || api.StatusOf(err) == http.StatusUnprocessableEntity {
			problem = ui.Sentence(err.Error())
		} else if err != nil {
			return err
		}
	}
	lead := "How tickets, assets, work and sources are linked, by the log and by the index."
	return v.Page(ui.Page{Title: "Lineage", Lead: lead, Tabs: tabs(v), Live: true}, lineagePage(v, links, problem))
}

func lineagePath(v *web.Visit, key string) string {
	return ui.Query(v.Path("knowledge", "lineage"), "of", key)
}

// keyPath is the page of a node. A ticket or an asset has none but its lineage.
func keyPath(v *web.Visit, key string) string {
	k := api.ParseKey(key)
	switch k.Kind {
	case record.KindTicket, record.KindAsset:
		return lineagePath(v, key)
	case record.KindRepository:
		return ui.Query(v.Path("knowledge", "memories"), "about", key)
	default:
		return ui.PathOf(v.Ctx, k)
	}
}

// beside leads to what else is known of a node.
func beside(v *web.Visit, key string) (links []ui.Link) {
	k := api.ParseKey(key)
	if slices.Contains([]string{record.KindTicket, record.KindAsset, record.KindCapability, record.KindGraph}, k.Kind) {
		links = append(links, ui.Link{Text: "Its memories", URL: ui.Query(v.Path("knowledge", "memories"), "about", key)})
	}
	if k.Kind == record.KindTicket {
		links = append(links, ui.Link{Text: "Its decisions", URL: ui.Query(v.Path("audit"), "ticket", k.ID)})
	}
	return links
}

func labelOf(links record.Lineage, key string) string {
	if i := slices.IndexFunc(links.Nodes, func(n record.LineageNode) bool { return n.Key == key }); i >= 0 && links.Nodes[i].Label != "" {
		return links.Nodes[i].Label
	}
	return api.ParseKey(key).ID
}
