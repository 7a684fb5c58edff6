package run

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sort"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// View returns a run with its inputs, its steps and why it failed.
func (s *Supervisor) View(ctx context.Context, run record.Run) (view record.RunView, err error) {
	if view, err = s.Head(ctx, run); err != nil {
		return view, err
	}
	err = s.steps(ctx, run.ID, func(op record.Operation) error {
		p, err := s.operationEvent(ctx, op)
		p.Index = op.Version - 1
		view.Steps = append(view.Steps, p)
		return err
	})
	slices.SortFunc(view.Steps, func(a, b record.Progress) int { return cmp.Compare(a.Operation, b.Operation) })
	return view, err
}

// Head is a view without its steps.
func (s *Supervisor) Head(ctx context.Context, run record.Run) (view record.RunView, err error) {
	view.Run = run
	if view.Given, err = transition.Statement[record.Inputs](ctx, s.workspace, run.Inputs); unlessErased(err, new(string)) != nil {
		return view, err
	}
	if view.Kept, err = s.kept(ctx, run); err != nil {
		return view, err
	}
	view.Cause, err = s.cause(ctx, run)
	return view, err
}

// cause says why a run was stopped, or why it failed and, if its rollback did too, why that did.
func (s *Supervisor) cause(ctx context.Context, run record.Run) (string, error) {
	if run.Stop != nil || run.Failure == "" {
		return s.workspace.StopReason(ctx, run.Stop)
	}
	first, err := transition.Body[api.AdvanceRun](ctx, s.workspace, run.Failure)
	if err = unlessErased(err, &first.Cause); err != nil || first.Node == "" {
		return first.Cause, err
	}
	cause := first.Node + ": " + first.Cause
	if run.State != record.Failed {
		return cause, nil
	}
	leaf, err := s.workspace.Entry(ctx, run.Version-1)
	if err != nil || leaf.Action != (api.EndRun{}).Action() {
		return cause, err
	}
	last, err := transition.Body[api.EndRun](ctx, s.workspace, leaf.Request)
	if err = unlessErased(err, &last.Cause); last.Cause != "" {
		cause += "; " + last.Cause
	}
	return cause, err
}

// Beginning returns an index at or before a run's first entry.
func (s *Supervisor) Beginning(ctx context.Context, run record.Run) (index int64, err error) {
	// Entries are in order of time, give or take the lag.
	index = int64(sort.Search(int(run.Version), func(i int) bool {
		leaf, entryErr := s.workspace.Entry(ctx, int64(i))
		err = cmp.Or(err, entryErr)
		return err != nil || leaf.Time >= run.Started.Add(-api.MaxClockLag)
	}))
	return index, err
}

// Progress yields the events of a run that are in the log's entries from index from up to index to.
func (s *Supervisor) Progress(ctx context.Context, id string, from, to int64) iter.Seq2[record.Progress, error] {
	return func(yield func(record.Progress, error) bool) {
		for leaf, err := range s.workspace.Leaves(ctx, from, to) {
			var p record.Progress
			if err == nil && bytes.Contains(leaf.Bytes, []byte(id)) {
				p, err = s.event(ctx, id, leaf.Entry)
				p.Index, p.Time = leaf.Index, leaf.Time
			}
			if (err != nil || p.Run == id) && !yield(p, err) {
				return
			}
		}
	}
}

// event returns what an entry says of a run. Its Run is another, or empty, if that is nothing.
func (s *Supervisor) event(ctx context.Context, id string, entry *api.Entry) (p record.Progress, err error) {
	w := s.workspace
	if op, ok := transition.Written[record.Operation](entry); ok && op.Step != nil {
		return s.operationEvent(ctx, op)
	}
	run, written := transition.Written[record.Run](entry)
	held, _ := transition.Written[record.Request](entry)
	switch {
	case entry.Action == api.AdvanceRun{}.Action() && entry.Verdict != api.Deny:
		r, err := transition.Body[api.AdvanceRun](ctx, w, entry.Request)
		if errors.Is(err, store.ErrErased) {
			return p, nil // the run's record still says how the node ended
		}
		p = record.Progress{Run: r.Run, Round: r.Round, Node: r.Node, State: record.State(r.Outcome), Cause: r.Cause}
		if !written {
			p.State, p.Request, p.Cause = record.Held, held.ID, r.Asks
		}
		return p, err
	case entry.Action == api.Submit{}.Action() && entry.Verdict == api.Hold:
		r, err := transition.Body[api.Submit](ctx, w, entry.Request)
		if r.Step != nil {
			p = stepEvent(*r.Step)
			p.State, p.Request, p.Agent = record.Held, held.ID, r.Agent
		}
		err = unlessErased(err, &p.Cause)
		return p, err
	case written && run.ID == id && !run.Erased:
		p = record.Progress{Run: id, Round: run.Round, State: run.State, Mode: run.Mode}
		p.Cause, err = s.cause(ctx, run)
	}
	return p, err
}

func stepEvent(step api.StepRef) record.Progress {
	return record.Progress{Run: step.Run, Round: step.Round, Node: step.Node, Item: step.Item, Rollback: step.Rollback}
}

func (s *Supervisor) operationEvent(ctx context.Context, op record.Operation) (record.Progress, error) {
	p := stepEvent(*op.Step)
	p.State, p.Operation, p.Mode, p.Agent = op.State, op.ID, op.Mode, op.Agent
	if op.Receipt == "" {
		return p, nil
	}
	receipt, err := transition.Statement[record.Receipt](ctx, s.workspace, op.Receipt)
	if err == nil {
		p.Wrote, p.Replaced, p.Edited, p.Cause = receipt.Wrote, op.Overwritten(receipt), op.Edits(receipt), receipt.Cause
	}
	err = unlessErased(err, &p.Cause)
	return p, err
}

// unlessErased has a text say so, in place of the error for content that was erased.
func unlessErased(err error, text *string) error {
	if errors.Is(err, store.ErrErased) {
		*text, err = api.ErasedText, nil
	}
	return err
}
