package operation

import (
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type submitFacts struct {
	Operation    transition.Row[record.Operation]   `json:"operation"`
	Capabilities transition.Rows[record.Capability] `json:"capabilities"`
	Agent        transition.Row[record.Agent]       `json:"agent"`
	Plan         transition.Row[record.Operation]   `json:"plan"`
}

var submit = transition.Action[api.Submit, submitFacts]{
	Cites: []record.Predicate{record.Receipt{}},
	Gather: func(d *transition.Draft, r api.Submit, f *submitFacts) error {
		f.Operation.Load(d, d.ID())
		f.Agent.Load(d, r.Agent)
		for _, call := range r.Calls {
			f.Capabilities.Load(d, call.Capability)
		}
		if r.Plan != "" {
			if f.Plan.Load(d, r.Plan); f.Plan.Get().Receipt != "" {
				d.Cite(f.Plan.Get().Receipt)
			}
		}
		return nil
	},
	Propose: func(d *transition.Draft, r api.Submit, f *submitFacts) {
		op := Queued(d, record.Live, r.Agent)
		op.Ticket, op.Approvals = r.Ticket, slices.DeleteFunc(slices.Clone(d.Hold.Get().Approvals), d.Revoked)
		for i, call := range r.Calls {
			c := f.Capabilities[i].Get()
			op.Provider, op.TimeLimit = c.Provider, op.TimeLimit+c.TimeLimit
			op.Capabilities = append(op.Capabilities, record.Pin{Name: c.ID, Digest: c.Digest})
			if c.Effect != api.EffectRead && op.Effect != api.EffectExternal {
				op.Effect = c.Effect
			}
			var arguments map[string]api.JSON
			_ = api.Unmarshal(call.Arguments, &arguments) // the gate denies a path that is missing
			op.Sources = append(op.Sources, paths(arguments, c.Sources)...)
			for _, path := range paths(arguments, c.Targets) {
				op.Targets = append(op.Targets, record.Target{Path: path, Key: path.Key()})
			}
		}
		if r.DryRun {
			op.Mode, op.Effect = record.DryRun, api.EffectRead
		}
		f.Operation.Put(op)
	},
}

// paths returns the named arguments that are paths.
func paths(arguments map[string]api.JSON, names []string) (found []api.Path) {
	for _, name := range names {
		var path api.Path
		if value, given := arguments[name]; given && api.Unmarshal(value, &path) == nil {
			found = append(found, path)
		}
	}
	return found
}
