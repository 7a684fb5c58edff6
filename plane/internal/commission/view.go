package commission

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Find returns a commission by its exact name, with its scope.
func (m *Monitor) Find(ctx context.Context, name string) (record.CommissionView, error) {
	c, err := transition.Get[record.Commission](ctx, m.workspace, name)
	if err != nil || c.Version == 0 {
		return record.CommissionView{}, cmp.Or(err, api.Problemf(http.StatusNotFound, "there is no commission %.63q; `fabric get commission` lists them", name))
	}
	charter, err := transition.Statement[record.Charter](ctx, m.workspace, c.Seal)
	if err != nil {
		return record.CommissionView{}, err
	}
	return record.CommissionView{Commission: c, Scope: &charter.Commission}, nil
}

// View returns a commission with its scope, its next run and its problems.
func (m *Monitor) View(ctx context.Context, c record.Commission) (record.CommissionView, error) {
	view, err := m.Find(ctx, c.ID)
	if errors.Is(err, store.ErrErased) {
		return record.CommissionView{Commission: c}, nil
	}
	if err != nil || c.State != record.Active && c.State != record.Suspended {
		return view, err
	}
	m.mu.Lock()
	triggering := m.watching[c.ID].trigger != ""
	view.Problems = strings.FieldsFunc(m.problems[c.ID], func(r rune) bool { return r == '\n' })
	m.mu.Unlock()
	if schedule, err := parseSchedule(view.Scope.Schedule); err == nil && triggering {
		if view.Next = next(schedule, c.Slot); view.Next < m.workspace.Now() {
			view.Next = next(schedule, m.workspace.Now())
		}
	}
	if c.Used >= c.Runs {
		view.Problems = append(view.Problems, "its budget is spent; for more runs, revoke it and create it again")
	}
	latest, latestErr := transition.Get[record.Run](ctx, m.workspace, c.Latest)
	if latest.State == record.Failed {
		view.Problems = append(view.Problems, "its latest run failed; see fabric get run "+latest.ID)
	}
	p, err := transition.Get[record.Procedure](ctx, m.workspace, cmp.Or(c.Procedure, new(record.Pin)).Name)
	if err := cmp.Or(latestErr, err); err != nil || p.Version == 0 || p.State == record.Reachable {
		return view, err
	}
	seen, err := transition.Statement[record.Observation](ctx, m.workspace, p.Seal)
	if err == nil {
		view.Problems = append(view.Problems, seen.Problem)
	}
	return view, err
}
