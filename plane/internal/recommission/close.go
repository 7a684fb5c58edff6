// Package recommission ends a workspace's log, and gives the workspace a new one.
//
// A log is closed by its own admins with workspace.close or, where they or its policy cannot, by the plane
// once System has allowed workspace.condemn. System's workspace.recommission then records the closed log
// and the new founders, and whichever plane next opens the workspace makes the new log's first entry from
// that record. Each step is one entry in one log, so an interruption leaves nothing half done.
package recommission

import (
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// listedUnsettled is as many operations as an approver would read.
const listedUnsettled = 100

// Actions are the package's actions. Closing writes no record: the entry itself ends the log.
var Actions = []transition.Definition{transition.Action[api.CloseWorkspace, struct{}]{}, condemn, recommission}

type facts struct {
	Created transition.Row[record.Workspace] `json:"created"`
}

var condemn = transition.Action[api.CondemnWorkspace, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.CondemnWorkspace, f *facts) error {
		f.Created.Load(d, r.Name)
		return nil
	},
}

// Logs is how System reaches the plane's other logs.
type Logs struct {
	// Open returns the log with an [api.LogName].
	Open func(ctx context.Context, name string) (*transition.Workspace, error)
	// Rehearse says what would be decided of the first entry of the log that a record of System's describes.
	Rehearse func(ctx context.Context, next record.Workspace) (api.Decision, error)
}

// Attach completes a workspace's requests and, in System, carries out its orders. Call it before the ledger runs.
func Attach(ctx context.Context, w *transition.Workspace, logs Logs) error {
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.CloseWorkspace) (_ api.CloseWorkspace, err error) {
		r.Found, err = unsettled(ctx, w)
		return r, err
	})
	if w.Name != api.System {
		return nil
	}
	s := &successions{system: w, logs: logs}
	transition.Prepare(w, s.prepare)
	transition.Resolve(w, s.suppose)
	return transition.Follow(ctx, w, func(created record.Workspace) {
		if created.Condemned != nil {
			w.Jobs.Set(api.Key{Kind: record.KindWorkspace, ID: created.ID}, 0, func(ctx context.Context) error { return logs.close(ctx, created) })
		}
	})
}

// close does not look at the verdict: the plane's request ends the log whatever that is.
func (l Logs) close(ctx context.Context, created record.Workspace) error {
	w, err := l.Open(ctx, api.LogName(created.ID, created.Log()))
	if err != nil {
		return err
	}
	if _, err = w.Do(ctx, transition.AsPlane, api.CloseWorkspace{Abandon: true, Order: created.Condemned.Request}); errors.Is(err, ledger.ErrClosed) {
		return nil
	}
	return err
}

// unsettled reads the stop first, so that it lists all that started before it. It returns nil if there is none.
func unsettled(ctx context.Context, w *transition.Workspace) (*api.Unsettled, error) {
	if err := w.Sync(ctx); err != nil {
		return nil, err
	}
	workspace, err := transition.Get[record.Workspace](ctx, w, w.Name)
	if err != nil || workspace.Stop == nil {
		return nil, err
	}
	found, seen := &api.Unsettled{Stop: workspace.Stop.Request}, map[string]bool{}
	for op, err := range transition.All[record.Operation](ctx, w, record.Running, record.Unknown) {
		if err != nil {
			return nil, err
		}
		if !seen[op.ID] && len(seen) < listedUnsettled {
			found.Operations = append(found.Operations, op.ID)
		}
		seen[op.ID] = true
	}
	found.Count = len(seen)
	return found, nil
}
