// Package studio is the console's section for graphs, their commissions and their runs, and for settling an unknown write.
package studio

import (
	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// Section is the Studio.
var Section = web.Section{
	Title: "Studio", Icon: "studio", Home: "graphs",
	Routes: web.Routes{
		"GET /graphs":               list("Graphs", "Workflows of exact capabilities. Only a commission lets one run unattended.", graphs),
		"GET /graphs/{id}":          showGraph,
		"GET /graphs/{id}/source":   showSource,
		"GET /graphs/{id}/file":     downloadSource,
		"GET /graphs/{id}/run":      formOf(ofGraph, (*runForm).show),
		"POST /graphs/{id}/run":     formOf(ofGraph, (*runForm).send),
		"POST /graphs/{id}/certify": certify,
		"POST /graphs/{id}/check":   qualifyGraph,
		"POST /graphs/{id}/publish": func(v *web.Visit) error {
			return actOnGraph(v, api.PublishGraph{Graph: v.ID()}, "It is published, and can be commissioned.")
		},
		"POST /graphs/{id}/resume": func(v *web.Visit) error {
			return actOnGraph(v, api.ResumeGraph{Graph: v.ID()}, "It is published again.")
		},

		"GET /commissions":              list("Commissions", "Each lets one published graph run unattended, within a scope.", commissions),
		"GET /commissions/{id}":         showCommission,
		"GET /commissions/{id}/run":     formOf(ofCommission, (*runForm).show),
		"POST /commissions/{id}/run":    formOf(ofCommission, (*runForm).send),
		"POST /commissions/{id}/revoke": revoke,
		"POST /commissions/{id}/resume": resume,

		"GET /runs":              list("Runs", "Each is one pass through a graph. The newest come first.", runs),
		"GET /runs/{id}":         showRun,
		"POST /runs/{id}/accept": judge(true),
		"POST /runs/{id}/reject": judge(false),
		"POST /runs/{id}/stop": func(v *web.Visit) error {
			return v.Act(api.StopRun{Run: v.ID(), Reason: v.Value("reason")}, "No more of its steps start.")
		},
		"POST /runs/{id}/resume": resumeRun,

		"GET /operations/{id}/settle":   showSettlement,
		"POST /operations/{id}/inspect": inspect,
		"POST /operations/{id}/settle":  settle,
	},
}

const (
	// recent is how many runs the page of a graph or a commission lists.
	recent = 8
	// maxValue is how much of an input a page shows.
	maxValue = 600
)

func list[T record.Value](title, lead string, table func(api.Page[T], string) templ.Component) web.Handler {
	return func(v *web.Visit) error {
		kind, listing := (*new(T)).Kind(), v.Listing()
		listing.Newest = kind == record.KindRun
		page, err := api.ListPage[T](v.Ctx, v.Client, kind, listing)
		if err != nil {
			return err
		}
		tabs := []ui.Link{{Text: "Graphs", URL: v.Path("graphs")}, {Text: "Commissions", URL: v.Path("commissions")}, {Text: "Runs", URL: v.Path("runs")}}
		return v.Page(ui.Page{Title: title, Lead: lead, Tabs: tabs, Live: true}, table(page, listing.State))
	}
}

// plain reads a record without what its view would add. One that is absent or hidden has version 0.
func plain[T record.Value, P interface {
	*T
	Metadata() *record.Meta
}](v *web.Visit, id string) (value T, err error) {
	page, err := api.ListPage[T](v.Ctx, v.Client, value.Kind(), api.Listing{Prefix: id, Limit: 1})
	if len(page.Items) > 0 && P(&page.Items[0]).Metadata().ID == id {
		value = page.Items[0]
	}
	return value, err
}

// runsOn returns the latest runs whose start cited a seal: a graph's registration, or a commission's charter.
func runsOn(v *web.Visit, seal api.Digest) (found []record.Run, err error) {
	starts, err := v.Search(v.Ctx, api.Query{Action: api.StartRun{}.Action(), Digest: seal, Verdict: api.Allow, Newest: true}, "", recent)
	for _, start := range starts.Items {
		run, err := plain[record.Run](v, api.ParseKey(start.Resource).ID)
		if err != nil {
			return nil, err
		}
		if run.Version != 0 {
			found = append(found, run)
		}
	}
	return found, err
}
