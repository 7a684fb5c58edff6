package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
)

// A Comparison says how a draft would have answered what another bundle did. It
// evaluates only the requirements that differ, and is safe for concurrent use.
type Comparison struct {
	// Unseen lists, as "ACTION: ID", the requirements whose rules differ and that a comparison supposes to be met.
	Unseen []string

	base, draft *Bundle
	// cedar and apps are whether those parts differ.
	cedar, apps bool
	gates       map[string]difference
}

// A difference is that between two gates of one action.
type difference struct {
	// whole means that their frames differ, or the root under which they see evidence.
	whole bool
	// changed has a query for each of the draft's requirements that is new or not as it was.
	changed map[string]*query
	// results are to be evaluated for their errors, if any of them differs.
	results []*query
	// other is set if a requirement was dropped, or something differs that only a hold needs.
	other bool
}

// Compare prepares a comparison.
func Compare(base, draft *Bundle) (*Comparison, error) {
	differ := func(among func(name string) bool) bool {
		part := func(files Files) Files {
			files = maps.Clone(files)
			maps.DeleteFunc(files, func(name, _ string) bool { return !among(name) })
			return files
		}
		return !maps.Equal(part(base.Files), part(draft.Files))
	}
	c := &Comparison{
		base: base, draft: draft, gates: map[string]difference{},
		cedar: differ(func(name string) bool { return extension(name) == ".cedar" }),
		apps:  differ(func(name string) bool { return strings.HasPrefix(name, AppsFolder+"/") || name == catalogueFile }),
	}
	// Each has its own, since bundles whose data differs may share their rules.
	ofBase, ofDraft, were := fingerprinter{}, fingerprinter{}, base.allGates()
	for action, g := range draft.allGates() {
		if were[action] == nil {
			continue
		}
		before, after := ofBase.of(were[action], action), ofDraft.of(g, action)
		d := difference{
			whole:   before.frame != after.frame || base.Files[evidence.RootFile] != draft.Files[evidence.RootFile],
			changed: map[string]*query{}, other: before.holds != after.holds,
		}
		if before.results != after.results {
			d.results = []*query{g.output, g.changes, g.erases}
		}
		for id := range before.met {
			d.other = d.other || g.requirement(id) == nil
		}
		for id, fingerprint := range after.met {
			var err error
			switch {
			case fingerprint == before.met[id]:
			case slices.Contains(consequent, id):
				c.Unseen = append(c.Unseen, action+": "+id)
			default:
				d.changed[id], err = g.compileMet(id)
			}
			if err != nil {
				return nil, err
			}
		}
		c.gates[action] = d
	}
	slices.Sort(c.Unseen)
	return c, nil
}

// Affects reports whether the two bundles could answer any request for an action differently.
func (c *Comparison) Affects(action string) bool {
	d, both := c.gates[action]
	if !both {
		return c.cedar || c.apps
	}
	return c.cedar || d.whole || d.other || len(d.changed)+len(d.results) > 0
}

// Outcomes returns what each bundle makes of a logged entry's question, each in its own time. See [Bundle.Reconsider].
func (c *Comparison) Outcomes(ctx context.Context, q *Question, logged *api.Entry) (was, would api.Outcome) {
	was = OutcomeOf(logged)
	if logged.Bundle != c.base.Blob.Digest {
		was = c.base.outcome(ctx, q, logged)
	}
	if would, ok := c.amend(ctx, q, logged, was); ok {
		return was, would
	}
	return was, c.draft.outcome(ctx, q, logged)
}

func (b *Bundle) outcome(ctx context.Context, q *Question, logged *api.Entry) api.Outcome {
	ctx, cancel := context.WithTimeout(ctx, api.MaxEvaluation)
	defer cancel()
	if Ungated(logged) && b.declared(logged.Action) != nil {
		if refusal, err := b.permit(q); refusal == "" && err == nil {
			return api.Outcome{Verdict: api.LetThrough}
		}
	}
	return OutcomeOf(b.Reconsider(ctx, q, logged))
}

// amend derives the draft's outcome from the base's, if that came from a gate with the same frame and Cedar still permits.
func (c *Comparison) amend(ctx context.Context, q *Question, logged *api.Entry, was api.Outcome) (would api.Outcome, ok bool) {
	d, both := c.gates[q.Request.Action]
	if !both || d.whole || Ungated(logged) || was.Failure != "" || slices.Contains(was.Unmet, UnmetPermitted) {
		return would, false
	}
	// Approvals may have signed other subjects than the draft resolves the request to.
	if len(q.Evidence) > 0 && (d.other || logged.Bundle != c.base.Blob.Digest) {
		return would, false
	}
	if c.cedar {
		if refusal, err := c.draft.permit(q); refusal != "" || err != nil {
			return would, false
		}
	}
	g := c.draft.allGates()[q.Request.Action]
	unmet, err := g.unmetAmong(ctx, q, d)
	if f, failed := errors.AsType[*failure](err); failed {
		return api.Outcome{Verdict: api.Deny, Failure: f.code, Unmet: []string{string(f.code)}}, true
	}
	for _, id := range was.Unmet {
		if g.requirement(id) != nil && d.changed[id] == nil {
			unmet = append(unmet, id)
		}
	}
	slices.Sort(unmet)
	would.Verdict, would.Unmet = g.supposing(unmet, was.Unmet)
	// A hold evaluates more than the requirements, and a new error there would be a flip.
	stillHeld := was.Verdict == api.Hold && would.Verdict == api.Hold
	return would, err == nil && (!stillHeld || !d.other)
}

// unmetAmong evaluates what differs.
func (g *gate) unmetAmong(ctx context.Context, q *Question, d difference) (unmet []string, err error) {
	if len(d.changed)+len(d.results) == 0 {
		return nil, nil
	}
	in, err := g.input(q)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, api.MaxEvaluation)
	defer cancel()
	e := g.evaluate(ctx, in.term)
	defer e.close()
	for _, result := range d.results {
		if _, err := e.value(result); err != nil {
			return nil, err
		}
	}
	for id, met := range d.changed {
		value, err := e.value(met)
		if err != nil {
			return nil, err
		}
		if value == nil {
			unmet = append(unmet, id)
		}
	}
	return unmet, nil
}
