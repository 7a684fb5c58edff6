package run

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// maxOpen is how many open steps a summary names.
const maxOpen = 8

// unsuccessful are all the states of an operation but one, each before those that it can lead to.
var unsuccessful = []record.State{
	record.Queued, record.Running, record.Unknown, record.Failed, record.Cancelled, record.Expired, record.Abandoned,
}

// A place is what the record of a step says without its operation being read.
type place struct {
	node, operation string
	rollback        bool
	state           record.State
}

// Summary returns a run with one page of its steps. It reads the operations of that page, and of few others.
func (s *Supervisor) Summary(ctx context.Context, run record.Run, page api.StepListing) (summary record.RunSummary, err error) {
	places, placesErr := s.places(ctx, run)
	if summary.RunView, err = s.Head(ctx, run); cmp.Or(placesErr, err) != nil {
		return summary, cmp.Or(placesErr, err)
	}
	read := func(p place) record.Progress {
		op, opErr := transition.Get[record.Operation](ctx, s.workspace, p.operation)
		if err = cmp.Or(err, opErr); err != nil {
			return record.Progress{}
		}
		var step record.Progress
		step, err = s.operationEvent(ctx, op)
		step.Index = op.Version - 1
		return step
	}
	summary.Tallies = s.begun(run)
	var unknown, waiting []place
	for _, p := range places {
		tally := summary.Tallies[p.node]
		if tally.Steps == nil {
			tally.Steps, tally.Rollbacks, tally.Agent = map[record.State]int{}, map[record.State]int{}, read(p).Agent
			summary.Tallies[p.node] = tally
		}
		if p.rollback {
			tally.Rollbacks[p.state]++
		} else {
			tally.Steps[p.state]++
		}
		switch p.state {
		case record.Unknown:
			unknown = append(unknown, p)
		case record.Queued, record.Running:
			waiting = append(waiting, p)
		default:
		}
		switch {
		case p.operation <= page.Cursor, page.Node != "" && page.Node != p.node, page.State != "" && page.State != string(p.state):
		case len(summary.Steps) < page.Limit:
			summary.Steps = append(summary.Steps, read(p))
		default:
			summary.Next = summary.Steps[len(summary.Steps)-1].Operation
		}
	}
	open := slices.Concat(unknown, waiting)
	for _, p := range open[:min(len(open), maxOpen)] {
		summary.Open = append(summary.Open, read(p))
	}
	if err == nil && run.State == record.Running {
		summary.Holds, err = s.holds(ctx, run)
	}
	return summary, err
}

// places returns a run's steps, oldest first. Nearly all succeed, so it looks for the others among the operations of their time.
func (s *Supervisor) places(ctx context.Context, run record.Run) (places []place, err error) {
	for r, err := range s.workspace.Records(ctx, store.Query{Kind: record.KindStep, Prefix: run.ID + "/"}) {
		if err != nil {
			return nil, err
		}
		step, err := transition.Decode[record.Step](r)
		if err != nil {
			return nil, err
		}
		node, item, _ := strings.Cut(r.ID[len(run.ID)+1:], "/")
		places = append(places, place{node, step.Operation, strings.HasSuffix(item, "/rollback"), record.Succeeded})
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(a.operation, b.operation) })
	var first, last string
	doubtful := map[string]*place{}
	for i, p := range places {
		if p.rollback || run.Nodes[p.node].State != record.Succeeded {
			first, last, doubtful[p.operation] = cmp.Or(first, p.operation), p.operation, &places[i]
		}
	}
	if first == "" {
		return places, nil
	}
	for _, state := range unsuccessful {
		query := store.Query{Kind: record.KindOperation, State: string(state), After: first[:len(first)-1], Limit: 4 * inFlight}
		for r, err := range s.workspace.Records(ctx, query) {
			if err != nil {
				return nil, err
			}
			if r.ID > last {
				break
			}
			if p := doubtful[r.ID]; p != nil {
				p.state = state
			}
		}
	}
	return places, nil
}

// holds finds a run's held requests among the plane's own.
func (s *Supervisor) holds(ctx context.Context, run record.Run) (holds []record.Progress, err error) {
	for held, err := range transition.All[record.Request](ctx, s.workspace, record.Held) {
		if err != nil {
			return nil, err
		}
		var p record.Progress
		switch about := api.ParseKey(held.Resource); {
		case held.Requester != api.Plane:
		case about.Kind == record.KindRun && about.ID == run.ID:
			var r api.AdvanceRun
			r, err = transition.Body[api.AdvanceRun](ctx, s.workspace, held.Digest)
			p = record.Progress{Run: r.Run, Round: r.Round, Node: r.Node, Cause: r.Asks}
		case about.Kind == record.KindOperation && cmp.Or(held.Subjects["ticket"], run.Ticket) == run.Ticket:
			var r api.Submit
			if r, err = transition.Body[api.Submit](ctx, s.workspace, held.Digest); r.Step != nil {
				p = stepEvent(*r.Step)
				p.Agent = r.Agent
			}
		}
		if err := unlessErased(err, &p.Cause); err != nil {
			return nil, err
		}
		if p.State, p.Request, p.Index = record.Held, held.ID, held.Version-1; p.Run == run.ID {
			holds = append(holds, p)
		}
	}
	return holds, nil
}

// begin notes how many items a node has. The log does not say that until the node ends.
func (k *walk) begin(node api.Node, items int) {
	s := k.Supervisor
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.rounds[k.run.ID]; r != nil && r.number == k.run.Round {
		r.begun[node.Name] = record.StepCounts{Items: items}
	}
}

func (s *Supervisor) begun(run record.Run) map[string]record.StepCounts {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.rounds[run.ID]; r != nil {
		return maps.Clone(r.begun)
	}
	return map[string]record.StepCounts{}
}
