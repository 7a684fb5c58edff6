// Package capability defines the actions by which a contract earns its way from
// candidate to pilot. Each step is its own action, and none implies the next.
package capability

import (
	"cmp"
	"context"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{add, smoke, qualify, pilot}

type facts struct {
	Capability transition.Row[record.Capability] `json:"capability"`
}

var add = transition.Action[api.AddCapability, facts]{
	Gather: func(d *transition.Draft, r api.AddCapability, f *facts) error {
		f.Capability.Load(d, r.Contract.Name)
		return nil
	},
	Propose: func(d *transition.Draft, r api.AddCapability, f *facts) {
		blob := api.NewBlob([]byte(r.Canonical))
		if d.Attach(blob); f.Capability.Get().Digest != blob.Digest {
			f.Capability.Put(record.Capability{State: record.Candidate, Digest: blob.Digest, Author: d.Caller.ID(), Terms: r.Contract.Terms})
		}
	},
}

type smokeFacts struct {
	Capability transition.Row[record.Capability] `json:"capability"`
	Agent      transition.Row[record.Agent]      `json:"agent"`
	Operation  transition.Row[record.Operation]  `json:"operation"`
}

var smoke = transition.Action[api.SmokeCapability, smokeFacts]{
	Gather: func(d *transition.Draft, r api.SmokeCapability, f *smokeFacts) error {
		f.Capability.Load(d, r.Name)
		f.Agent.Load(d, r.Agent)
		f.Operation.Load(d, d.ID())
		return nil
	},
	Propose: func(d *transition.Draft, r api.SmokeCapability, f *smokeFacts) {
		c, op := f.Capability.Get(), operation.Queued(d, record.Smoke, r.Agent)
		op.Provider, op.Capabilities = c.Provider, []record.Pin{{Name: c.ID, Digest: c.Digest}}
		op.TimeLimit = 2 * c.TimeLimit // a dry run and a live one
		f.Operation.Put(op)
	},
}

var qualify = transition.Action[api.QualifyCapability, facts]{
	Cites: []record.Predicate{record.Receipt{}},
	Gather: func(d *transition.Draft, r api.QualifyCapability, f *facts) error {
		f.load(d, r.Name)
		return nil
	},
	Propose: func(_ *transition.Draft, _ api.QualifyCapability, f *facts) {
		f.Capability.Edit().State = record.Qualified
	},
}

var pilot = transition.Action[api.PilotCapability, facts]{
	Cites: []record.Predicate{record.Receipt{}},
	Gather: func(d *transition.Draft, r api.PilotCapability, f *facts) error {
		f.load(d, r.Name)
		return nil
	},
	Propose: func(_ *transition.Draft, _ api.PilotCapability, f *facts) {
		f.Capability.Edit().State = record.Pilot
	},
}

// load reads a capability and cites its latest smoke, whatever the outcome.
func (f *facts) load(d *transition.Draft, name string) {
	if f.Capability.Load(d, name); f.Capability.Get().Smoke != nil {
		d.Cite(f.Capability.Get().Smoke.Receipt)
	}
}

// Prepare has each new contract checked, and the desk pick an agent for a smoke that names none.
func Prepare(w *transition.Workspace, desk *operation.Desk) {
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.AddCapability) (api.AddCapability, error) {
		c, err := contracts.Compile(r.Contract)
		if err != nil {
			return r, api.Invalidf("%v", err)
		}
		return api.AddCapability{Contract: c.Contract, Canonical: string(c.Blob.Data)}, nil
	})
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.SmokeCapability) (api.SmokeCapability, error) {
		wait, cancel := context.WithTimeout(ctx, firstReport)
		defer cancel()
		for named := r.Agent; ; {
			changed := w.Changed()
			syncErr := w.Sync(ctx)
			c, err := transition.Get[record.Capability](ctx, w, r.Name)
			if err == nil && named == "" {
				r.Agent, err = desk.Any(ctx, c.Provider)
			}
			agent, agentErr := transition.Get[record.Agent](ctx, w, r.Agent)
			if err := cmp.Or(syncErr, err, agentErr); err != nil || agent.Version != 0 {
				return r, err
			}
			select {
			case <-changed:
			case <-wait.Done():
				return r, nil
			}
		}
	})
}

// firstReport is how long a smoke waits for an agent that may have been started a moment ago.
const firstReport = 3 * time.Second
