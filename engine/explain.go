package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// ownLines word the lines of a refusal that no gate defines.
var ownLines = map[string]Requirement{
	UnmetKnown:     {Says: "the policy in force knows this action", Next: "fabric policy upgrade"},
	UnmetPermitted: {Says: "a Cedar policy permits this principal to ask", Next: "ask as another identity (--as NAME), or ask an admin for the role"},

	string(api.FailEvidence): {Says: "each seal verifies under a key or a root that this workspace trusts", Next: "sign it again, for this workspace, with your current key; for a keyless bundle see docs/evidence.md"},
	string(api.FailSize):     {Says: "the decision fits in one entry of the log", Next: "split the request into smaller ones"},
	string(api.FailTimeout):  {Says: "the gate decides in time", Next: "try again; if it recurs, an admin must mend the gate"},
}

var undecided = Requirement{Says: "the policy can be evaluated", Next: "show this decision to an admin, who must mend the policy"}

// Requirements returns the checklist of an action's gate.
func (b *Bundle) Requirements(action string) []Requirement {
	if g := b.gate(action); g != nil {
		return g.requires
	}
	return gateless[b.Catalogue[action].DecidedBy]
}

// UnmetIDs returns each id that a decision under b can give as unmet, in order.
func (b *Bundle) UnmetIDs() []string {
	ids := slices.Collect(maps.Keys(ownLines))
	for _, failure := range []api.Failure{api.FailCedar, api.FailRego, api.FailPanic, api.FailResult, api.FailInput, api.FailCatalogue} {
		ids = append(ids, string(failure))
	}
	b.allGates()
	for action := range b.Catalogue {
		for _, r := range b.Requirements(action) {
			ids = append(ids, r.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Decision words an entry that was decided under b, given the id of its request.
func (b *Bundle) Decision(entry *api.Entry, id string) api.Decision {
	d := api.Decision{
		Index: entry.Index, Time: entry.Time, Action: entry.Action, Principal: entry.Principal, Resource: entry.Resource,
		Verdict: entry.Verdict, Failure: entry.Failure, ID: id, Output: entry.Output,
	}
	if entry.Verdict == api.Hold {
		d.Request = id
	}
	for _, u := range entry.Unmet {
		r, own := ownLines[u.ID]
		if !own {
			r = undecided
		}
		requires := b.Requirements(entry.Action)
		if i := slices.IndexFunc(requires, func(r Requirement) bool { return r.ID == u.ID }); i >= 0 && entry.Failure == "" {
			r = requires[i]
		}
		if r.WaitsFor != nil && entry.Verdict == api.Deny {
			r.Next = "mend the other lines first" // there is no request to approve
		}
		d.Unmet = append(d.Unmet, api.Line{ID: u.ID, Says: r.Says, Detail: u.Detail, Next: fill(r.Next, entry, id), WaitsFor: r.WaitsFor})
	}
	slices.SortStableFunc(d.Unmet, func(a, b api.Line) int { return min(len(a.WaitsFor), 1) - min(len(b.WaitsFor), 1) })
	return d
}

// Explain is [Bundle.Decision] with the requirements that were met.
func (b *Bundle) Explain(entry *api.Entry, id string) api.Explanation {
	e := api.Explanation{Decision: b.Decision(entry, id), Says: b.Catalogue[entry.Action].Says, Entry: *entry}
	unmet := func(id string) bool {
		return slices.ContainsFunc(entry.Unmet, func(u api.Unmet) bool { return u.ID == id })
	}
	if entry.Failure != "" || unmet(UnmetKnown) || unmet(UnmetPermitted) {
		return e
	}
	e.Met = []api.Line{{ID: UnmetPermitted, Says: ownLines[UnmetPermitted].Says}}
	for _, r := range b.Requirements(entry.Action) {
		if !unmet(r.ID) {
			e.Met = append(e.Met, api.Line{ID: r.ID, Says: r.Says})
		}
	}
	return e
}

// fill makes a next step ready to paste: {id} becomes the request's id, and {SLOT}
// that of the record in a slot.
func fill(next string, entry *api.Entry, id string) string {
	if !strings.Contains(next, "{") {
		return next
	}
	pairs := []string{"{id}", id}
	for _, r := range entry.Reads {
		pairs = append(pairs, "{"+r.As+"}", r.ID)
	}
	return strings.NewReplacer(pairs...).Replace(next)
}
