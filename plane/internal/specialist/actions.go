// Package specialist is the Intelligence Gateway: the one way in which a plan, a draft or a review asks a model.
//
//	rules → advice.ask → calls, each routed and checked → advice.end
//
// A specialist is shown a Context Envelope, and gives advice that fits a schema. It has no tools, and what it says
// runs, approves and finishes nothing.
package specialist

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/model"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{ask, end, disable, enable, qualify}

type switchFacts struct {
	Routing transition.Row[record.Routing] `json:"routing"`
}

func (f *switchFacts) load(d *transition.Draft) error {
	f.Routing.Load(d, d.Workspace.ID())
	return nil
}

var disable = transition.Action[api.DisableAdvice, switchFacts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, _ api.DisableAdvice, f *switchFacts) error { return f.load(d) },
}

var enable = transition.Action[api.EnableAdvice, switchFacts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, _ api.EnableAdvice, f *switchFacts) error { return f.load(d) },
}

type qualifyFacts struct {
	Specialist transition.Row[record.Specialist] `json:"specialist"`
	Model      transition.Row[record.Model]      `json:"model"`
}

func (f *qualifyFacts) loadModel(d *transition.Draft, role, name string) {
	f.Specialist.Load(d, record.SpecialistID(role, name))
	f.Model.Load(d, name)
}

var qualify = transition.Action[api.QualifySpecialist, qualifyFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Marks{}},
	Gather: func(d *transition.Draft, r api.QualifySpecialist, f *qualifyFacts) error {
		f.loadModel(d, r.Role, r.Model)
		d.Cite(r.SealDigest())
		return nil
	},
}

type endFacts struct {
	switchFacts
	Advice transition.Row[record.Consultation] `json:"advice"`
}

type askFacts struct {
	endFacts
	qualifyFacts
}

var ask = transition.Action[api.AskAdvice, askFacts]{
	Unrouted: true, AsGateSays: true,
	Observed: model.Lock{},
	Cites:    []record.Predicate{record.Marks{}},
	Gather: func(d *transition.Draft, r api.AskAdvice, f *askFacts) error {
		f.loadModel(d, r.Role, r.Model)
		d.Cite(f.Specialist.Get().Seal)
		f.Advice.Load(d, record.ConsultationID(r.About, d.ID()))
		return f.load(d)
	},
}

var end = transition.Action[api.EndAdvice, endFacts]{
	Unrouted: true, AsGateSays: true,
	Observed: model.Lock{},
	Cites:    []record.Predicate{record.Remarks{}},
	Gather: func(d *transition.Draft, r api.EndAdvice, f *endFacts) error {
		f.Advice.Load(d, r.Advice)
		d.Cite(r.SealDigest())
		return f.load(d)
	},
}
