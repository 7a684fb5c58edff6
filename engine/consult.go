package engine

import (
	"context"

	"github.com/fabric-intelligence/fabric/api"
)

// Changes returns what a gate would have written on a question's facts: for each slot, the
// fields to set. It is advice, which lets a rule stand in the gate alone. The gate still
// judges what is then proposed, and reports any error that left it with nothing to say here.
func (b *Bundle) Changes(ctx context.Context, q *Question) (changes map[string]api.JSON) {
	_ = b.consult(ctx, q, func(e *evaluation) error { return e.decode(e.gate.changes, &changes) })
	return changes
}

// Checklist words what a gate makes of a question, whoever asks it. It allows nothing.
func (b *Bundle) Checklist(ctx context.Context, q *Question) (api.Explanation, error) {
	entry := b.denial(q)
	err := b.consult(ctx, q, func(e *evaluation) (err error) {
		unmet, err := e.unmet()
		if err != nil {
			return err
		}
		if entry.Unmet, err = e.worded(unmet); err != nil {
			return err
		}
		entry.Output, err = e.json(e.gate.output)
		return err
	})
	return b.Explain(entry, q.Request.ID), err
}

func (b *Bundle) consult(ctx context.Context, q *Question, ask func(*evaluation) error) error {
	g := b.gate(q.Request.Action)
	if g == nil {
		return fail(api.FailInput, "the policy in force does not know %s", q.Request.Action)
	}
	in, err := g.input(q)
	if err != nil {
		return err
	}
	e := g.evaluate(ctx, in.term)
	defer e.close()
	return ask(e)
}
