package cli

import (
	"cmp"
	"context"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// An alert is something that will not work until someone acts.
type alert struct {
	api.Key
	State  string `json:"state"` // stopped, unproven or suspended
	Detail string `json:"detail"`
}

// findAlerts looks among the records that the user may read.
func findAlerts(ctx context.Context, u *user.User) (alerts []alert, err error) {
	workspace, workspaceErr := user.Exactly[record.Workspace](ctx, u, u.Workspace)
	agents, agentsErr := user.All[record.Agent](ctx, u, record.Active)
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
	add("stopped", record.KindWorkspace, workspace.ID, stopText(workspace.Stop, ""))
	for _, agent := range agents {
		add("stopped", record.KindAgent, agent.ID, stopText(agent.Stop, agent.ID))
		add("unproven", record.KindAgent, agent.ID, labelled("a new build", unprovenText(agent.ID, user.Unproven(agent, capabilities))))
	}
	for _, run := range runs {
		add("stopped", record.KindRun, run.ID, stopText(run.Stop, run.ID))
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
	return alerts, cmp.Or(workspaceErr, agentsErr, runsErr, capabilitiesErr, graphsErr, commissionsErr)
}
