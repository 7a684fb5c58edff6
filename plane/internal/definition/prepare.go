package definition

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Prepare has the plane read and seal each definition that is added.
func Prepare(w *transition.Workspace) {
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.AddDefinition) (api.AddDefinition, error) {
		defined, err := Check(ctx, w, r)
		if err != nil {
			return r, err
		}
		defined.Scope, defined.Salt = w.Scope(), rand.Text()
		r.PlaneSealed, err = w.Seal(defined, defined.Definition.ID(), defined.Digest)
		return r, err
	})
}

// Check reads a definition's file as adding it would, and records nothing. What is wrong with it is an [api.Invalidf].
func Check(ctx context.Context, w *transition.Workspace, r api.AddDefinition) (none record.Defined, _ error) {
	faults := &report{name: cmp.Or(r.File, "the definition")}
	def, err := faults.parse([]byte(r.Source))
	if err := cmp.Or(err, w.Sync(ctx)); err != nil {
		return none, err
	}
	faults.check(def)
	p := &pinner{report: faults, workspace: w, renew: r.Pin}
	def.Stages, def.Skills = p.stages(ctx, def.Stages), p.pinSkills(ctx, def.Skills)
	capabilities := distinct(p.capabilities)
	if n := len(slices.Compact(record.Names(capabilities))); n > api.MaxGraphCapabilities {
		faults.fault("/stages", "its handlers and graphs use %d capabilities, over the limit of %d; split it", n, api.MaxGraphCapabilities)
	}
	if err := p.err(); err != nil {
		return none, err
	}
	if err := tryHandlers(ctx, w, faults, def); err != nil {
		return none, err
	}
	var graphs []record.Pin
	for id, g := range p.graphs {
		graphs = append(graphs, record.Pin{Name: id, Digest: g.Digest})
	}
	canonical, err := api.Canonical(def)
	return record.Defined{
		Definition: def, Digest: api.DigestOf(canonical), Source: api.DigestOf([]byte(r.Source)),
		Capabilities: capabilities, Graphs: distinct(graphs), Skills: distinct(p.skills),
	}, err
}

// tryHandlers compiles a definition with its first handlers, and then with each other one in turn.
// One that has a stage with no handler cannot be compiled, and is still a draft.
func tryHandlers(ctx context.Context, w *transition.Workspace, faults *report, def api.Definition) error {
	if slices.ContainsFunc(def.Stages, func(s api.Stage) bool { return kinds(s) == nil }) {
		return nil
	}
	if _, err := compile(ctx, w, faults, def, nil); err != nil {
		return err
	}
	for _, s := range def.Stages {
		for i := 1; i < len(s.OneOf); i++ {
			if _, err := compile(ctx, w, faults, def, map[string]int{s.Name: i}); api.StatusOf(err) != 0 {
				return api.Invalidf("%v\nThat is with handler %d of the stage %s.", err, i+1, s.Name)
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
