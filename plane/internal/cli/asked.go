package cli

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// sayAsked prints all that an approval would cover.
func (a *app) sayAsked(ctx context.Context, u *user.User, held user.Held) error {
	if held.Erased {
		a.say("  %s, whose content was erased", held.Action)
	} else if err := a.sayAction(ctx, u, held); api.StatusOf(err) == http.StatusGone && held.State != record.Held {
		a.say("  %v", err)
	} else if err != nil {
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
	c, err := u.Cover(ctx, held)
	if submit, ok := user.Asks[api.Submit](held); ok && err == nil {
		a.saySubmit(held, submit, c)
		return nil
	}
	if a.say("  %s", held.Action); err != nil {
		return err
	}
	if _, ok := user.Asks[api.ActivatePolicy](held); ok {
		_, err := a.sayActivation(ctx, u, held)
		return err
	}
	if held.Plan() == "" {
		a.sayBody(held, c)
		a.sayCover(c)
		return nil
	}
	plan, err := u.PlanOf(ctx, held)
	if a.sayCover(c); err == nil {
		start, _ := user.Asks[api.StartRun](held)
		a.fields([]string{"goal", plan.Goal}, []string{"ticket", plan.Ticket}, []string{"commission", plan.Commission}, []string{"agent", start.Agent}, []string{"dry run", start.Rehearsal})
		a.sayPlanSteps(plan)
		a.sayValues(plan)
		a.sayConfidence(plan)
	}
	return err
}

// sayBody prints the request's own text, unless it only names what its cover shows.
func (a *app) sayBody(held user.Held, c user.Cover) {
	if r, ok := user.Asks[api.AddPasskey](held); ok {
		a.sayPasskey(held, r, c.Passkey)
	} else if r, ok := user.Asks[api.LinkAccount](held); ok {
		a.sayAccount(r)
	} else if r, ok := user.Asks[api.EraseContent](held); ok {
		a.sayErasure(r, c)
	} else if r, ok := user.Asks[api.AddCapability](held); ok {
		a.sayYAML("  ", api.JSON(r.Canonical))
	} else if r, ok := user.Asks[api.InheritCapability](held); ok {
		a.sayChanges(r)
	} else if r, ok := user.Asks[api.CreateCommission](held); ok {
		a.say("  commission %s may run unattended:", r.Commission.Name)
	} else if r, ok := user.Asks[api.AdvanceRun](held); ok {
		a.say("  node %s of run %s asks: %s", r.Node, r.Run, r.Asks)
	} else if r, ok := user.Asks[api.Recommission](held); ok {
		a.fields(user.Succession(r)...)
	} else if sentence := held.Coding(); sentence != "" {
		a.say("  %s", sentence)
		a.quote(held.Shown)
	} else if !c.Whole && string(held.Asked.Body) != "{}" {
		a.sayYAML("  ", held.Asked.Body)
	}
}

func (a *app) saySubmit(held user.Held, submit api.Submit, c user.Cover) {
	if s := submit.Step; s != nil {
		a.say("  step %s of run %s:", c.Place, s.Run)
	}
	a.sayCover(c)
	for _, call := range submit.Calls {
		a.say("  %s %s", call.Capability, call.Arguments)
	}
	if submit.Assisted {
		a.say("  an assistant asked for this")
	}
	if submit.Ticket != held.Subjects["ticket"] { // a bundle need not make it a subject
		a.say("  ticket %s", submit.Ticket)
	}
}

func (a *app) sayCover(c user.Cover) {
	if len(c.Causes) > 0 {
		a.say("  it is suspended because %s", user.Because(c.Causes))
	}
	if c.Contract != nil {
		a.fields(user.ReallyRuns(*c.Contract)...)
	}
	if c.Scope != nil {
		a.sayScope(*c.Scope)
	}
	for _, change := range c.Changes {
		a.say("  %s", change)
	}
	if c.Procedure != nil {
		a.say("  %s", user.Revision(*c.Procedure))
	}
	if c.Graph != nil {
		a.sayGraph(*c.Graph)
	}
	if c.Run != nil {
		a.sayInputs(*c.Run)
	}
	for _, sheet := range c.Sheets {
		a.saySheet(sheet)
	}
	if c.Scorecard != nil {
		a.sayScorecard(*c.Scorecard)
	}
	if op := c.Settled; op != nil {
		for _, call := range op.Calls {
			a.say("  call: %s %s", call.Capability, call.Arguments)
		}
		a.fields(user.Whereabouts(op.Operation)...)
	}
	if stop := c.Stop; stop != nil {
		a.say("  it was stopped by %s at %s%s", stop.By, minute(stop.At), cmp.Or(reasonText(c.StopReason), ", who gave no reason"))
	}
}
