package user

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// MakePlan asks for a plan, and returns it if that is allowed.
func (u *User) MakePlan(ctx context.Context, r api.MakePlan) (plan record.PlanView, d api.Decision, err error) {
	if d, err = u.Ask(ctx, r); err == nil && d.Verdict == api.Allow {
		err = u.Get(ctx, record.KindPlan, d.ID, &plan)
	}
	return plan, d, err
}

// Replan is [User.MakePlan] for a plan whose run has failed, in the World State as it is now.
func (u *User) Replan(ctx context.Context, r api.MakePlan) (record.PlanView, api.Decision, error) {
	outcome, err := u.PlanOutcome(ctx, r.Follows)
	if r.Outcome = &outcome; err != nil {
		return record.PlanView{}, api.Decision{}, err
	}
	return u.MakePlan(ctx, r)
}

// An Acceptance is one plan on its way through the usual gates.
type Acceptance struct {
	Plan  record.PlanView
	Agent string
	// Rehearsal is a dry run of the plan that has succeeded, if there is one.
	Rehearsal string
}

func (a Acceptance) start() api.StartRun {
	p := a.Plan
	return api.StartRun{Graph: p.Graph.Name, Commission: p.Commission, Ticket: p.Ticket, Agent: a.Agent, Inputs: map[string]api.JSON{}, Planned: api.Planned{Plan: p.ID}}
}

// Stopped says why nobody can accept a plan, if that is plain without asking.
func Stopped(p record.PlanView) error {
	switch {
	case p.Erased:
		return api.Problemf(http.StatusGone, "plan %s was erased", p.ID)
	case p.State == record.Superseded:
		return api.Problemf(http.StatusForbidden, "plan %s has taken the place of %s; see `fabric plan show %[1]s`", p.Successor, p.ID)
	case p.State == record.Accepted:
		return api.Problemf(http.StatusForbidden, "plan %s was accepted already; see `fabric get run %s`", p.ID, p.Run)
	case len(p.Missing) > 0:
		return api.Problemf(http.StatusForbidden, "plan %s lacks %s; see `fabric plan show %[1]s`", p.ID, wording.Joined(p.Missing, func(l record.Lack) string { return l.Name }))
	case p.Graph == nil || p.Confidence.Score == 0:
		return api.Problemf(http.StatusForbidden, "a check stops plan %s; see `fabric plan show %[1]s`", p.ID)
	}
	return nil
}

// Rehearse takes the steps before a plan's acceptance: it registers the graph, as a candidate, and starts a dry run, if
// the graph or the plan's course needs one. It returns their decisions, and the id of that run.
func (u *User) Rehearse(ctx context.Context, a Acceptance) (decisions []api.Decision, run string, err error) {
	if err := Stopped(a.Plan); err != nil {
		return nil, "", err
	}
	g, err := Exactly[record.Graph](ctx, u, a.Plan.Graph.Name)
	if err != nil {
		return nil, "", err
	}
	if g.Digest != a.Plan.Graph.Digest && a.Plan.GraphFile != "" {
		d, err := u.Ask(ctx, api.RegisterGraph{File: "plan " + a.Plan.ID, Source: a.Plan.GraphFile})
		if decisions, g.State = append(decisions, d), record.Candidate; err != nil || d.Verdict != api.Allow {
			return decisions, "", err
		}
	}
	// The policy in force may be stricter than the one under which it was made.
	var trial record.RunTrial
	if err := u.TryRun(ctx, a.start(), &trial); err != nil {
		return decisions, "", err
	}
	if g.State != record.Candidate && !slices.ContainsFunc(trial.Unmet, func(l api.Line) bool { return l.ID == "rehearsed" }) {
		return decisions, "", nil
	}
	dry := a.start()
	dry.DryRun = true
	d, err := u.Ask(ctx, dry)
	return append(decisions, d), wording.When(d.Verdict == api.Allow, d.ID), err
}

// Accept qualifies a plan's graph on its rehearsal, if it is a candidate, and asks for the run. The last decision is the one that counts.
func (u *User) Accept(ctx context.Context, a Acceptance) (decisions []api.Decision, err error) {
	g, err := Exactly[record.Graph](ctx, u, a.Plan.Graph.Name)
	if err != nil {
		return nil, err
	}
	if g.State == record.Candidate {
		d, err := u.Ask(ctx, api.CheckGraph{Graph: g.ID, Run: a.Rehearsal})
		if decisions = append(decisions, d); err != nil || d.Verdict != api.Allow {
			return decisions, err
		}
	}
	start := a.start()
	start.Rehearsal = a.Rehearsal
	var action api.Action = start
	if replaced := a.Plan.Replaces; replaced != nil && replaced.Continues {
		action = api.ResumeRun{Run: replaced.Run, Planned: start.Planned}
	}
	d, err := u.Ask(ctx, action)
	return append(decisions, d), err
}

// Provenance says where a value came from.
func Provenance(b record.Binding) string {
	return cmp.Or(map[string]string{
		record.FromPerson:     "given by " + b.By,
		record.FromGoal:       "in the goal, by " + b.By,
		record.FromField:      "from the ticket's field " + b.By,
		record.FromSource:     fmt.Sprintf("from the authoritative %s, at revision %d", b.By, b.Revision),
		record.FromCommission: "from the commission " + b.By,
		record.FromDefault:    "the default of " + b.By,
		record.FromModel:      "from the model " + b.By,
		record.FromAssistant:  "from the assistant " + b.By,
	}[b.From], "from "+b.By)
}

// Course says what accepting a plan takes.
func Course(course string) string {
	return map[string]string{
		record.Proceed:  "it goes straight to the usual gates",
		record.Verify:   "a dry run comes first",
		record.Escalate: "a dry run and an approval come first",
		record.Halt:     "it cannot be accepted",
	}[course]
}

// History says what that part of a confidence rests on.
func History(c record.Confidence) string {
	if c.Weakest == "" {
		return "nothing in it writes"
	}
	return fmt.Sprintf("%s is its weakest, with %s", c.Weakest, wording.Count(c.Attempts, "attempt"))
}

// Advised says what came of asking a specialist, or why none was asked.
func Advised(c record.Consulted) string {
	switch {
	case c.Outcome == record.ByRules:
		return strings.TrimSuffix("no model was asked: "+c.Why, ": ")
	case c.Why == "":
		return fmt.Sprintf("%s advised on %s, in %s", c.Model, c.Role, wording.Count(c.Calls, "call"))
	default:
		return fmt.Sprintf("the advice of %s is %s after %s, since %s; this is what rules give", c.Model, c.Outcome, wording.Count(c.Calls, "call"), c.Why)
	}
}

// ArtReviews returns what specialists have said of a visual review, of these very sheets.
func (u *User) ArtReviews(ctx context.Context, request string, sheets []ContactSheet) ([]record.ConsultationView, error) {
	page, err := api.ListPage[record.ConsultationView](ctx, u.Client, record.KindAdvice, api.Listing{Prefix: request + "/", Newest: true})
	return slices.DeleteFunc(page.Items, func(view record.ConsultationView) bool {
		return view.Remarks == nil || !slices.EqualFunc(view.Remarks.Envelope.Pictures, sheets, func(p record.Pictured, s ContactSheet) bool { return p.Digest == s.Digest })
	}), err
}
