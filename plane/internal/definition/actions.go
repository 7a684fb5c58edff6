// Package definition reads definitions (Agent JSON), and compiles them to Skill Graphs.
//
// A definition grants nothing. What it compiles to is a graph like any other, with the same supervisor and gates.
package definition

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{add, enable, disable}

type facts struct {
	Definition transition.Row[record.Definition] `json:"definition"`
}

var add = transition.Action[api.AddDefinition, facts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Defined{}},
	Gather: func(d *transition.Draft, r api.AddDefinition, f *facts) error {
		var id string
		if defined, ok := d.Cite(r.SealDigest()).(*record.Defined); ok {
			id = defined.Definition.ID()
		}
		f.Definition.Load(d, id)
		return nil
	},
}

type enableFacts struct {
	facts
	Capabilities transition.Rows[record.Capability] `json:"capabilities"`
	Graphs       transition.Rows[record.Graph]      `json:"graphs"`
	Skills       transition.Rows[record.Skill]      `json:"skills"`
}

var enable = transition.Action[api.EnableDefinition, enableFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Defined{}},
	Gather: func(d *transition.Draft, r api.EnableDefinition, f *enableFacts) error {
		f.Definition.Load(d, r.Definition)
		defined, ok := d.Cite(f.Definition.Get().Seal).(*record.Defined)
		if !ok {
			return nil
		}
		for _, pin := range defined.Capabilities {
			f.Capabilities.Include(d, pin.Name)
		}
		for _, pin := range defined.Graphs {
			f.Graphs.Include(d, pin.Name)
		}
		for _, pin := range defined.Skills {
			f.Skills.Include(d, pin.Name)
		}
		return nil
	},
}

var disable = transition.Action[api.DisableDefinition, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.DisableDefinition, f *facts) error {
		f.Definition.Load(d, r.Definition)
		return nil
	},
}
