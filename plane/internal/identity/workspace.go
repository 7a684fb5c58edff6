package identity

import (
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
		sealKey, err := keyID(r.SealKey)
		if err != nil {
			return err
		}
		f.Plane.Load(d, api.Plane)
		f.Seal.Load(d, sealKey)
		f.Policy.Load(d, string(r.Bundle))
		for _, founder := range r.Founders {
			id, err := keyID(founder.Key)
			if err != nil {
				return err
			}
			f.Invitations.Load(d, id)
			f.Keys.Load(d, id)
		}
		return nil
	},
	Propose: func(d *transition.Draft, r api.InitWorkspace, f *initFacts) {
		d.Workspace.Put(record.Workspace{Trust: r.Trust, SealKey: r.SealKey, RecoveryKey: r.RecoveryKey, Bundle: r.Bundle})
		d.Roster.Put(record.Roster{})
		f.Plane.Put(record.Principal{State: record.Active, Type: api.Plane, Keys: []string{f.Seal.ID()}})
		f.Seal.Put(record.Key{State: record.Active, Principal: api.Plane, Public: r.SealKey})
		f.Policy.Put(record.Policy{State: record.Active, Since: d.Now, Requester: api.Plane})
		for i, founder := range r.Founders {
			grant := api.Grant{Roles: d.Settings.Founder.Roles}
			principalType, _ := typeOf(d, grant)
			f.Invitations[i].Put(record.Invitation{
				State: record.Open, Name: founder.Name, Type: principalType, Grant: grant, Person: founder.Name,
				Inviter: api.Plane, Count: 1, Expires: d.Now.Add(d.Settings.Founder.Invitation.Duration()),
			})
			f.Keys[i].Put(record.Key{State: record.Active, Principal: record.Invitee(f.Keys[i].ID()), Public: founder.Key})
		}
	},
}
