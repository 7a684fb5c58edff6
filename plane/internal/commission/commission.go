// Package commission defines the actions on commissions and their procedures. Its
// [Monitor] watches the procedures, and starts runs from schedules and queries.
package commission

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{create, resume, revoke, expire, observe}

type grantFacts struct {
	Commission   transition.Row[record.Commission]  `json:"commission"`
	Graph        transition.Row[record.Graph]       `json:"graph"`
	Capabilities transition.Rows[record.Capability] `json:"capabilities"`
	Procedure    transition.Row[record.Procedure]   `json:"procedure"`
}

var grantTypes = []record.Predicate{record.Charter{}, record.Observation{}}

func (f *grantFacts) load(d *transition.Draft, scope api.Commission) {
	f.Graph.Load(d, scope.Graph)
	standing.LoadPins(d, f.Graph.Get(), &f.Capabilities)
	if scope.Procedure != "" {
		f.Procedure.Load(d, record.ProcedureID(scope.Procedure))
		d.Cite(f.Procedure.Get().Seal)
	}
}

var create = transition.Action[api.CreateCommission, grantFacts]{
	AsGateSays: true, Cites: grantTypes,
	Gather: func(d *transition.Draft, r api.CreateCommission, f *grantFacts) error {
		f.Commission.Load(d, r.Commission.Name)
		d.Cite(r.SealDigest())
		f.load(d, r.Commission)
		return nil
	},
}

var resume = transition.Action[api.ResumeCommission, grantFacts]{
	AsGateSays: true, Cites: grantTypes,
	Gather: func(d *transition.Draft, r api.ResumeCommission, f *grantFacts) error {
		f.Commission.Load(d, r.Name)
		if charter, ok := d.Cite(f.Commission.Get().Seal).(*record.Charter); ok {
			f.load(d, charter.Commission)
		}
		return nil
	},
}

type facts struct {
	Commission transition.Row[record.Commission] `json:"commission"`
}

var revoke = transition.Action[api.RevokeCommission, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.RevokeCommission, f *facts) error {
		f.Commission.Load(d, r.Name)
		return nil
	},
}

var expire = transition.Action[api.ExpireCommission, facts]{
	Unrouted: true, AsGateSays: true,
	Gather: func(d *transition.Draft, r api.ExpireCommission, f *facts) error {
		if f.Commission.Load(d, r.Name); f.Commission.Get().Version != r.Version {
			return transition.ErrMoot
		}
		return nil
	},
}

type observeFacts struct {
	Procedure transition.Row[record.Procedure] `json:"procedure"`
}

var observe = transition.Action[api.ObserveProcedure, observeFacts]{
	Unrouted: true, AsGateSays: true,
	Cites: []record.Predicate{record.Observation{}},
	Gather: func(d *transition.Draft, r api.ObserveProcedure, f *observeFacts) error {
		// What was seen before another observation was logged may be the older of the two.
		if f.Procedure.Load(d, record.ProcedureID(r.Source)); f.Procedure.Get().Version != r.Version {
			return transition.ErrMoot
		}
		d.Cite(r.SealDigest())
		return nil
	},
}
