// Package app lets other software use the bundle's apps: by asking over AuthZEN, or by
// running an OPA that pulls an app's bundle and reports what it decided.
package app

import (
	"context"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// together is how many items of one batch or upload are decided at once, so that they share commits.
const together = 64

// Actions are the package's actions.
var Actions = []transition.Definition{decide, report}

type decideFacts struct {
	App transition.Row[record.App] `json:"app"`
}

var decide = transition.Action[api.DecideApp, decideFacts]{
	Gather: func(d *transition.Draft, r api.DecideApp, f *decideFacts) error {
		if err := api.CheckName(r.App); err != nil {
			return api.Invalidf("app: %v", err)
		}
		f.App.Load(d, r.App)
		return nil
	},
}

type reportFacts struct {
	App      transition.Row[record.App]       `json:"app"`
	Report   transition.Row[record.AppReport] `json:"report"`
	Revision transition.Row[record.Policy]    `json:"revision"`
}

// report proposes nothing: the engine writes what its replay finds.
var report = transition.Action[api.ReportApp, reportFacts]{
	Unrouted: true,
	Gather: func(d *transition.Draft, r api.ReportApp, f *reportFacts) error {
		f.App.Load(d, r.App)
		if f.Report.Load(d, record.ReportID(r.App, r.Decision)); f.Report.Found() {
			return transition.ErrMoot
		}
		if _, revision := engine.IdentifyEvent(r.App, r.Event); revision != "" {
			if f.Revision.Load(d, string(revision)); f.Revision.Found() {
				d.Revision(revision)
			}
		}
		return nil
	},
}

// Prepare has an evaluation checked that comes by the action's own route.
func Prepare(w *transition.Workspace) {
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.DecideApp) (api.DecideApp, error) {
		if err := r.Input.Check(); err != nil {
			return r, api.Invalidf("input: %v", err)
		}
		return r, nil
	})
}

// Resource describes an app to Cedar.
func Resource(name string) engine.Resource {
	return engine.Resource{Key: api.Key{Kind: record.KindApp, ID: name}}
}

// A Caller is one principal's use of one app.
type Caller struct {
	Workspace *transition.Workspace
	Call      transition.Call
	App       string
	// Permitted is what Cedar is expected to say. If it is false, items go one at a
	// time, so that a refusal is logged once and not for each.
	Permitted bool
}

func (c Caller) width() int {
	if c.Permitted {
		return together
	}
	return 1
}

// refusal returns the problem of a decision in which Fabric's own policy turned the caller away.
func refusal(r transition.Result) error {
	i := slices.IndexFunc(r.Unmet, func(l api.Line) bool { return l.ID == engine.UnmetPermitted || l.ID == engine.UnmetKnown })
	if i < 0 {
		return nil
	}
	return api.Problemf(http.StatusForbidden, "decision %d: %v", r.Index, r.Err())
}
