package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// maxOutputBytes, less the arguments, leaves a receipt and its outputs room in one request.
const maxOutputBytes = api.MaxBodyBytes / 2

// An execution is a job under way in one mode, live or dry run.
type execution struct {
	Job
	provider provider.Provider
	txn      *roots.Txn
	shared   *provider.Operation
	result   Result
	// excused is set when the request, not the provider, ended the calls.
	excused bool
	// sent names the first external call that may have taken effect.
	sent string
}

func execute(ctx context.Context, j Job, p provider.Provider) Result {
	plan := roots.Plan{Tag: j.Tag, Expect: j.Expect, Replace: j.Replace, DryRun: j.Mode != record.Live, Scratch: j.Scratch, Keep: j.Send, Links: j.Links, Within: j.within}
	plan.Show, plan.Planned = j.depicters() != nil, j.Planned
	for _, call := range j.Calls {
		if !plan.DryRun && j.Write == nil && (call.Contract.Effect != api.EffectRead || len(call.Targets)+len(call.Folders) > 0) {
			return Refuse(fmt.Errorf("%s writes, but this operation may only read; submit it as a write with `fabric run`", call.Contract.Name))
		}
		plan.Calls = append(plan.Calls, roots.Paths{Sources: call.Sources, Targets: call.Targets, InPlace: call.InPlace, Folders: call.Folders, Edits: call.Edits})
	}
	txn, err := roots.Begin(ctx, j.Roots, plan)
	if err != nil {
		return failed(err)
	}
	defer txn.Close()

	e := &execution{Job: j, provider: p, txn: txn, shared: provider.Begin(ctx, j.calls(), j.Scratch)}
	defer e.shared.End()
	r := &e.result
	if r.Err = e.perform(ctx); r.Err == nil && plan.Show {
		e.depict(ctx)
	}
	r.Read, r.Replaced, r.Wrote = txn.Digests()
	r.Notes = txn.Notes()
	switch {
	case r.Err != nil:
	case plan.DryRun && slices.ContainsFunc(j.Calls, func(c Call) bool {
		return slices.ContainsFunc(c.Targets, func(target api.Path) bool { return r.Wrote[target] == "" })
	}): // the plane would refuse such a receipt, and the operation would wait out its lease
		r.Err = errors.New("a call did not write its target; report this to the provider's maker")
	case plan.DryRun:
		if r.Err = e.check("sources_unchanged", txn.Unchanged(ctx)); r.Err == nil {
			if err := e.sendTargets(ctx); err != nil {
				return Refuse(err)
			}
		}
	case j.Write == nil:
		r.Err = e.readBack(ctx)
	default:
		r.Err = e.publish(ctx)
	}
	if r.Err == nil {
		r.Outcome = record.OutcomeSucceeded
		return *r
	}
	r.Outcome, r.Refused, r.Wrote, r.Outputs = record.OutcomeFailed, e.excused || roots.Refused(r.Err), nil, nil
	r.Pictures, r.PictureData, r.Sheet = nil, nil, nil
	if e.sent != "" {
		// The plane takes a failure to have changed nothing, and may send the call again.
		r.Outcome, r.Refused, r.Err = record.OutcomeUnknown, false, inDoubt(e.sent, r.Err)
	}
	if err := txn.Restore(); err != nil {
		r.Outcome = record.OutcomeUnknown
		r.Err = fmt.Errorf("%w; and it could not be undone: %w; inspect the targets, then settle the operation", r.Err, err)
	}
	return *r
}

// perform sends each call once, whatever the provider answers.
func (e *execution) perform(ctx context.Context) error {
	room := maxOutputBytes
	for i, call := range e.Calls {
		outputs, err := e.call(ctx, i)
		if err != nil {
			return err
		}
		if room -= len(outputs) + len(call.Arguments)*4/3; room < 0 {
			// Outputs that would not fit even alone are the provider's doing.
			e.excused = len(outputs) <= maxOutputBytes
			return fmt.Errorf("%s: the arguments and outputs pass %d MiB; ask for less at once", call.Contract.Name, maxOutputBytes>>20)
		}
		e.result.Outputs = append(e.result.Outputs, outputs)
	}
	if e.Performed != nil {
		e.Performed()
	}
	return nil
}

func (e *execution) call(ctx context.Context, i int) (api.JSON, error) {
	call := e.Calls[i]
	ctx, cancel := limit(ctx, call)
	defer cancel()
	if err := context.Cause(ctx); err != nil {
		return nil, err // before the call can count as sent
	}
	view := e.txn.View(ctx, i)
	outputs, err := contain(ctx, func() (api.JSON, error) {
		outputs, err := e.provider.Perform(ctx, e.present(i), view)
		if err != nil {
			return nil, err
		}
		return api.Canonical(outputs)
	})
	// Bad input is the provider's word that this call did nothing. It says nothing of earlier ones.
	if e.external(call) && !provider.IsBadInput(err) || e.unanswered(call, err) {
		e.sent = cmp.Or(e.sent, call.Contract.Name)
	}
	// What went wrong with a file says more than the provider's account of it.
	if fault := view.End(); fault != nil {
		return nil, fault
	}
	if err != nil {
		e.excused = provider.IsBadInput(err)
		return nil, err
	}
	if err := call.Contract.CheckOutputs(outputs); err != nil {
		return nil, err
	}
	return outputs, view.Stage()
}

func (e *execution) publish(ctx context.Context) error {
	if err := e.txn.Unchanged(ctx); err != nil {
		return e.check("sources_unchanged", err)
	}
	if err := e.txn.Prepare(ctx); err != nil {
		return err
	}
	if err := cmp.Or(e.Write(), context.Cause(ctx)); err != nil {
		return err
	}
	if err := e.txn.Publish(); err != nil {
		return err
	}
	if e.Published != nil {
		e.Published()
	}
	ctx = context.WithoutCancel(ctx)
	if err := e.check("written", e.txn.Written(ctx)); err != nil {
		return err
	}
	return e.readBack(ctx)
}

func (e *execution) readBack(ctx context.Context) error {
	for i, call := range e.Calls {
		for _, name := range call.Contract.Postconditions {
			if err := e.check(name, e.postcondition(ctx, i, name)); err != nil {
				return err
			}
		}
	}
	return e.check("sources_unchanged", e.txn.Unchanged(ctx))
}

func (e *execution) postcondition(ctx context.Context, i int, name string) error {
	call, outputs := e.Calls[i], e.result.Outputs[i]
	ctx, cancel := limit(ctx, call)
	defer cancel()
	view := e.txn.ReadBack(ctx, i)
	_, err := contain(ctx, func() (any, error) {
		return nil, e.provider.Check(ctx, name, e.present(i), outputs, view)
	})
	return cmp.Or(view.End(), err)
}

func (e *execution) check(name string, err error) error {
	return e.result.check(e.Mode, name, err)
}

// check notes a check's result, and returns its error.
func (r *Result) check(phase record.Mode, name string, err error) error {
	r.Checks = append(r.Checks, record.Check{Phase: phase, Name: name, Passed: err == nil})
	if err != nil {
		return fmt.Errorf("the check %s failed: %w", name, err)
	}
	return nil
}
