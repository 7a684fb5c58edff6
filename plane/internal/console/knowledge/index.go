package knowledge

import (
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

var jobs = []struct{ name, title, does string }{
	{api.JobRefresh, "Refresh", "Fetches the remote sources, and indexes what changed."},
	{api.JobRebuild, "Rebuild", "Makes it all again, or changes nothing. Search goes on meanwhile."},
	{api.JobAudit, "Audit", "Embeds a sample again, to see whether the model has drifted."},
}

func index(v *web.Visit, view record.KnowledgeView) error {
	return v.Page(tab(v, view, "Index", "It is derived from the sources and memories, and can always be made again."), indexPage(v, view))
}

func tend(v *web.Visit) error {
	return v.Act(api.TendIndex{Job: v.ID()}, "The "+v.ID()+" is asked for, and runs in the background.")
}

// progress says in a word how far an index is.
func progress(ix record.IndexView) (ui.Tone, string) {
	switch {
	case ix.Problem != "":
		return ui.Warning, "failing"
	case ix.Ready:
		return ui.Good, "ready"
	case ix.Pending > 0:
		return ui.Busy, "indexing"
	default:
		return ui.Busy, "embedding"
	}
}

// health says in a word or two how some collectors are.
func health(collectors ...record.Collector) (ui.Tone, string) {
	var degraded, unavailable int
	for _, c := range collectors {
		degraded, unavailable = degraded+c.Degraded, unavailable+c.Unavailable
	}
	switch {
	case len(collectors) == 0:
		return ui.Plain, "none"
	case degraded+unavailable == 0:
		return ui.Good, "healthy"
	default:
		return ui.Warning, ui.Number(degraded+unavailable) + " failing"
	}
}

func took(milliseconds int64) string {
	if milliseconds < 10_000 {
		return fmt.Sprintf("%s ms", ui.Number(milliseconds))
	}
	return ui.Span(time.Duration(milliseconds) * time.Millisecond)
}
