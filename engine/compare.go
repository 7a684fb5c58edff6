package engine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A Comparison says how a draft would have answered what another bundle did. It
// evaluates only the requirements that differ, and is safe for concurrent use.
type Comparison struct {
	base, draft *Bundle
	// cedar and apps are whether those parts differ.
	cedar, apps bool
	gates       map[string]difference
}

// A difference is that between two gates of one action.
type difference struct {
	// whole means that more than their requirements differ.
	whole bool
	// changed has a query for each of the draft's requirements that is new or not as it was.
	changed map[string]*query
	dropped bool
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
	printer := fingerprinter{}
	for action, g := range draft.gates {
		if base.gates[action] == nil {
			continue
		}
		before, after := printer.of(base.gates[action], action), printer.of(g, action)
		d := difference{whole: before.frame != after.frame, changed: map[string]*query{}}
		for id := range before.met {
			d.dropped = d.dropped || g.requirement(id) == nil
		}
		for id, fingerprint := range after.met {
			if fingerprint == before.met[id] || id == unmetRecord {
				continue
			}
			var err error
			if d.changed[id], err = g.compileMet(id); err != nil {
				return nil, err
			}
		}
		c.gates[action] = d
	}
	return c, nil
}

// Affects reports whether the two bundles could answer any request for an action differently.
func (c *Comparison) Affects(action string) bool {
	d, both := c.gates[action]
	if !both {
		return c.cedar || c.apps
	}
	return c.cedar || d.whole || d.dropped || len(d.changed) > 0
}

// Outcomes returns what each bundle makes of a logged entry's question. See [Bundle.Reconsider].
func (c *Comparison) Outcomes(ctx context.Context, q *Question, logged *api.Entry) (was, would api.Outcome) {
	if was = OutcomeOf(logged); logged.Bundle != c.base.Blob.Digest {
		was = OutcomeOf(c.base.Reconsider(ctx, q, logged))
	}
	if would, ok := c.amend(ctx, q, was); ok {
		return was, would
	}
	return was, OutcomeOf(c.draft.Reconsider(ctx, q, logged))
}

// amend derives the draft's outcome from the base's, if that came from a gate with the same frame and Cedar still permits.
func (c *Comparison) amend(ctx context.Context, q *Question, was api.Outcome) (would api.Outcome, ok bool) {
	d, both := c.gates[q.Request.Action]
	if !both || d.whole || was.Failure != "" || slices.Contains(was.Unmet, UnmetPermitted) {
		return would, false
	}
	// Approvals may have signed what yet another bundle resolved the request to.
	if len(d.changed) > 0 && len(q.Evidence) > 0 && q.slot(SlotWorkspace).Bundle() != c.base.Blob.Digest {
		return would, false
	}
	g := c.draft.gates[q.Request.Action]
	if c.cedar {
		if refusal, err := c.draft.permit(q); refusal != "" || err != nil {
			return would, false
		}
	}
	unmet := slices.DeleteFunc(slices.Clone(was.Unmet), func(id string) bool { return g.requirement(id) == nil || d.changed[id] != nil })
	if len(d.changed) > 0 {
		in, err := g.input(q)
		if err != nil {
			return would, false
		}
		e := g.evaluate(ctx, in.term)
		defer e.close()
		for id, met := range d.changed {
			value, err := e.value(met)
			if err != nil {
				return would, false
			}
			if value == nil {
				unmet = append(unmet, id)
			}
		}
	}
	slices.Sort(unmet)
	would.Verdict, would.Unmet = g.supposing(unmet, was.Unmet)
	return would, true
}
