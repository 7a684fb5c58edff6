package run

import (
	"cmp"
	"context"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A stop or a suspension holds a run up, and must not fail it: that would roll back finished work.

// interrupted reports whether an operation ended only because of one of those. It then changed nothing.
func (k *walk) interrupted(ctx context.Context, op record.Operation) bool {
	if op.State != record.Expired {
		return op.State == record.Cancelled && !op.Stop && op.Receipt != "" // a person's cancelling sets Stop
	}
	w := k.workspace
	workspace, workspaceErr := transition.Get[record.Workspace](ctx, w, w.Name)
	agent, agentErr := transition.Get[record.Agent](ctx, w, op.Agent)
	c, err := transition.Get[record.Commission](ctx, w, cmp.Or(k.run.Commission, new(record.Pin)).Name)
	return cmp.Or(workspaceErr, agentErr, err) != nil || workspace.Stop != nil || agent.Stop != nil || c.State == record.Suspended
}

// outwait waits while the run's commission is suspended. It returns errHeldUp if that has come back since a refusal.
func (k *walk) outwait(ctx, wanted context.Context, refused api.Time) error {
	if k.run.Commission == nil {
		return nil
	}
	if err := standing.Refresh(ctx, k.workspace, record.KindCommission, k.run.Commission.Name); err != nil {
		return err
	}
	c, err := transition.Await(wanted, k.workspace, k.run.Commission.Name, func(c record.Commission) bool { return c.State != record.Suspended })
	if err == nil && c.State == record.Active && c.Since >= refused {
		return errHeldUp
	}
	return err
}

// endWithCommission ends a run when its commission does, after which none of its steps could start.
func (s *Supervisor) endWithCommission(ctx context.Context, run record.Run) {
	c, err := transition.Await(ctx, s.workspace, run.Commission.Name, func(c record.Commission) bool {
		return c.Seal != run.Commission.Digest || c.State != record.Active && c.State != record.Suspended
	})
	if err == nil {
		err = s.workspace.React(ctx, api.EndRun{Run: run.ID, Round: run.Round, Cause: "its commission, " + c.ID + ", was revoked or has expired"})
	}
	if err != nil && ctx.Err() == nil {
		s.workspace.Log.Warn("a run could not be ended with its commission", "run", run.ID, "error", err)
	}
}
