package user

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// quiet is how long a run makes no progress before a follower asks what it waits for.
const quiet = 2 * time.Second

// Follow tells event of a run's progress from an index on, and returns the run once it has
// ended or is stopped. Whenever nothing happens, it tells waiting why, once for each reason.
func (u *User) Follow(ctx context.Context, id string, from int64, event func(record.Progress) error, waiting func(string)) (record.RunView, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var run record.RunView
	var err error
	events := make(chan record.Progress)
	go func() {
		defer close(events)
		run, err = u.stream(ctx, id, from, events)
	}()
	open, told := map[string]record.Progress{}, map[string]bool{}
	for {
		select {
		case p, more := <-events:
			if !more {
				return run, err
			}
			if delete(open, p.Operation); p.Operation != "" && Open(p) {
				open[p.Operation] = p
			}
			if err := event(p); err != nil {
				return record.RunView{}, err
			}
		case <-time.After(quiet):
			for _, reason := range u.Delays(ctx, id, slices.Collect(maps.Values(open))) {
				if !told[reason] {
					told[reason] = true
					waiting(reason)
				}
			}
		}
	}
}

// stream outlasts the plane's streams, which end with their token or their plane.
func (u *User) stream(ctx context.Context, id string, from int64, events chan<- record.Progress) (run record.RunView, err error) {
	for {
		for p, err := range api.Progress[record.Progress](ctx, u.Client, id, from) {
			if passing(err) {
				break
			} else if err != nil {
				return run, err
			}
			select {
			case events <- p:
				from = p.Index + 1
			case <-ctx.Done():
				return run, ctx.Err()
			}
		}
		run = record.RunView{}
		err = persist(ctx, func() error { return u.Get(ctx, record.KindRun, id, &run) })
		if err != nil || run.State != record.Running && run.Version <= from {
			return run, err
		}
		if err := pause(ctx); err != nil {
			return run, err
		}
	}
}

// Open reports whether a step's operation has yet to come to an outcome.
func Open(step record.Progress) bool {
	return step.State == record.Queued || step.State == record.Running || step.State == record.Unknown
}

// Place names a step as people see it: its node, with its item's number after the first.
func Place(step record.Progress) string {
	place := step.Node
	if step.Item > 0 {
		place += fmt.Sprintf("[%d]", step.Item)
	}
	if step.Rollback {
		place += " (rollback)"
	}
	return place
}

// Delays says what a run's open steps wait for, if that is more than their turn, or else
// what the run does. It is advice, so whatever cannot be read is left out.
func (u *User) Delays(ctx context.Context, id string, open []record.Progress) (reasons []string) {
	for _, step := range open {
		op, _ := Exactly[record.OperationView](ctx, u, step.Operation)
		if op.WaitsFor != "" && op.State != record.Running && !strings.HasPrefix(op.WaitsFor, record.WaitsForTurn) {
			reasons = append(reasons, fmt.Sprintf("%s waits for %s", step.Node, op.WaitsFor))
		}
	}
	if len(open) == 0 {
		reasons = u.pauses(ctx, id)
	}
	slices.Sort(reasons)
	return slices.Compact(reasons)
}

func (u *User) pauses(ctx context.Context, id string) (reasons []string) {
	run, runErr := Named[record.Run](ctx, u, id)
	g, err := u.Graph(ctx, run.Graph.Name)
	if errors.Join(runErr, err) != nil || run.State != record.Running {
		return nil
	}
	if run.Commission != nil {
		if c, _ := Named[record.Commission](ctx, u, run.Commission.Name); c.State == record.Suspended {
			return []string{fmt.Sprintf("it waits for %s, which is suspended because %s (fabric why %[1]s)", c.ID, Because(c.Causes))}
		}
	}
	for _, node := range g.Compiled.Nodes {
		due, since := node.Kind == api.NodeWait && run.Nodes[node.Name].State == "", run.Started
		for _, need := range node.Needs {
			due, since = due && run.Nodes[need].State != "", max(since, run.Nodes[need].At)
		}
		if due {
			reasons = append(reasons, fmt.Sprintf("%s waits until %s", node.Name, since.Add(node.Wait.Duration())))
		}
	}
	return reasons
}

// Holds returns the steps of a run that wait for approval.
func (u *User) Holds(ctx context.Context, id string) (steps []record.Progress, err error) {
	requests, err := All[record.Request](ctx, u, record.Held)
	for _, r := range requests {
		if r.Requester != api.Plane {
			continue
		}
		held, err := u.Held(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		step := record.Progress{State: record.Held, Request: r.ID}
		if node, ok := Asks[api.AdvanceRun](held); ok {
			step.Run, step.Node, step.Cause = node.Run, node.Node, node.Asks
		} else if submit, ok := Asks[api.Submit](held); ok && submit.Step != nil {
			step.Run, step.Node, step.Item, step.Rollback = submit.Step.Run, submit.Step.Node, submit.Step.Item, submit.Step.Rollback
		}
		if step.Run == id {
			steps = append(steps, step)
		}
	}
	return steps, err
}
