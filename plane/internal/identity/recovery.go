package identity

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type recoverFacts struct {
	Recovery    transition.Row[record.Principal]   `json:"recovery"`
	Old         transition.Row[record.Key]         `json:"old"`
	Key         transition.Row[record.Key]         `json:"key"`
	Admins      transition.Rows[record.Principal]  `json:"admins"`
	Invitations transition.Rows[record.Invitation] `json:"invitations"`
	Keys        transition.Rows[record.Key]        `json:"keys"`
}

var recoverWorkspace = transition.Action[api.Recover, recoverFacts]{
	Cites: []record.Predicate{record.Recovery{}},
	Gather: func(d *transition.Draft, r api.Recover, f *recoverFacts) (err error) {
		for _, admin := range r.Admins {
			f.Admins.Load(d, admin.Name)
		}
		if r.Key != "" {
			err = loadReplacement(d, r.Key, &f.Recovery, &f.Old, &f.Key)
		}
		d.Cite(r.Evidence.Digest)
		return cmp.Or(err, loadFounders(d, r.Admins, &f.Invitations, &f.Keys))
	},
	Propose: func(d *transition.Draft, r api.Recover, f *recoverFacts) {
		workspace, recovered := d.Workspace.Edit(), record.Recovered{Times: 1, At: d.Now}
		if workspace.Recovered != nil {
			recovered.Times += workspace.Recovered.Times
		}
		for _, admin := range r.Admins {
			recovered.Admins = append(recovered.Admins, admin.Name)
		}
		workspace.Recovered = &recovered
		inviteFounders(d, r.Admins, api.Recovery, f.Invitations, f.Keys)
		if r.Key != "" {
			replace(d, r.Key, &f.Recovery, &f.Old, &f.Key)
		}
	},
}

type replaceFacts struct {
	Recovery transition.Row[record.Principal] `json:"recovery"`
	Old      transition.Row[record.Key]       `json:"old"`
	Key      transition.Row[record.Key]       `json:"key"`
}

var replaceRecovery = transition.Action[api.ReplaceRecovery, replaceFacts]{
	Gather: func(d *transition.Draft, r api.ReplaceRecovery, f *replaceFacts) error {
		return loadReplacement(d, r.Key, &f.Recovery, &f.Old, &f.Key)
	},
	Propose: func(d *transition.Draft, r api.ReplaceRecovery, f *replaceFacts) {
		replace(d, r.Key, &f.Recovery, &f.Old, &f.Key)
	},
}

func loadReplacement(d *transition.Draft, public string, recovery *transition.Row[record.Principal], old, key *transition.Row[record.Key]) error {
	oldID, oldErr := keyID(d.Workspace.Get().RecoveryKey)
	id, err := keyID(public)
	recovery.Load(d, api.Recovery)
	old.Load(d, oldID)
	key.Load(d, id)
	return cmp.Or(err, oldErr)
}

func replace(d *transition.Draft, public string, recovery *transition.Row[record.Principal], old, key *transition.Row[record.Key]) {
	d.Workspace.Edit().RecoveryKey = public
	principal := recovery.Edit()
	principal.Keys = append(principal.Keys, key.ID())
	old.Edit().State = record.Rotated
	key.Put(record.Key{State: record.Active, Principal: api.Recovery, Public: public})
}

func loadFounders(d *transition.Draft, founders []api.Founder, invitations *transition.Rows[record.Invitation], keys *transition.Rows[record.Key]) error {
	for _, founder := range founders {
		id, err := keyID(founder.Key)
		if err != nil {
			return err
		}
		invitations.Load(d, id)
		keys.Load(d, id)
	}
	return nil
}

// inviteFounders proposes the invitations of admins whom no admin vouches for.
func inviteFounders(d *transition.Draft, founders []api.Founder, inviter string, invitations transition.Rows[record.Invitation], keys transition.Rows[record.Key]) {
	grant := api.Grant{Roles: d.Settings.Founder.Roles}
	principalType, _ := typeOf(d, grant)
	for i, founder := range founders {
		invitations[i].Put(record.Invitation{
			State: record.Open, Name: founder.Name, Type: principalType, Grant: grant, Person: founder.Name,
			Inviter: inviter, Count: 1, Expires: d.Now.Add(d.Settings.Founder.Invitation.Duration()),
		})
		keys[i].Put(record.Key{State: record.Active, Principal: record.Invitee(keys[i].ID()), Public: founder.Key})
	}
}
