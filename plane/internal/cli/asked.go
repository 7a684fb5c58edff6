package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// sayAsked prints all that an approval would cover.
func (a *app) sayAsked(ctx context.Context, u *user.User, held user.Held) error {
	if err := a.sayAction(ctx, u, held); err != nil {
		return err
	}
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(held.Subjects)) {
		rows = append(rows, []string{"  " + name, brief(held.Subjects[name])})
	}
	a.table(rows...)
	return nil
}

func (a *app) sayAction(ctx context.Context, u *user.User, held user.Held) error {
	if submit, ok := user.Asks[api.Submit](held); ok {
		return a.saySubmit(ctx, u, held, submit)
	}
	a.say("  %s", held.Action)
	if r, ok := user.Asks[api.PromoteCapability](held); ok {
		return a.sayPromotion(ctx, u, held, r.Name)
	}
	if r, ok := user.Asks[api.InheritCapability](held); ok {
		a.sayChanges(r)
		return nil
	}
	if r, ok := user.Asks[api.PublishGraph](held); ok {
		return a.sayGraphOf(ctx, u, held, r.Graph)
	}
	if r, ok := user.Asks[api.ResumeGraph](held); ok {
		return a.sayGraphOf(ctx, u, held, r.Graph)
	}
	if r, ok := user.Asks[api.CreateCommission](held); ok {
		a.say("  commission %s may run unattended:", r.Commission.Name)
		a.sayScope(r.Commission)
		return a.sayGraphOf(ctx, u, held, r.Commission.Graph)
	}
	if r, ok := user.Asks[api.ResumeCommission](held); ok {
		c, err := user.Named[record.CommissionView](ctx, u, r.Name)
		if err != nil {
			return err
		}
		charter, err := user.Sealed[record.Charter](ctx, u, api.Digest(cmp.Or(held.Subjects[r.Name], string(c.Seal))))
		if err == nil {
			a.sayCauses(c.Standing)
			a.sayScope(charter.Commission)
		}
		return err
	}
	if r, ok := user.Asks[api.ResumeCapability](held); ok {
		c, err := user.Named[record.Capability](ctx, u, r.Name)
		a.sayCauses(c.Standing)
		return err
	}
	if r, ok := user.Asks[api.AdvanceRun](held); ok {
		a.say("  node %s of run %s asks: %s", r.Node, r.Run, r.Asks)
		return a.sayRunOf(ctx, u, held, r.Run)
	}
	if r, ok := user.Asks[api.ResumeRun](held); ok {
		return a.sayRunOf(ctx, u, held, r.Run)
	}
	if string(held.Asked.Body) != "{}" {
		a.sayYAML("  ", held.Asked.Body)
	}
	return nil
}

func (a *app) saySubmit(ctx context.Context, u *user.User, held user.Held, submit api.Submit) error {
	if s := submit.Step; s != nil {
		a.say("  step %s of run %s:", user.Place(record.Progress{Node: s.Node, Item: s.Item, Rollback: s.Rollback}), s.Run)
		if err := a.sayRunOf(ctx, u, held, s.Run); err != nil {
			return err
		}
	}
	for _, call := range submit.Calls {
		a.say("  %s %s", call.Capability, call.Arguments)
	}
	if submit.Ticket != held.Subjects["ticket"] { // a bundle need not make it a subject
		a.say("  ticket %s", submit.Ticket)
	}
	return nil
}

// sayPromotion prints the scorecard unless the results have moved on. Its main figures are among the subjects too.
func (a *app) sayPromotion(ctx context.Context, u *user.User, held user.Held, name string) error {
	r, err := u.Ready(ctx, record.KindCapability, name)
	if card, ok := user.Score(r.Output); ok && card.Report == held.Subjects["report"] {
		a.sayScorecard(card)
	} else if err == nil && held.State == record.Held {
		a.say("  Its results have changed since this was asked for. See them with: fabric why %s", name)
	}
	return err
}

func (a *app) sayGraphOf(ctx context.Context, u *user.User, held user.Held, id string) error {
	g, err := u.Graph(ctx, id)
	if err != nil {
		return err
	}
	if signed, ok := held.Subjects[id]; ok && signed != string(g.Digest) {
		return fmt.Errorf("request %s is for another graph than the plane shows as %s; do not approve it, and tell an auditor", held.ID, id)
	}
	a.sayCauses(g.Standing)
	a.sayGraph(g)
	return nil
}

func (a *app) sayRunOf(ctx context.Context, u *user.User, held user.Held, id string) error {
	run, err := user.Named[record.RunView](ctx, u, id)
	if signed := held.Subjects["inputs"]; err == nil && signed != "" {
		run.Given, err = user.Sealed[record.Inputs](ctx, u, api.Digest(signed))
	}
	if err == nil {
		a.sayInputs(run)
	}
	return err
}

func (a *app) sayCauses(s record.Standing) {
	if len(s.Causes) > 0 {
		a.say("  it is suspended because %s", user.Because(s.Causes))
	}
}
