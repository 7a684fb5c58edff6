package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cedar-policy/cedar-go"
	cedarast "github.com/cedar-policy/cedar-go/x/exp/ast"

	"github.com/fabric-intelligence/fabric/api"
)

// maxCitation is above the longest shipped policy.
const maxCitation = 1500

// Outline describes an action for a reader. It decides nothing.
func (b *Bundle) Outline(action string) api.Outline {
	b.allGates() // outlines are mostly listed
	o := api.Outline{Action: action, Says: b.Catalogue[action].Says, Anyone: b.wouldPermit(action, "", "person", "", false)}
	for _, role := range slices.Sorted(maps.Keys(b.Settings.Roles)) {
		if kind := b.Settings.Roles[role].Type; b.wouldPermit(action, "", kind, role, false) {
			o.Roles = append(o.Roles, role)
		} else if b.wouldPermit(action, "", kind, role, true) {
			o.OwnRoles = append(o.OwnRoles, role)
		}
	}
	for _, name := range []string{api.Plane, api.Recovery} {
		if b.wouldPermit(action, name, name, "", false) {
			o.Roles = append(o.Roles, name)
		}
	}
	for _, r := range b.Requirements(action) {
		o.Requires = append(o.Requires, api.Requirement{ID: r.ID, Says: r.Says, WaitsFor: r.WaitsFor})
	}
	if g := b.gate(action); g != nil {
		requires := &query{rule: gatePackage(action).Append(key("requires"))}
		for i, r := range o.Requires {
			place := parseFault(g.at(requires, r.ID) + ": ")
			o.Requires[i].File, o.Requires[i].Line = place.File, place.Line
		}
	}
	return o
}

// wouldPermit asks Cedar about an active principal that has at most one role. Without a name, it is one that no policy names.
func (b *Bundle) wouldPermit(action, name, kind, role string, own bool) bool {
	id, owner := cedar.String(cmp.Or(name, "?")), cedar.String("")
	if own {
		owner = id
	}
	who := cedar.Entity{
		UID: cedar.NewEntityUID("Principal", id), Parents: cedar.NewEntityUIDSet(cedar.NewEntityUID("Role", cedar.String(role))),
		Attributes: cedar.NewRecord(cedar.RecordMap{"name": id, "type": cedar.String(kind), "state": cedar.String("active"), "person": id}),
	}
	what := cedar.Entity{
		UID:        cedar.NewEntityUID("Record", ""),
		Attributes: cedar.NewRecord(cedar.RecordMap{"kind": cedar.String(b.ResourceKind(action)), "id": cedar.String(""), "owner": owner}),
	}
	permitted, _, _ := b.cedar.authorise(cedar.EntityMap{who.UID: who, what.UID: what}, cedar.Request{ // an error permits nothing
		Principal: who.UID, Action: cedar.NewEntityUID("Action", cedar.String(action)), Resource: what.UID,
	})
	return permitted
}

// Citations returns, in order, the Cedar policies whose scope has an action.
func (b *Bundle) Citations(action string) (all []api.Citation) {
	uid := cedar.NewEntityUID("Action", cedar.String(action))
	for _, policy := range b.cedar.policies.All() {
		bears := true
		switch scope := policy.AST().Action.(type) {
		case cedarast.ScopeTypeEq:
			bears = scope.Entity == uid
		case cedarast.ScopeTypeIn:
			bears = scope.Entity == uid
		case cedarast.ScopeTypeInSet:
			bears = slices.Contains(scope.Entities, uid)
		}
		if at := policy.Position(); bears {
			text := b.Files[at.Filename]
			text, _, _ = strings.Cut(text[min(at.Offset, len(text)):], ";\n")
			all = append(all, api.Citation{File: at.Filename, Line: at.Line, Text: fmt.Sprintf("%.*s", maxCitation, strings.TrimSuffix(text, ";")+";")})
		}
	}
	slices.SortFunc(all, func(a, b api.Citation) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return all
}
