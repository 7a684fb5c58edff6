package engine

import (
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// OutcomeOf returns an entry's.
func OutcomeOf(entry *api.Entry) api.Outcome {
	o := api.Outcome{Verdict: entry.Verdict, Failure: entry.Failure}
	for _, u := range entry.Unmet {
		o.Unmet = append(o.Unmet, u.ID)
	}
	return o
}

// Ungated reports whether a request was refused before any gate saw it. Its entry then lacks what a gate would need.
func Ungated(entry *api.Entry) bool {
	return len(entry.Unmet) == 1 && (entry.Unmet[0].ID == UnmetPermitted || entry.Unmet[0].ID == UnmetKnown)
}

// consequent are the ids, by the gates' convention, of the requirements that the plane
// meets by itself once the others are met: it proposes the right writes, and makes a dry run.
var consequent = []string{"plan", "record"}

// Reconsider decides a logged entry's question as if b had been in force. It supposes what would
// then have followed b by itself: that the plane met the consequent requirements, and that those
// who approved the request signed what b resolves it to. The result is not for the log.
func (b *Bundle) Reconsider(ctx context.Context, q *Question, logged *api.Entry) *api.Entry {
	entry := b.Decide(ctx, b.Suppose(ctx, q, logged))
	if g := b.gate(entry.Action); g != nil && slices.ContainsFunc(entry.Unmet, func(u api.Unmet) bool { return slices.Contains(consequent, u.ID) }) {
		var unmet []string
		entry.Verdict, unmet = g.supposing(OutcomeOf(entry).Unmet, OutcomeOf(logged).Unmet)
		entry.Unmet = slices.DeleteFunc(entry.Unmet, func(u api.Unmet) bool { return !slices.Contains(unmet, u.ID) })
	}
	return entry
}

// supposing returns the verdict on unmet requirements. It leaves out the consequent ones, but for those that alone denied before.
func (g *gate) supposing(unmet, before []string) (api.Verdict, []string) {
	denies := func(id string) bool { return g.requirement(id) == nil || g.requirement(id).WaitsFor == nil }
	excused := slices.ContainsFunc(before, func(id string) bool { return denies(id) && !slices.Contains(consequent, id) })
	unmet = slices.DeleteFunc(unmet, func(id string) bool {
		return slices.Contains(consequent, id) && (excused || !slices.Contains(before, id))
	})
	switch {
	case len(unmet) == 0:
		return api.Allow, nil
	case slices.ContainsFunc(unmet, denies):
		return api.Deny, unmet
	default:
		return api.Hold, unmet
	}
}

// Suppose returns a logged question as [Bundle.Reconsider] shows it to b.
func (b *Bundle) Suppose(ctx context.Context, q *Question, logged *api.Entry) *Question {
	supposed := *q
	supposed.supposed = true
	if logged.Verdict != api.Allow || q.slot(SlotHold) == nil || q.slot(SlotHold).Version == 0 {
		return &supposed
	}
	var subjects ast.Value
	_ = b.consult(ctx, q, func(e *evaluation) (err error) { // the decision will meet the same error
		subjects, err = e.value(e.gate.subjects)
		return err
	})
	if subjects == nil {
		return &supposed
	}
	supposed.Evidence = slices.Clone(q.Evidence)
	for i, e := range q.Evidence {
		if approval, ok := e.Predicate().(*record.Approval); ok && approval.Requests[q.Request.ID].Digest == q.Digest {
			signed := ast.ObjectTerm(ast.Item(key("digest"), ast.StringTerm(string(q.Digest))), ast.Item(key("subjects"), ast.NewTerm(subjects)))
			other := &Evidence{Verified: e.Verified}
			other.once.Do(other.parse)
			other.signed.Get(key("predicate")).Value.(ast.Object).Insert(key("requests"), ast.ObjectTerm(ast.Item(ast.StringTerm(q.Request.ID), signed)))
			supposed.Evidence[i] = other
		}
	}
	return &supposed
}
