// Package planner turns a ticket or a goal into an exact run, with where each value came from and what is still missing.
//
//	read → choose → bind → (ask one specialist → choose → bind) → check → seal
//
// Rules go first. What a goal or a ticket first asks for, and what people have set up, decide which steps there can be. Whatever
// else a description asks for waits for a person, and a document, a tool's result or a model adds nothing. A plan grants nothing.
package planner

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/run"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{makePlan}

type facts struct {
	Plan         transition.Row[record.Plan]         `json:"plan"`
	Former       transition.Row[record.Plan]         `json:"former"`
	Capabilities transition.Rows[record.Capability]  `json:"capabilities"`
	Fields       transition.Rows[record.Field]       `json:"fields"`
	Advice       transition.Row[record.Consultation] `json:"advice"`
	run.SourceFacts

	// Only for a replan.
	Run   transition.Row[record.Run]   `json:"run"`
	Graph transition.Row[record.Graph] `json:"graph"`
}

var makePlan = transition.Action[api.MakePlan, facts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Planning{}, record.Vouch{}, record.Registration{}},
	Gather: func(d *transition.Draft, r api.MakePlan, f *facts) error {
		if f.Plan.Load(d, d.ID()); r.Follows != "" {
			f.Former.Load(d, r.Follows)
			d.Cite(f.Former.Get().Seal)
		}
		made, ok := d.Cite(r.SealDigest()).(*record.Planning)
		if !ok {
			return nil
		}
		for _, pin := range made.Capabilities {
			if c := f.Capabilities.Load(d, pin.Name).Get(); c.Effect != api.EffectRead {
				f.Fields.Include(d, c.Track())
			}
		}
		if f.LoadSources(d, made); made.Consulted.Advice != "" {
			f.Advice.Load(d, made.Consulted.Advice)
		}
		if replaced := made.Head.Replaces; replaced != nil {
			f.Run.Load(d, replaced.Run)
			f.Graph.Load(d, f.Run.Get().Graph.Name)
			d.Cite(f.Graph.Get().Seal)
		}
		return nil
	},
}
