package identity

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type createFacts struct {
	Created transition.Row[record.Workspace] `json:"created"`
}

var createWorkspace = transition.Action[api.CreateWorkspace, createFacts]{
	Gather: func(d *transition.Draft, r api.CreateWorkspace, f *createFacts) error {
		f.Created.Load(d, r.Name)
		for _, founder := range r.Founders {
			if _, err := keyID(founder.Key); err != nil {
				return err
			}
		}
		return nil
	},
	Propose: func(d *transition.Draft, r api.CreateWorkspace, f *createFacts) {
		system := d.Workspace.Get()
		f.Created.Put(record.Workspace{SealKey: system.SealKey, RecoveryKey: system.RecoveryKey, Bundle: system.Bundle, Founders: r.Founders})
	},
}

type initFacts struct {
	Plane       transition.Row[record.Principal]   `json:"plane"`
	Seal        transition.Row[record.Key]         `json:"seal"`
	Recovery    transition.Row[record.Principal]   `json:"recovery"`
	RecoveryKey transition.Row[record.Key]         `json:"recovery_key"`
	Policy      transition.Row[record.Policy]      `json:"policy"`
	Invitations transition.Rows[record.Invitation] `json:"invitations"`
	Keys        transition.Rows[record.Key]        `json:"keys"`
}

var initWorkspace = transition.Action[api.InitWorkspace, initFacts]{
	Unrouted: true,
	Gather: func(d *transition.Draft, r api.InitWorkspace, f *initFacts) error {
		if d.Workspace.Found() {
			return transition.ErrMoot
		}
		sealKey, sealErr := keyID(r.SealKey)
		recoveryKey, recoveryErr := keyID(r.RecoveryKey)
		if err := cmp.Or(sealErr, recoveryErr); err != nil {
			return err
		}
		f.Plane.Load(d, api.Plane)
		f.Seal.Load(d, sealKey)
		f.Policy.Load(d, string(r.Bundle))
		f.Recovery.Load(d, api.Recovery)
		f.RecoveryKey.Load(d, recoveryKey)
		return loadFounders(d, r.Founders, &f.Invitations, &f.Keys)
	},
	Propose: func(d *transition.Draft, r api.InitWorkspace, f *initFacts) {
		d.Workspace.Put(record.Workspace{Trust: r.Trust, SealKey: r.SealKey, RecoveryKey: r.RecoveryKey, Bundle: r.Bundle, Previous: r.Previous})
		d.Roster.Put(record.Roster{})
		f.Plane.Put(record.Principal{State: record.Active, Type: api.Plane, Keys: []string{f.Seal.ID()}})
		f.Seal.Put(record.Key{State: record.Active, Principal: api.Plane, Public: r.SealKey})
		f.Policy.Put(record.Policy{State: record.Active, Since: d.Now, Requester: api.Plane})
		f.Recovery.Put(record.Principal{State: record.Active, Type: api.Recovery, Keys: []string{f.RecoveryKey.ID()}})
		f.RecoveryKey.Put(record.Key{State: record.Active, Principal: api.Recovery, Public: r.RecoveryKey})
		inviteFounders(d, r.Founders, api.Plane, f.Invitations, f.Keys)
	},
}
