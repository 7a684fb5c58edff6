package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A step is one place in a run, which one operation fills, or several in turn if it is tried again.
type step struct {
	*walk
	node  api.Node
	scope *language.Scope
	item  language.Item
	ref   api.StepRef
	// undoes is, for a rollback, the agent that did the work.
	undoes string
}

// perform returns the step's operation once that has succeeded. It asks for none after wanted has ended.
func (s step) perform(ctx, wanted context.Context) (none record.OperationView, err error) {
	w := s.workspace
	for heldUp := 0; ; {
		place, err := transition.Get[record.Step](ctx, w, s.ref.ID())
		if err != nil {
			return none, err
		}
		if place.Version != 0 {
			op, err := s.await(ctx, wanted, place.Operation)
			switch {
			case err != nil:
				return none, err
			case op.State == record.Succeeded:
				return s.result(ctx, op)
			case wanted.Err() != nil:
				return none, context.Cause(wanted)
			case op.SettledBy != "":
				return none, faultf("%s was settled as %s, and is never sent again; start a new run", op.ID, op.State)
			case place.Round == s.run.Round && !s.interrupted(ctx, op) && (op.State != record.Failed || place.Failures >= s.node.Retries):
				return none, s.failure(ctx, op)
			}
		}
		occasion := fmt.Sprint("step ", s.ref.ID(), " ", place.Operation, " ", heldUp)
		switch err = s.submit(ctx, wanted, occasion); {
		case err == nil:
			heldUp = 0
		case errors.Is(err, errHeldUp):
			heldUp++
		default:
			return none, err
		}
	}
}

// submit asks for the step's operation. A write waits for its dry run as long as that takes, and is wanted.
func (s step) submit(ctx, wanted context.Context, occasion string) error {
	build := sync.OnceValues(func() (api.Action, error) { return s.submission(ctx, wanted) }) // so that it keeps its agent
	for {
		_, err := s.ask(ctx, wanted, occasion, build)
		plan, planning := errors.AsType[operation.PlanningError](err)
		if !planning {
			return err
		}
		if _, err := s.await(ctx, wanted, string(plan)); err != nil {
			return err
		}
	}
}

// result returns an operation that succeeded, unless it is a dry run that shows that the real one would not.
func (s step) result(ctx context.Context, op record.Operation) (record.OperationView, error) {
	view, err := s.desk.View(ctx, op)
	if err == nil && op.Outside() && op.Inspection != "" {
		view.Outputs, err = s.found(ctx, op.Inspection)
	}
	if err == nil && op.Mode == record.DryRun && view.Result != nil && len(view.Result.Replaced) > 0 && !s.node.Steps[0].Replace {
		var own bool
		if own, err = s.rehearses(ctx, s.node.Name); err == nil && !own && len(op.Overwritten(view.Result)) > 0 {
			err = faultf("%s is there already, and the step does not say replace: true", slices.Min(slices.Collect(maps.Keys(op.Overwritten(view.Result)))))
		}
	}
	if err != nil {
		return record.OperationView{}, err
	}
	return view, nil
}

// found returns the outputs of the dry run that found an unknown operation's effect.
func (s step) found(ctx context.Context, inspection string) ([]api.JSON, error) {
	op, err := transition.Get[record.Operation](ctx, s.workspace, inspection)
	if err != nil {
		return nil, err
	}
	view, err := s.desk.View(ctx, op)
	return view.Outputs, err
}

// await returns an operation once its outcome is known. One that has not started is cancelled
// if it is no longer wanted, or is left from an earlier round and so never could.
func (k *walk) await(ctx, wanted context.Context, id string) (record.Operation, error) {
	w := k.workspace
	ended := func(op record.Operation) bool { return !op.Waiting() && op.State != record.Unknown }
	op, err := transition.Await(wanted, w, id, func(op record.Operation) bool { return ended(op) || op.Step.Round != k.run.Round })
	for errors.Is(err, errHalted) || errors.Is(err, errOver) || err == nil && !ended(op) {
		if op.State == record.Queued {
			if _, err := w.Do(context.WithoutCancel(ctx), transition.AsPlane, api.Cancel{Operation: id}); err != nil {
				return op, err
			}
		}
		if ctx.Err() != nil {
			return op, context.Cause(ctx)
		}
		version := op.Version
		op, err = transition.Await(ctx, w, id, func(op record.Operation) bool { return op.Version > version })
	}
	return op, err
}

// failure says why an operation did not succeed.
func (k *walk) failure(ctx context.Context, op record.Operation) error {
	view, err := k.desk.View(ctx, op)
	if err != nil {
		return err
	}
	if view.Result != nil && view.Result.Cause != "" {
		return faultf("%s (operation %s, on %s)", view.Result.Cause, op.ID, op.Agent)
	}
	return faultf("operation %s, on %s, ended as %s", op.ID, op.Agent, op.State)
}
