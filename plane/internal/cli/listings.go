package cli

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A listing is the table of one kind of record.
type listing struct {
	head []string
	row  func(api.JSON) ([]string, error)
}

func columns[T any](head string, row func(T) []string) listing {
	return listing{strings.Fields(head), func(item api.JSON) ([]string, error) {
		var value T
		err := json.Unmarshal(item, &value)
		return row(value), err
	}}
}

func joined[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func minute(t api.Time) string { return t.Std().Format("2006-01-02 15:04Z") }

var listings = map[string]listing{
	record.KindAgent: columns("NAME STATE ROOTS PROVIDERS", func(a record.AgentView) []string {
		return []string{a.ID, presence(a), joined(a.Roots, rootText), joined(a.Providers, providerText)}
	}),
	record.KindCapability: columns("NAME STATE EFFECT RISK SMOKE SUMMARY", func(c record.Capability) []string {
		smoke := cmp.Or(c.Smoke, &record.SmokeResult{Outcome: "none"})
		return []string{c.ID, string(c.State), string(c.Effect), c.Risk, string(smoke.Outcome), c.Summary}
	}),
	record.KindEvidence: columns("DIGEST TYPE SIGNER ADMITTED", func(e record.Evidence) []string {
		return []string{brief(e.ID), e.Type, brief(e.Signer), minute(e.Admitted)}
	}),
	record.KindInvitation: columns("ID STATE NAME ROLES USED EXPIRES", func(i record.Invitation) []string {
		used := strconv.Itoa(i.Used) + " of " + strconv.Itoa(i.Count)
		return []string{brief(i.ID), string(i.State), i.Name, strings.Join(i.Roles, ", "), used, minute(i.Expires)}
	}),
	record.KindKey: columns("ID STATE PRINCIPAL", func(k record.Key) []string {
		return []string{brief(k.ID), string(k.State), brief(k.Principal)}
	}),
	record.KindOperation: columns("ID STATE MODE CAPABILITY AGENT REQUESTER FILES TICKET", func(op record.Operation) []string {
		files := cmp.Or(joined(op.Targets, func(t record.Target) string { return string(t.Path) }), joined(op.Sources, func(p api.Path) string { return string(p) }))
		names := joined(op.Capabilities, func(p record.Pin) string { return p.Name })
		return []string{op.ID, string(op.State), string(op.Mode), names, op.Agent, op.Requester, files, op.Ticket}
	}),
	record.KindPrincipal: columns("NAME STATE TYPE ROLES GROUPS INVITER", func(p record.Principal) []string {
		return []string{p.ID, string(p.State), p.Type, strings.Join(p.Roles, ", "), strings.Join(p.Groups, ", "), p.Inviter}
	}),
	record.KindRequest: columns("ID STATE ACTION REQUESTER WAITS-FOR ABOUT", func(r record.Request) []string {
		if r.State != record.Held {
			r.WaitsFor = nil
		}
		about := joined(slices.Sorted(maps.Keys(r.Subjects)), func(name string) string {
			// A name with a space or a dot says enough, and its value is a digest.
			if strings.ContainsAny(name, " .") {
				return strings.Replace(name, "replace ", "REPLACE ", 1)
			}
			return name + " " + brief(r.Subjects[name])
		})
		return []string{r.ID, string(r.State), r.Action, r.Requester, strings.Join(r.WaitsFor, " or "), about}
	}),
	record.KindRoot: columns("ID LOCKED-BY", func(r record.Root) []string {
		return []string{r.ID, joined(r.Locks, func(l record.Lock) string { return l.Operation })}
	}),
	record.KindRoster: columns("WORKSPACE MEMBERS", func(r record.Roster) []string {
		return []string{r.ID, joined(r.Members, func(m record.Member) string { return m.Name })}
	}),
	record.KindToken: columns("ID STATE SERVICE EXPIRES", func(t record.Token) []string {
		return []string{brief(t.ID), string(t.State), t.Principal, minute(t.Expires)}
	}),
	record.KindWorkspace: columns("NAME BUNDLE", func(w record.Workspace) []string { return []string{w.ID, brief(string(w.Bundle))} }),
}

func presence(a record.AgentView) string {
	switch {
	case a.State != record.Active:
		return string(a.State)
	case !a.Online:
		return "offline"
	case a.Paused:
		return "paused"
	default:
		return "online"
	}
}

func rootText(r record.RootOffer) string {
	if !r.Writable {
		r.Name += ":ro"
	}
	if r.Shared {
		r.Name += ":shared"
	}
	return r.Name
}

func providerText(p record.ProviderHealth) string {
	if !p.Healthy {
		return p.Name + " (unhealthy)"
	}
	return p.Name
}
