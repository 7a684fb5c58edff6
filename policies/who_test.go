package policies_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

func TestWho(t *testing.T) {
	t.Parallel()
	b := must(bundle())(t)
	actions := append(slices.Sorted(maps.Keys(b.Catalogue)), engine.Poll)
	kinds := append(slices.Clone(record.Kinds), "decision", "policy")
	const (
		work = `capability.add capability.smoke capability.qualify capability.pilot
			operation.submit operation.cancel operation.settle evidence.add `
		own       = "key.rotate key.revoke request.reject operation.cancel"
		public    = "workspace capability "
		auditable = public + "agent evidence invitation key operation principal request root roster token decision policy"
	)
	holder := func(state record.State, role string) *record.Principal {
		return &record.Principal{State: state, Type: b.Settings.Roles[role].Type, Grant: api.Grant{Roles: []string{role}}}
	}

	// Each row has all that is permitted: on what is another's, and besides that on what is one's own.
	rows := []struct {
		name                           string
		principal                      *record.Principal
		asks, asksOwn, reads, readsOwn string
	}{
		{"admin", holder(record.Active, "admin"), work + `request.approve request.reject audit.export workspace.create
			invitation.create invitation.withdraw principal.update principal.retire key.revoke token.create token.revoke`,
			own, auditable, auditable},
		{"operator", holder(record.Active, "operator"), work, own, auditable, auditable},
		{"reviewer", holder(record.Active, "reviewer"), "request.approve request.reject evidence.add", own, auditable, auditable},
		{"auditor", holder(record.Active, "auditor"), "audit.export", own, auditable, auditable},
		{"agent", holder(record.Active, "agent"), "poll agent.report operation.start operation.finish", own, public, auditable},
		{"attestor", holder(record.Active, "attestor"), "evidence.add", own, public, auditable},
		{"assistant", holder(record.Active, "assistant"), "operation.submit", own, public, auditable},
		{"service", holder(record.Active, "service"), "operation.submit evidence.add", own, public, auditable},
		{api.Plane, &record.Principal{State: record.Active, Type: api.Plane},
			"workspace.init workspace.create capability.add request.close operation.expire", own, public, auditable},
		{record.Invitee("00ff"), nil, "principal.join", "", "", auditable},
		{"stranger", nil, "", "", "", auditable},
		{"retired-admin", holder(record.Retired, "admin"), "", "", "", ""},
		{"revoked-admin", holder(record.Revoked, "admin"), "", "", "", ""},
		{"retired-agent", holder(record.Retired, "agent"), "", "", "", ""},
	}
	untested := maps.Clone(b.Settings.Roles)
	for _, row := range rows {
		delete(untested, row.name)
		t.Run(row.name, func(t *testing.T) {
			key := api.Key{Kind: record.KindPrincipal, ID: row.name}
			caller := engine.NewRecord(key, 0, nil)
			if row.principal != nil {
				caller = engine.NewRecord(key, 1, must(api.Canonical(row.principal))(t))
			}
			expect := func(action, kind, owner, word, permitted string) {
				want := slices.Contains(strings.Fields(permitted), word)
				if b.Permits(caller, action, engine.Resource{Key: api.Key{Kind: kind, ID: "x"}, Owner: owner}) != want {
					t.Errorf("%s on a %s of %q: permitted should be %v", action, kind, owner, want)
				}
			}
			for _, action := range actions {
				expect(action, record.KindOperation, "other", action, row.asks)
				expect(action, record.KindOperation, "", action, row.asks)
				expect(action, record.KindOperation, row.name, action, row.asks+" "+row.asksOwn)
			}
			for _, kind := range kinds {
				expect(engine.Read, kind, "other", kind, row.reads)
				expect(engine.Read, kind, row.name, kind, row.readsOwn)
			}
		})
	}
	for role := range untested {
		t.Errorf("the role %s has no row", role)
	}
}
