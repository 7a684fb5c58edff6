// Package recordings is the console's section for demonstrations: what was seen, its review, and the candidate graph that
// comes of it. No page starts a recording or a rehearsal. All that was observed is someone's text, and is only ever drawn as text.
package recordings

import (
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// Section is the recordings.
var Section = web.Section{
	Title: "Recordings", Icon: "recordings", Home: "recordings",
	Routes: web.Routes{
		"GET /recordings":      list,
		"GET /recordings/{id}": showRecording,
		"POST /recordings/{id}/stop": func(v *web.Visit) error {
			return v.Act(api.StopRecording{Recording: v.ID()}, "It is stopped, and what it saw is kept.")
		},
		"POST /recordings/{id}/discard": func(v *web.Visit) error {
			return v.Act(api.CancelRecording{Recording: v.ID()}, "It is discarded, and its ticket is free.")
		},
		"POST /recordings/{id}/delete": func(v *web.Visit) error {
			return v.Act(api.DeleteRecording{Recording: v.ID()}, "It is deleted, and its ticket is free.")
		},

		"GET /recordings/{id}/steps":                showTimeline,
		"GET /recordings/{id}/steps/{step}":         showStep,
		"POST /recordings/{id}/review":              review,
		"POST /recordings/{id}/steps/{step}/revise": revise,

		"GET /recordings/{id}/candidate":      showCandidate,
		"GET /recordings/{id}/candidate/file": downloadFile,
		"POST /recordings/{id}/analyse": func(v *web.Visit) error {
			return v.Act(api.StartAnalysis{Recording: v.ID(), Name: v.Value("name")}, "You started an analysis. It only reads.")
		},
		"POST /recordings/{id}/analyse/cancel": func(v *web.Visit) error {
			return v.Act(api.CancelAnalysis{Recording: v.ID()}, "No analysis is running now.")
		},
		"POST /recordings/{id}/register": register,
		"POST /recordings/{id}/triage":   triage,
	},
}

// maxGlance is how much of a name or a ticket a list shows.
const maxGlance = 100

// oneStep is the least that a view can have, for the pages that show no steps.
var oneStep = api.StepQuery{Limit: 1}

func list(v *web.Visit) error {
	listing := v.Listing()
	listing.Newest = true
	page, err := api.ListPage[record.Recording](v.Ctx, v.Client, record.KindRecording, listing)
	if err != nil {
		return err
	}
	return v.Page(ui.Page{
		Title: "Recordings", Lead: "Do a job once, review what Fabric understood, and get a workflow from it. A recording grants nothing.", Live: true,
	}, library(page, listing.State))
}

// viewing answers with a page of a recording's content. If that is erased, or not the visitor's to read, it answers with the record alone.
func viewing(v *web.Visit, q api.StepQuery, show func(record.TaskWorkspace) error) error {
	var r record.Recording
	if err := v.Get(v.Ctx, record.KindRecording, v.ID(), &r); err != nil {
		return err
	}
	if !erased(r) {
		var w record.TaskWorkspace
		switch err := v.TaskWorkspace(v.Ctx, r.ID, q, &w); {
		case err == nil && !erased(w.Recording):
			return show(w)
		case err == nil:
			r = w.Recording
		case api.StatusOf(err) != http.StatusForbidden:
			return err
		}
	}
	if erased(r) && v.Request.Header.Get("Fabric-Live") != "" { // a redirect has an open page load again, and so drop what is erased
		return v.Redirect(v.Path("recordings", r.ID))
	}
	page := pageOf(v, r, moves(v, r))
	page.Tabs, page.Live = nil, !erased(r)
	return v.Page(page, recordAlone(r))
}

func showRecording(v *web.Visit) error {
	return viewing(v, oneStep, func(w record.TaskWorkspace) error {
		return v.Page(pageOf(v, w.Recording, moves(v, w.Recording)), recordingPage(w))
	})
}

func pageOf(v *web.Visit, r record.Recording, actions templ.Component) ui.Page {
	return ui.Page{
		Title: "Recording for " + ui.Brief(r.Ticket, maxGlance), Lead: "By " + r.Requester + " on " + r.Agent, State: string(r.State),
		Above: ui.Link{Text: "Recordings", URL: v.Path("recordings")}, Live: true, Actions: actions,
		Tabs: []ui.Link{
			{Text: "What was seen", URL: v.Path("recordings", r.ID)},
			{Text: "Review the steps", URL: v.Path("recordings", r.ID, "steps")},
			{Text: "Candidate", URL: v.Path("recordings", r.ID, "candidate")},
		},
	}
}

func erased(r record.Recording) bool { return r.State == record.Discarded || r.State == record.Deleted }

// skipped returns how many items come before the page that the address asks for.
func skipped(v *web.Visit) int {
	n, _ := strconv.Atoi(v.Value("cursor")) // anything else is the first page
	return max(n, 0)
}
