package impact

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A trace folds the log, keeping of each grant only what it rests on. An operation is judged
// by the grants as they were when it started, so a later resumption does not clear it.
type trace struct {
	subject api.Key
	from    int64
	matched bool // a subject that is a digest has been seen

	evidence map[api.Digest]bool // that which is in question
	grants   map[api.Key]grant
	queued   map[string]record.Operation
	relied   map[string]record.Reliance
}

// A grant is a capability, a graph, a commission or a run.
type grant struct {
	state   record.State
	digests []api.Digest
	rests   []api.Digest
	on      []api.Key
}

func newTrace(subject api.Key, from int64) *trace {
	return &trace{
		subject: subject, from: from, evidence: map[api.Digest]bool{}, grants: map[api.Key]grant{},
		queued: map[string]record.Operation{}, relied: map[string]record.Reliance{},
	}
}

func (t *trace) apply(entry *api.Entry) error {
	// The evidence that an entry admits comes last among its writes.
	for _, w := range slices.Backward(entry.Writes) {
		var err error
		switch w.Kind {
		case record.KindEvidence:
			err = with(w, func(e record.Evidence) {
				signed := t.subject == api.Key{Kind: record.KindPrincipal, ID: e.Signer} && e.State == record.Active && entry.Index >= t.from
				if signed || t.subject == w.Key {
					t.evidence[api.Digest(w.ID)] = true
				}
			})
		case record.KindCapability:
			err = with(w, func(c record.Capability) {
				t.note(w.Key, grant{state: c.State, digests: append(c.Inherits, c.Digest), rests: c.Rests})
			})
		case record.KindGraph:
			err = with(w, func(g record.Graph) {
				t.note(w.Key, grant{g.State, []api.Digest{g.Digest}, g.Rests, keys(record.KindCapability, g.Capabilities...)})
			})
		case record.KindCommission:
			err = with(w, func(c record.Commission) {
				followed := cmp.Or(c.Procedure, new(record.Pin)).Digest
				t.note(w.Key, grant{c.State, []api.Digest{followed}, c.Rests, keys(record.KindGraph, c.Graph)})
			})
		case record.KindRun:
			err = with(w, func(r record.Run) {
				on := keys(record.KindGraph, r.Graph)
				if r.Commission != nil {
					on = append(keys(record.KindCommission, *r.Commission), on...)
				}
				t.note(w.Key, grant{state: r.State, rests: r.Rests, on: on})
			})
		case record.KindOperation:
			err = with(w, t.noteOperation)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func with[T record.Value](w api.Write, f func(T)) error {
	value, err := transition.Decode[T](&engine.Record{Key: w.Key, Version: 1, Value: w.Value})
	if err == nil {
		f(value)
	}
	return err
}

func keys(kind string, pins ...record.Pin) (all []api.Key) {
	for _, pin := range pins {
		all = append(all, api.Key{Kind: kind, ID: pin.Name})
	}
	return all
}

func (t *trace) note(key api.Key, g grant) {
	t.grants[key], t.matched = g, t.matched || slices.ContainsFunc(g.digests, t.names)
}

func (t *trace) names(digest api.Digest) bool {
	return t.subject.Kind == kindDigest && strings.HasPrefix(string(digest), t.subject.ID)
}

func (t *trace) noteOperation(op record.Operation) {
	if delete(t.queued, op.ID); op.State == record.Queued {
		t.queued[op.ID] = op
	}
	through := t.relied[op.ID].Through
	if op.State == record.Running {
		through = cmp.Or(through, t.through(needs(op)))
	}
	if through = cmp.Or(through, t.through(grant{rests: []api.Digest{op.Receipt}})); through != (api.Key{}) {
		t.relied[op.ID] = reliance(op, through)
	}
}

// needs returns what an operation's start rests on.
func needs(op record.Operation) grant {
	g := grant{rests: op.Approvals}
	if op.Mode != record.Smoke {
		g.on = keys(record.KindCapability, op.Capabilities...)
	}
	if op.Step != nil {
		g.on = append(g.on, api.Key{Kind: record.KindRun, ID: op.Step.Run})
	}
	return g
}

func reliance(op record.Operation, through api.Key) record.Reliance {
	r := record.Reliance{Key: api.Key{Kind: record.KindOperation, ID: op.ID}, State: op.State, Through: through, Agent: op.Agent}
	for _, target := range op.Targets {
		if op.Mode == record.Live {
			r.Targets = append(r.Targets, target.Path)
		}
	}
	return r
}

// through returns that by which a grant rests on the subject, or nothing.
func (t *trace) through(g grant) api.Key {
	if slices.ContainsFunc(g.digests, t.names) {
		return t.subject
	}
	for _, digest := range g.rests {
		if t.evidence[digest] {
			return api.Key{Kind: record.KindEvidence, ID: string(digest)}
		}
	}
	for _, key := range g.on {
		if key == t.subject || t.through(t.grants[key]) != (api.Key{}) {
			return key
		}
	}
	return api.Key{}
}

// over are the states of grants that have nothing left to lose.
var over = []record.State{record.Succeeded, record.Failed, record.Expired, record.Revoked}

func (t *trace) impact() record.Impact {
	impact := record.Impact{Of: t.subject, From: t.from, Evidence: len(t.evidence)}
	for key, g := range t.grants {
		if through := t.through(g); through != (api.Key{}) && !slices.Contains(over, g.state) {
			impact.Authority = append(impact.Authority, record.Reliance{Key: key, State: g.state, Through: through})
		}
	}
	order := []string{record.KindCapability, record.KindGraph, record.KindCommission, record.KindRun}
	slices.SortFunc(impact.Authority, func(a, b record.Reliance) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind)), cmp.Compare(a.ID, b.ID))
	})
	for id, op := range t.queued {
		if through := t.through(needs(op)); through != (api.Key{}) {
			t.relied[id] = reliance(op, through)
		}
	}
	impact.Operations = slices.SortedFunc(maps.Values(t.relied), func(a, b record.Reliance) int { return cmp.Compare(a.ID, b.ID) })
	return impact
}
