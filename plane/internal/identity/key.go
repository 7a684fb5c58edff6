package identity

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type rotateFacts struct {
	Principal transition.Row[record.Principal] `json:"principal"`
	Old       transition.Row[record.Key]       `json:"old"`
	Key       transition.Row[record.Key]       `json:"key"`
}

var rotate = transition.Action[api.RotateKey, rotateFacts]{
	Cites: []record.Predicate{record.KeyClaim{}},
	Gather: func(d *transition.Draft, r api.RotateKey, f *rotateFacts) error {
		id, err := keyID(r.Key)
		f.Principal.Load(d, d.Caller.ID())
		f.Old.Load(d, r.Old)
		f.Key.Load(d, id)
		d.Cite(r.Evidence.Digest)
		return err
	},
	Propose: func(d *transition.Draft, r api.RotateKey, f *rotateFacts) {
		principal := f.Principal.Edit()
		principal.Keys = append(principal.Keys, f.Key.ID())
		f.Old.Edit().State = record.Rotated
		f.Key.Put(record.Key{State: record.Active, Principal: d.Caller.ID(), Public: r.Key})
	},
}

type revokeFacts struct {
	Principal transition.Row[record.Principal] `json:"principal"`
	Agent     transition.Row[record.Agent]     `json:"agent"`
	Keys      transition.Rows[record.Key]      `json:"keys"`
}

var revoke = transition.Action[api.RevokeKey, revokeFacts]{
	AsGateSays: true, // the recall
	Gather: func(d *transition.Draft, r api.RevokeKey, f *revokeFacts) error {
		f.Principal.Load(d, r.Principal)
		f.Agent.Load(d, r.Principal)
		for _, id := range f.Principal.Get().Keys {
			f.Keys.Load(d, id)
		}
		return nil
	},
	Propose: func(d *transition.Draft, r api.RevokeKey, f *revokeFacts) {
		end(d, record.Revoked, &f.Principal, &f.Agent)
		for _, row := range f.Keys {
			key := row.Edit()
			key.State, key.VoidFrom = record.Revoked, r.From
		}
	},
}

type createTokenFacts struct {
	Token     transition.Row[record.Token]     `json:"token"`
	Principal transition.Row[record.Principal] `json:"principal"`
}

var createToken = transition.Action[api.CreateToken, createTokenFacts]{
	Gather: func(d *transition.Draft, r api.CreateToken, f *createTokenFacts) error {
		f.Token.Load(d, r.Hash.Hex())
		f.Principal.Load(d, r.Service)
		return nil
	},
	Propose: func(d *transition.Draft, r api.CreateToken, f *createTokenFacts) {
		f.Token.Put(record.Token{State: record.Active, Principal: r.Service, Expires: d.Now.Add(r.Lifetime.Duration())})
		if !f.Principal.Found() {
			grant, creator := api.Grant{Roles: d.Settings.Service.Roles}, d.Caller.Get()
			principalType, _ := typeOf(d, grant)
			f.Principal.Put(record.Principal{
				State: record.Active, Type: principalType, Grant: grant, Person: creator.Person, Sponsor: creator.ID, Inviter: creator.ID,
			})
		}
	},
}

type revokeTokenFacts struct {
	Token transition.Row[record.Token] `json:"token"`
}

var revokeToken = transition.Action[api.RevokeToken, revokeTokenFacts]{
	Gather: func(d *transition.Draft, r api.RevokeToken, f *revokeTokenFacts) error {
		f.Token.Load(d, r.Token)
		return nil
	},
	Propose: func(_ *transition.Draft, _ api.RevokeToken, f *revokeTokenFacts) {
		f.Token.Edit().State = record.Revoked
	},
}
