package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// The ids of the two requirements that come before any gate's.
const (
	UnmetKnown     = "known_action"
	UnmetPermitted = "permitted"
)

// Decide returns the entry for a question, all but its index. It has no error:
// what cannot be decided is denied, with a failure. The context bounds its time.
func (b *Bundle) Decide(ctx context.Context, q *Question) (entry *api.Entry) {
	defer func() {
		if recover() != nil {
			entry = b.Fail(q, api.FailPanic, "the evaluator panicked")
		}
	}()
	entry = b.denial(q)
	err := b.decide(ctx, q, entry)
	if err == nil {
		return entry
	}
	code := api.FailInput
	if f, ok := errors.AsType[*failure](err); ok {
		code = f.code
	}
	return b.Fail(q, code, err.Error())
}

// Fail returns the entry for a question that could not be decided. Nothing in it
// will be replayed, so it cites no more than the request.
func (b *Bundle) Fail(q *Question, code api.Failure, detail string) *api.Entry {
	entry := b.denial(&Question{Time: q.Time, Request: q.Request, Digest: q.Digest})
	entry.Resource = b.resource(q).String()
	entry.Failure, entry.Unmet = code, []api.Unmet{{ID: string(code), Detail: detail}}
	return entry
}

// denial returns an entry that cites the question's facts, and denies until told otherwise.
func (b *Bundle) denial(q *Question) *api.Entry {
	entry := &api.Entry{
		Format: api.Format, Engine: Version, Time: q.Time,
		Principal: q.Request.Principal, Action: q.Request.Action, Resource: b.resource(q).String(),
		Request: q.Digest, Bundle: b.Blob.Digest, Reads: make([]api.Read, len(q.Reads)), Observed: q.Observed,
		Verdict: api.Deny,
	}
	for i, f := range q.Reads {
		entry.Reads[i] = api.Read{As: f.As, Key: f.Key, Version: f.Version, Digest: f.Digest}
	}
	for _, e := range q.Evidence {
		entry.Evidence = append(entry.Evidence, e.Digest())
	}
	return entry
}

func (b *Bundle) resource(q *Question) Resource {
	if r := cmp.Or(q.slot(b.Catalogue[q.Request.Action].Resource), q.slot(SlotWorkspace)); r != nil {
		return r.Resource()
	}
	return Resource{}
}

func (b *Bundle) decide(ctx context.Context, q *Question, entry *api.Entry) error {
	if err := q.check(b.Blob.Digest); err != nil {
		return err
	}
	listing, known := b.Catalogue[q.Request.Action]
	if !known {
		entry.Unmet = []api.Unmet{{ID: UnmetKnown}}
		return nil
	}
	refusal, err := b.permit(q)
	if err != nil {
		return fail(api.FailCedar, "%v", err)
	}
	if refusal != "" {
		entry.Unmet = []api.Unmet{{ID: UnmetPermitted, Detail: refusal}}
		return nil
	}
	if q.slot(listing.Resource) == nil {
		return fail(api.FailInput, "the record that the action is about was not shown to Cedar")
	}
	if listing.DecidedBy != "" {
		return b.decideGateless(ctx, q, listing, entry)
	}

	g := b.gate(q.Request.Action)
	in, err := g.input(q)
	if err != nil {
		return err
	}
	e := g.evaluate(ctx, in.term)
	defer e.close()
	unmet, err := e.unmet()
	if err != nil {
		return err
	}
	if entry.Output, err = e.json(g.output); err != nil {
		return err
	}
	if len(unmet) == 0 {
		entry.Verdict = api.Allow
		if entry.Writes, err = g.allow(q, in); err != nil {
			return err
		}
		return b.erase(e, entry)
	}

	if entry.Unmet, err = e.worded(unmet); err != nil {
		return err
	}
	entry.Proposed = q.Proposed
	if !slices.ContainsFunc(unmet, func(r Requirement) bool { return len(r.WaitsFor) == 0 }) {
		entry.Verdict = api.Hold
		entry.Writes, err = e.hold(q, entry.Resource, unmet)
	}
	return err
}

// permit returns why Cedar refuses a question, or nothing.
func (b *Bundle) permit(q *Question) (refusal string, err error) {
	refusal, err = b.cedar.ask(q.read(SlotCaller, record.KindPrincipal, q.Request.Principal), q.Request.Action, b.resource(q))
	if other := q.slot(b.Catalogue[q.Request.Action].OnBehalfOf); other != nil && refusal == "" && err == nil {
		return b.cedar.ask(other, q.Request.Action, b.resource(q))
	}
	return refusal, err
}

// allow returns the proposed writes, if the catalogue lists them, and the engine's
// own: a held request is granted, which uses its approvals up, and new evidence is admitted.
func (g *gate) allow(q *Question, in input) ([]api.Write, error) {
	for i, w := range q.Proposed {
		if w.As == SlotHold {
			return nil, fail(api.FailCatalogue, "only the engine writes %s", w.As)
		}
		if err := g.listing.check(w.As, q.read(w.As, w.Kind, w.ID), in.written[i]); err != nil {
			return nil, fail(api.FailCatalogue, "%v", err)
		}
	}
	writes := writeList{writes: slices.Clone(q.Proposed)}
	if hold := q.read(SlotHold, record.KindRequest, q.Request.ID); hold.Version != 0 {
		var request record.Request
		writes.err = api.Unmarshal(hold.Value, &request)
		request.State, request.WaitsFor = record.Granted, nil
		writes.add(SlotHold, hold.Key, request)
	}
	for _, e := range q.Evidence {
		if admission, _, signer := q.standing(e); admission.Version == 0 {
			admitted := record.Evidence{State: record.Active, Type: e.Type(), Admitted: q.Time}
			if id := e.Identity(); id != nil {
				admitted.SAN, admitted.Issuer = id.SAN, id.Issuer
			} else {
				admitted.Signer, admitted.Key, admitted.Passkey = signer.ID, e.KeyID(), e.Passkey()
			}
			writes.add(SlotEvidence, admission.Key, admitted)
		}
	}
	return writes.writes, writes.err
}

// hold returns the write of the request's record, which waits for the unmet requirements' roles.
func (e *evaluation) hold(q *Question, resource string, unmet []Requirement) ([]api.Write, error) {
	terms := struct {
		Lifetime api.Seconds `json:"lifetime"`
		Own      bool        `json:"own"`
		Person   string      `json:"person"`
	}{Person: q.read(SlotCaller, record.KindPrincipal, q.Request.Principal).text("person")}
	if err := e.decode(e.gate.terms, &terms); err != nil {
		return nil, err
	}
	request := record.Request{
		Action: q.Request.Action, Resource: resource, Digest: q.Digest, Requester: q.Request.Principal,
		Person: terms.Person, Expires: q.Time.Add(terms.Lifetime.Duration()),
	}

	var writes writeList
	hold := q.read(SlotHold, record.KindRequest, q.Request.ID)
	if hold.Version != 0 {
		writes.err = api.Unmarshal(hold.Value, &request) // it keeps its approvals and its expiry
	}
	request.State, request.Own, request.Subjects, request.WaitsFor = record.Held, terms.Own, nil, nil
	if err := e.decode(e.gate.subjects, &request.Subjects); err != nil {
		return nil, err
	}
	for _, r := range unmet {
		request.WaitsFor = append(request.WaitsFor, r.WaitsFor...)
	}
	slices.Sort(request.WaitsFor)
	request.WaitsFor = slices.Compact(request.WaitsFor)
	request.Own = request.Own || slices.Contains(request.WaitsFor, record.Requester)
	writes.add(SlotHold, hold.Key, request)
	return writes.writes, writes.err
}

// A writeList keeps its first error.
type writeList struct {
	writes []api.Write
	err    error
}

func (l *writeList) add(as string, key api.Key, value record.Value) {
	data, err := api.Canonical(value)
	l.writes, l.err = append(l.writes, api.Write{As: as, Key: key, Value: data}), cmp.Or(l.err, err)
}
