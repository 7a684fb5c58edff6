package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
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

var listings = map[string]listing{
	record.KindAccount: columns("ID STATE PERSON ISSUER SUBJECT MAPPED", func(a record.Account) []string {
		return []string{brief(a.ID), string(a.State), a.Principal, a.Issuer, a.Subject, strings.Join(a.Roles, ", ")}
	}),
	record.KindAcquisition: columns("ID STATE REQUESTER SINCE PROVIDER NEED", func(a record.AcquisitionView) []string {
		return []string{a.ID, string(a.State), a.Requester, minute(a.Since), cmp.Or(a.Proposal, new(api.Proposal)).Provider, user.Wants(a.Need)}
	}),
	record.KindBacklog: columns("PRINCIPAL OPEN", func(b record.Backlog) []string { return []string{b.ID, strconv.Itoa(b.Open)} }),
	record.KindAgent: columns("NAME STATE ROOTS PROVIDERS", func(a record.AgentView) []string {
		return []string{a.ID, presence(a), joined(a.Roots, rootText), joined(a.Providers, func(p record.ProviderHealth) string {
			build := a.Builds[p.Name]
			return providerText(p) + when(build.Changed && len(build.Passed) == 0, " (a new build, which awaits its smoke)")
		})}
	}),
	record.KindCapability: columns("NAME STATE EFFECT RISK SMOKE SUMMARY", func(c record.Capability) []string {
		smoke := cmp.Or(c.Smoke, &record.SmokeResult{Outcome: "none"})
		return []string{c.ID, string(c.State), string(c.Effect), c.Risk, string(smoke.Outcome), c.Summary}
	}),
	record.KindCase: columns("ID STATE TICKET JUDGE JUDGMENT MANUAL FAULT", func(c record.Case) []string {
		return []string{c.ID, string(c.State), c.Ticket, c.Judge, c.Judgment.Short(), when(c.Manual, "manual"), faultText(c)}
	}),
	record.KindStreak: columns("DIGEST GRAPH RUNS", func(s record.Streak) []string {
		return []string{api.Digest(s.ID).Short(), s.Graph, strconv.Itoa(len(s.Runs))}
	}),
	record.KindCasebook: columns("CONTRACT ACCEPTED REJECTED FAULTS REVIEW", func(b record.Casebook) []string {
		return []string{brief(b.ID), strconv.Itoa(b.Accepted), strconv.Itoa(b.Rejected), strconv.Itoa(len(b.Faults)), b.Review.Short()}
	}),
	record.KindClaim: columns("COMMISSION/TICKET RUN", func(c record.Claim) []string { return []string{c.ID, c.Run} }),
	record.KindCommission: columns("NAME STATE GRAPH USED EXPIRES BECAUSE", func(c record.Commission) []string {
		return []string{c.ID, string(c.State), c.Graph.Name, fmt.Sprintf("%d of %d", c.Used, c.Runs), minute(c.Expires), user.Because(c.Causes)}
	}),
	record.KindConnector: connectorListing,
	record.KindField: columns("CONTRACT ATTEMPTS SUCCEEDED FAILED RECENT", func(f record.Field) []string {
		return []string{brief(f.ID), strconv.Itoa(f.Attempts), strconv.Itoa(f.Succeeded), strconv.Itoa(f.Failed), f.Recent}
	}),
	record.KindGraph: columns("GRAPH STATE EFFECT AUTHOR CAPABILITIES BECAUSE", func(g record.Graph) []string {
		return []string{g.ID, string(g.State), string(g.Effect), g.Author, strings.Join(record.Names(g.Capabilities), ", "), user.Because(g.Causes)}
	}),
	record.KindProcedure: columns("ID STATE SINCE DIGEST SOURCE", func(p record.Procedure) []string {
		return []string{brief(p.ID), string(p.State), minute(p.Since), p.Digest.Short(), p.Source}
	}),
	record.KindRun: columns("ID STATE MODE GRAPH COMMISSION REQUESTER STARTED TICKET", func(r record.Run) []string {
		under := cmp.Or(r.Commission, &record.Pin{Name: "-"})
		return []string{r.ID, string(r.State), string(r.Mode), r.Graph.Name, under.Name, r.Requester, minute(r.Started), r.Ticket}
	}),
	record.KindRetention: columns("ACTION NEXT KEPT", func(r record.Retention) []string {
		return []string{r.ID, strconv.FormatInt(r.Next, 10), when(r.Kept != 0, "from "+strconv.FormatInt(r.Kept, 10))}
	}),
	record.KindStep: columns("RUN/NODE/ITEM OPERATION ROUND FAILURES", func(s record.Step) []string {
		return []string{s.ID, s.Operation, strconv.Itoa(s.Round), strconv.Itoa(s.Failures)}
	}),
	record.KindEvidence: columns("DIGEST STATE TYPE SIGNER ADMITTED", func(e record.Evidence) []string {
		return []string{brief(e.ID), string(e.State), e.Type, signerText(e), minute(e.Admitted)}
	}),
	record.KindStatement: columns("ID EVIDENCE", func(s record.Statement) []string { return []string{brief(s.ID), s.Evidence.Short()} }),
	record.KindSubject: columns("DIGEST STATEMENTS", func(s record.Subject) []string {
		return []string{brief(s.ID), joined(s.Statements, func(m record.Mention) string { return m.Evidence.Short() + " by " + m.Signer })}
	}),
	record.KindInvitation: columns("ID STATE NAME ROLES USED EXPIRES", func(i record.Invitation) []string {
		used := strconv.Itoa(i.Used) + " of " + strconv.Itoa(i.Count)
		return []string{brief(i.ID), string(i.State), i.Name, strings.Join(i.Roles, ", "), used, minute(i.Expires)}
	}),
	record.KindKey: columns("ID STATE PRINCIPAL PASSKEY", func(k record.Key) []string {
		return []string{brief(k.ID), string(k.State), brief(k.Principal), passkeyText(k.Passkey)}
	}),
	record.KindOperation: columns("ID STATE MODE CAPABILITY AGENT REQUESTER FILES TICKET", func(op record.Operation) []string {
		files := cmp.Or(targets(op), joined(op.Sources, func(p api.Path) string { return string(p) }))
		names := joined(op.Capabilities, func(p record.Pin) string { return p.Name })
		return []string{op.ID, string(op.State), string(op.Mode), names, op.Agent, op.Requester, files, op.Ticket}
	}),
	record.KindPolicy: columns("BUNDLE STATE SINCE REQUESTER REPLACED", func(p record.Policy) []string {
		return []string{api.Digest(p.ID).Short(), string(p.State), minute(p.Since), p.Requester, p.Previous.Short()}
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
	record.KindReport: columns("APP/DECISION STATE REPORTED BY REVISION ENTRY BECAUSE", func(r record.AppReport) []string {
		return []string{r.ID, string(r.State), r.Reported, r.Principal, r.Revision.Short(), strconv.FormatInt(r.Version-1, 10), r.Cause}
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
	record.KindModel: columns("NAME STATE API LOCATION CONTEXT LANES", func(m record.Model) []string {
		return []string{m.ID, string(m.State), m.Card.API, m.Card.Location, fmt.Sprint(m.Card.Context),
			joined(slices.Sorted(maps.Keys(m.Card.Capabilities)), func(lane string) string { return fmt.Sprint(lane, " ", m.Card.Capabilities[lane]) })}
	}),
	record.KindRouting: columns("WORKSPACE MODE PINS", func(r record.Routing) []string {
		return []string{r.ID, r.Mode, joined(slices.Sorted(maps.Keys(r.Pins)), func(lane string) string { return lane + " " + r.Pins[lane] })}
	}),
	record.KindCall: columns("ID SINCE PRINCIPAL LANE OUTCOME MS ATTEMPTS MARK", func(c record.Call) []string {
		if c.End == nil {
			return []string{c.ID, minute(c.Since), c.Principal, c.Lane, string(c.State)}
		}
		return []string{c.ID, minute(c.Since), c.Principal, c.Lane, string(c.End.Outcome), fmt.Sprint(c.End.Latency), joined(c.End.Attempts, attemptText), c.Mark}
	}),
	record.KindBudget: columns("STATE HOLDER PERIOD LIMIT SPENT RESERVED", func(b record.Budget) []string { return append([]string{string(b.State)}, budgetRow(b)...) }),
	record.KindUsage: columns("MONTH PRINCIPAL MODEL ATTEMPTS FAILED IN OUT COST", func(u record.Usage) []string {
		month, _, _ := strings.Cut(u.ID, ":")
		return []string{month, u.Principal, u.Model, fmt.Sprint(u.Attempts), fmt.Sprint(u.Failures), fmt.Sprint(u.Input), fmt.Sprint(u.Output), u.Cost.String() + estimates(u.Estimates)}
	}),
	record.KindLesson: columns("ID STATE LANE MODEL ASKER QUESTION", func(l record.LessonView) []string {
		return []string{l.ID, string(l.State), l.Lane, l.Model, l.Principal, fmt.Sprintf("%.60s", strings.Join(strings.Fields(l.Question), " ")) + when(l.Erased, api.ErasedText)}
	}),
	record.KindSource: columns("ID STATE COLLECTION STANDING REVISION PASSAGES SOURCE", sourceRow),
	record.KindVoucher: columns("SOURCE/CALLER SIGNER REVISION EXPIRES", func(v record.Voucher) []string {
		return []string{v.ID, v.Signer, fmt.Sprint(v.Revision), minute(v.Expires)}
	}),
	record.KindSkill: columns("NAME STATUS OWNER DIGEST WHY", skillRow),
	record.KindChore: columns("JOB ASKER SINCE", func(c record.Chore) []string { return []string{c.ID, c.Principal, minute(c.Since)} }),
	record.KindMemory: columns("ID STATE AUTHOR SINCE ABOUT", func(m record.Memory) []string {
		return []string{m.ID, string(m.State), m.Author, minute(m.Since), phrases(m.About, when(m.Private, "private"))}
	}),
	record.KindConversation: columns("ID STATE TURNS CHANGED SAID", func(c record.ConversationView) []string {
		return []string{c.ID, string(c.State), fmt.Sprint(c.Count), minute(c.Since), joined(c.Said, func(t record.Turn) string { return gist(t.Text, 60) })}
	}),
	record.KindShelf:       columns("WORKSPACE CANDIDATE PROMOTED", func(s record.Shelf) []string { return []string{s.ID, fmt.Sprint(s.Candidate), fmt.Sprint(s.Promoted)} }),
	record.KindDefinition:  columns("DEFINITION STATE READY PLANNING FLOW SUMMARY", definitionRow),
	record.KindRecording:   columns("ID STATE TICKET PERSON AGENT APPLICATIONS STARTED SEEN ANALYSIS", recordingRow),
	record.KindReservation: columns("TICKET RECORDING", func(r record.Reservation) []string { return []string{r.ID, r.Recording} }),
	record.KindAdapter: columns("BUILD APPLICATION ATTESTATION", func(a record.Adapter) []string {
		return []string{brief(a.ID), a.Application, a.Attestation.Short()}
	}),
	record.KindSandbox: columns("NAME STATE AGENT PERSON FENCE EXPIRES RUN", func(s record.Sandbox) []string {
		return []string{s.ID, string(s.State), s.Agent, s.Requester, when(s.Fence > 0, fmt.Sprint(s.Fence)), minute(s.Expires), s.Run}
	}),
	record.KindPlan:  columns(planHead, planRow),
	record.KindHabit: columns("ID CHOSEN TIMES PLAN", func(h record.Habit) []string { return []string{h.ID, h.Chosen, fmt.Sprint(h.Times), h.Plan} }),
	record.KindAdvice: columns("ID STATE ROLE MODEL ASKER CALLS ENVELOPE", func(c record.Consultation) []string {
		return []string{c.ID, string(c.State), c.Role, c.Model, c.Principal, fmt.Sprint(len(c.Calls)), c.Envelope.Short()}
	}),
	record.KindSpecialist: columns("ROLE/MODEL STATE PASSED SINCE", func(s record.Specialist) []string {
		return []string{s.ID, string(s.State), fmt.Sprintf("%d of %d", s.Passed, s.Cases), minute(s.Since)}
	}),
	record.KindProcess: columns("ID STATE PRINCIPAL REPOSITORY SINCE CHAIN", func(p record.Process) []string {
		return []string{p.ID, string(p.State), p.Principal, p.Checkout.Repository, minute(p.Since), fmt.Sprint(len(p.Chain), " of 3")}
	}),
	record.KindPacket: columns("ID PRINCIPAL REPOSITORY PROFILE CHECKOUT RESULTS", func(p record.Packet) []string {
		return []string{p.ID, p.Principal, p.Checkout.Repository, p.Profile, p.Checkout.State.Short(), strings.Join(slices.Sorted(maps.Keys(p.Checks)), ", ")}
	}),
	record.KindCommand: columns("PRINCIPAL COMMAND STATE REPOSITORY DOES SINCE", func(c record.Command) []string {
		_, digest, _ := strings.Cut(c.ID, "/")
		return []string{c.Principal, api.Digest(digest).Short(), string(c.State), c.Checkout.Repository, strings.Join(c.Classes, ", "), minute(c.Since)}
	}),
	record.KindWatch: columns("PRINCIPAL STATE REPOSITORY SINCE ASSESSOR ASSESSMENTS STEP", func(w record.Watch) []string {
		return []string{w.ID, string(w.State), w.Repository, minute(w.Since), w.Consent.Model, strconv.Itoa(w.Assessments), w.Step}
	}),
	record.KindWorkspace: columns("NAME BUNDLE", func(w record.Workspace) []string { return []string{w.ID, brief(string(w.Bundle))} }),
}

func signerText(e record.Evidence) string {
	return cmp.Or(e.SAN, brief(e.Signer)) + when(e.Passkey, " (passkey)")
}

func targets(op record.Operation) string {
	return joined(op.Targets, func(t record.Target) string { return string(t.Path) })
}

func presence(a record.AgentView) string {
	switch {
	case a.State != record.Active:
		return string(a.State)
	case a.Stop != nil:
		return string(record.Stopped)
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
