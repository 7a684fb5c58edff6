package engine

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// An input is a gate's input, with the proposed writes parsed once for it and for the catalogue.
type input struct {
	term    *ast.Term
	written []*Record // as Question.Proposed
}

// Input returns, as JSON, what the gate of a question's action sees, or the app that stands for it.
func (b *Bundle) Input(q *Question) (api.JSON, error) {
	if b.Catalogue[q.Request.Action].DecidedBy != "" {
		return gatelessInput(q)
	}
	g := b.gate(q.Request.Action)
	if g == nil {
		return nil, fail(api.FailInput, "the bundle does not know %s", q.Request.Action)
	}
	in, err := g.input(q)
	if err != nil {
		return nil, err
	}
	return toJSON(in.term.Value)
}

func (g *gate) input(q *Question) (input, error) {
	var in input
	proposed := make([]Fact, len(q.Proposed))
	for i, w := range q.Proposed {
		old := q.read(w.As, w.Kind, w.ID)
		if old == nil || w.Value == nil {
			return in, fail(api.FailCatalogue, "%s is written without being read", w.Key)
		}
		for _, earlier := range q.Proposed[:i] {
			if earlier.Key == w.Key {
				return in, fail(api.FailCatalogue, "%s is written twice", w.Key)
			}
		}
		// A write shows the version that it replaces, so gates compare the two whole.
		written := &Record{Key: w.Key, Version: old.Version, Value: w.Value}
		proposed[i], in.written = Fact{w.As, written}, append(in.written, written)
	}
	records, err := g.bySlot(q.Reads)
	if err != nil {
		return in, err
	}
	writes, err := g.bySlot(proposed)
	if err != nil {
		return in, err
	}
	evidence, err := g.evidenceTerm(q)
	if err != nil {
		return in, err
	}
	principal, principalErr := q.read(SlotCaller, record.KindPrincipal, q.Request.Principal).object()
	request, requestErr := parseObject(q.Request.Body)
	observed, observedErr := parseObject(q.Observed)
	if principalErr != nil || requestErr != nil || observedErr != nil {
		return in, fail(api.FailInput, "the caller, the request or what was observed is not a JSON object")
	}
	request.Insert(key("id"), ast.StringTerm(q.Request.ID))
	request.Insert(key("digest"), ast.StringTerm(string(q.Digest)))
	in.term = ast.ObjectTerm(
		ast.Item(key("action"), ast.StringTerm(q.Request.Action)),
		ast.Item(key("now"), ast.StringTerm(q.Time.String())),
		ast.Item(key("principal"), ast.NewTerm(principal)),
		ast.Item(key("request"), ast.NewTerm(request)),
		ast.Item(key("records"), records),
		ast.Item(key("evidence"), evidence),
		ast.Item(key("observed"), ast.NewTerm(observed)),
		ast.Item(key("writes"), writes),
	)
	return in, nil
}

// bySlot arranges records as the gate's schema declares. It leaves out slots that
// the schema lacks, which a plane newer than the bundle may fill.
func (g *gate) bySlot(facts []Fact) (*ast.Term, error) {
	slots := ast.NewObjectWithCapacity(len(g.slots))
	lists := map[string][]*ast.Term{}
	for _, f := range facts {
		s, declared := g.slots[f.As]
		if !declared {
			continue
		}
		object, err := f.object()
		switch {
		case err != nil || s.Kind != f.Kind || slots.Get(key(f.As)) != nil:
			return nil, fail(api.FailInput, "%s does not fit the slot %s", f.Key, f.As)
		case s.list():
			lists[f.As] = append(lists[f.As], ast.NewTerm(object))
		default:
			slots.Insert(key(f.As), ast.NewTerm(object))
		}
	}
	for name, s := range g.slots {
		if s.list() {
			slots.Insert(key(name), ast.ArrayTerm(lists[name]...))
		}
	}
	return ast.NewTerm(slots), nil
}

// evidenceTerm groups the evidence by type, each piece with its signer's standing.
// It leaves out what the bundle's trusted root does not vouch for.
func (g *gate) evidenceTerm(q *Question) (*ast.Term, error) {
	byType := map[string][]*ast.Term{}
	for _, e := range q.Evidence {
		admission, signingKey, signer := q.standing(e)
		if admission == nil {
			return nil, fail(api.FailEvidence, "evidence is cited unverified, or without its key and signer")
		}
		if p := e.Predicate(); p != nil && p.Origin() != q.Request.Origin {
			return nil, fail(api.FailEvidence, "%s was signed for another workspace", e.Digest())
		}
		if e = e.under(g.root); e == nil {
			continue
		}
		e.once.Do(e.parse)
		item := ast.NewObjectWithCapacity(e.signed.Len() + 3)
		e.signed.Foreach(item.Insert)
		for name, r := range map[string]*Record{"admission": admission, "key": signingKey, "signer": signer} {
			if r == nil {
				continue
			}
			object, err := r.object()
			if err != nil {
				return nil, fail(api.FailInput, "%s is not a JSON object", r.Key)
			}
			item.Insert(key(name), ast.NewTerm(object))
		}
		byType[e.Type()] = append(byType[e.Type()], ast.NewTerm(item))
	}
	grouped := ast.NewObject()
	for name, items := range byType {
		grouped.Insert(key(name), ast.ArrayTerm(items...))
	}
	return ast.NewTerm(grouped), nil
}

// standing returns the records that say whether evidence counts. All are nil if any is
// missing. Keyless evidence has only its admission.
func (q *Question) standing(e *Evidence) (admission, signingKey, signer *Record) {
	if e == nil || !e.Valid() {
		return nil, nil, nil
	}
	admission = q.read(SlotEvidence, record.KindEvidence, string(e.Digest()))
	if e.Identity() != nil {
		return admission, nil, nil
	}
	if signingKey = q.read(SlotEvidence, record.KindKey, e.KeyID()); signingKey != nil {
		signer = q.read(SlotEvidence, record.KindPrincipal, signingKey.text("principal"))
	}
	if admission == nil || signer == nil {
		return nil, nil, nil
	}
	return admission, signingKey, signer
}

func (e *Evidence) parse() {
	if e.Predicate() == nil {
		e.signed = foreign(e.Verified)
	} else {
		subjects := ast.NewObject()
		for _, s := range e.Statement().Subject {
			subjects.Insert(ast.StringTerm(s.Name), ast.StringTerm("sha256:"+s.Digest["sha256"]))
		}
		e.signed = ast.NewObject(ast.Item(key("subjects"), ast.NewTerm(subjects)))
	}
	predicate, err := parseObject(e.Statement().Predicate)
	if err != nil { // a foreign one may be anything
		predicate = ast.NewObject()
	}
	e.signed.Insert(key("digest"), ast.StringTerm(string(e.Digest())))
	e.signed.Insert(key("predicate_type"), ast.StringTerm(e.Statement().PredicateType))
	e.signed.Insert(key("predicate"), ast.NewTerm(predicate))
}
