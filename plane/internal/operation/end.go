package operation

import (
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type finishFacts struct {
	Operation  transition.Row[record.Operation]  `json:"operation"`
	Roots      transition.Rows[record.Root]      `json:"roots"`
	Capability transition.Row[record.Capability] `json:"capability"`
}

var finish = transition.Action[api.Finish, finishFacts]{
	Cites: []record.Predicate{record.Receipt{}},
	Gather: func(d *transition.Draft, r api.Finish, f *finishFacts) error {
		op := loadLocked(d, r.Operation, &f.Operation, &f.Roots)
		if op.Mode == record.Smoke {
			f.Capability.Load(d, op.Capabilities[0].Name)
		}
		d.Cite(r.Evidence.Digest)
		return nil
	},
	Propose: func(d *transition.Draft, r api.Finish, f *finishFacts) {
		receipt, ok := d.Cite(r.Evidence.Digest).(*record.Receipt)
		if !ok {
			return
		}
		op := f.Operation.Edit()
		switch receipt.Outcome {
		case record.OutcomeSucceeded:
			op.State = record.Succeeded
		case record.OutcomeCancelled:
			op.State = record.Cancelled
		case record.OutcomeNotStarted:
			op.State = retry(d, *op)
		case record.OutcomeUnknown:
			op.State = lost(d, *op)
		default:
			op.State = record.Failed
		}
		if op.State != record.Queued {
			op.Receipt = r.Evidence.Digest
		}
		unlock(op, f.Roots)

		// A smoke's result goes on its capability in the same step, so none can be left out.
		tested := op.State == record.Succeeded || op.State == record.Failed
		if op.Mode == record.Smoke && tested && f.Capability.Get().Digest == op.Capabilities[0].Digest {
			c := f.Capability.Edit()
			c.Smoke = &record.SmokeResult{Receipt: op.Receipt, Outcome: receipt.Outcome}
			if receipt.Outcome != record.OutcomeSkipped {
				c.Failing = op.State == record.Failed
			}
		}
	},
}

type facts struct {
	Operation transition.Row[record.Operation] `json:"operation"`
}

var cancel = transition.Action[api.Cancel, facts]{
	Gather: func(d *transition.Draft, r api.Cancel, f *facts) error {
		f.Operation.Load(d, r.Operation)
		return nil
	},
	Propose: func(_ *transition.Draft, _ api.Cancel, f *facts) {
		if op := f.Operation.Edit(); op.State == record.Queued {
			op.State = record.Cancelled
		} else {
			op.Stop = true
		}
	},
}

var expire = transition.Action[api.Expire, facts]{
	Unrouted: true,
	Gather: func(d *transition.Draft, r api.Expire, f *facts) error {
		if f.Operation.Load(d, r.Operation); f.Operation.Get().Version != r.Version {
			return transition.ErrMoot
		}
		return nil
	},
	Propose: func(d *transition.Draft, _ api.Expire, f *facts) {
		if op := f.Operation.Edit(); op.State == record.Queued {
			op.State = record.Expired
		} else {
			op.State = lost(d, *op)
		}
	},
}

type settleFacts struct {
	Operation  transition.Row[record.Operation] `json:"operation"`
	Roots      transition.Rows[record.Root]     `json:"roots"`
	Inspection transition.Row[record.Operation] `json:"inspection"`
	Inspector  transition.Row[record.Agent]     `json:"inspector"`
}

var settle = transition.Action[api.Settle, settleFacts]{
	Cites: []record.Predicate{record.Receipt{}},
	Gather: func(d *transition.Draft, r api.Settle, f *settleFacts) error {
		op := loadLocked(d, r.Operation, &f.Operation, &f.Roots)
		f.Inspection.Load(d, r.Inspection)
		f.Inspector.Load(d, f.Inspection.Get().Agent)
		for _, receipt := range []api.Digest{f.Inspection.Get().Receipt, op.Receipt} {
			if receipt != "" {
				d.Cite(receipt)
			}
		}
		return nil
	},
	Propose: func(d *transition.Draft, r api.Settle, f *settleFacts) {
		op := f.Operation.Edit()
		op.State, op.SettledBy = record.State(r.Outcome), d.Caller.ID()
		unlock(op, f.Roots)
	},
}

// lost returns the state of an operation whose lease ended with no account of what it did.
func lost(d *transition.Draft, op record.Operation) record.State {
	if op.Effect != api.EffectRead {
		return record.Unknown
	}
	return retry(d, op)
}

// retry returns the state of an operation whose lease is known to have changed nothing.
func retry(d *transition.Draft, op record.Operation) record.State {
	switch {
	case op.Stop:
		return record.Cancelled
	case op.Fence >= d.Settings.Limits.Operation.Attempts:
		return record.Failed
	default:
		return record.Queued
	}
}

func loadLocked(d *transition.Draft, id string, op *transition.Row[record.Operation], roots *transition.Rows[record.Root]) record.Operation {
	op.Load(d, id)
	for _, root := range op.Get().Locked {
		roots.Load(d, root)
	}
	return op.Get()
}

// unlock frees an operation's targets, unless nobody knows what it did to them.
func unlock(op *record.Operation, roots transition.Rows[record.Root]) {
	if op.State == record.Unknown {
		return
	}
	for _, row := range roots {
		root := row.Edit()
		root.Locks = slices.DeleteFunc(root.Locks, func(l record.Lock) bool { return l.Operation == op.ID })
	}
	op.Locked = nil
}
