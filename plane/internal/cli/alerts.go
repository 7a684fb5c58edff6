package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// An alert is something that will not work until someone acts.
type alert struct {
	api.Key
	State  string `json:"state"` // closed, recovered, override, stopped, unproven, suspended or problem
	Detail string `json:"detail"`
}

// maxViews keeps an overview quick: a list leaves out what a view has, and each view is a request of its own.
const maxViews = 100

// findAlerts looks among the records that the user may read. It also counts the commissions whose problems it did not read.
func findAlerts(ctx context.Context, u *user.User, status api.Status) (alerts []alert, unread int, err error) {
	workspace, workspaceErr := user.Exactly[record.Workspace](ctx, u, status.Workspace)
	agents, agentsErr := user.All[record.AgentView](ctx, u, record.Active)
	runs, runsErr := user.All[record.Run](ctx, u, record.Stopped)
	capabilities, capabilitiesErr := user.All[record.Capability](ctx, u, "")
	graphs, graphsErr := user.All[record.Graph](ctx, u, record.Suspended)
	commissions, commissionsErr := user.All[record.Commission](ctx, u, record.Suspended)
	add := func(state, kind, id, detail string) {
		if detail != "" {
			alerts = append(alerts, alert{api.Key{Kind: kind, ID: id}, state, detail})
		}
	}
	suspended := func(kind, id string, s record.Standing) {
		add("suspended", kind, id, when(len(s.Causes) > 0, user.Because(s.Causes)+"; see fabric why "+id))
	}
	add("closed", record.KindWorkspace, status.Workspace, when(status.Closed, closedText))
	add("recovered", record.KindWorkspace, workspace.ID, recoveredText(workspace))
	add("stopped", record.KindWorkspace, workspace.ID, when(!status.Closed, stopText(workspace.Stop, status.StopReason, "")))
	for _, agent := range agents {
		add("stopped", record.KindAgent, agent.ID, stopText(agent.Stop, agent.StopReason, agent.ID))
		add("unproven", record.KindAgent, agent.ID, labelled("a new build", unprovenText(agent.ID, user.Unproven(agent.Agent, capabilities))))
	}
	for i, run := range runs {
		var view record.RunView
		if i < maxViews {
			view, _ = user.Exactly[record.RunView](ctx, u, run.ID) // the stop is worth showing without its reason
		}
		add("stopped", record.KindRun, run.ID, stopText(run.Stop, when(view.Stop != nil, view.Cause), run.ID))
	}
	for _, c := range capabilities {
		suspended(record.KindCapability, c.ID, c.Standing)
	}
	for _, g := range graphs {
		suspended(record.KindGraph, g.ID, g.Standing)
	}
	for _, c := range commissions {
		suspended(record.KindCommission, c.ID, c.Standing)
	}
	overrides, overridesErr := findOverrides(ctx, u)
	problems, unread, err := findProblems(ctx, u)
	return slices.Concat(overrides, alerts, problems), unread, cmp.Or(overridesErr, workspaceErr, agentsErr, runsErr, capabilitiesErr, graphsErr, commissionsErr, err)
}

// findProblems looks at the active commissions that last changed or started a run, and counts the others.
func findProblems(ctx context.Context, u *user.User) (alerts []alert, unread int, err error) {
	active, err := user.All[record.Commission](ctx, u, record.Active)
	if err != nil {
		return nil, 0, err
	}
	slices.SortFunc(active, func(x, y record.Commission) int { return cmp.Compare(y.Version, x.Version) })
	var names []string
	for _, c := range active[:min(len(active), maxViews)] {
		names = append(names, c.ID)
	}
	problems, err := u.Problems(ctx, names)
	for _, name := range slices.Sorted(maps.Keys(problems)) {
		for _, problem := range problems[name] {
			alerts = append(alerts, alert{api.Key{Kind: record.KindCommission, ID: name}, "problem", problem})
		}
	}
	return alerts, len(active) - len(names), err
}

func unreadText(unread int) string {
	return count(unread, "more commission") + " not looked at for problems; fabric report inventory looks at all"
}
