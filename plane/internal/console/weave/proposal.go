package weave

import (
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// A proposal is what rules make of a message as a goal. It has a plan, or why there is none, or neither if none was sought.
type proposal struct {
	goal string
	plan *record.PlanView
	why  string
}

// propose logs nothing, and asks no model. A message that cannot be planned is still a question, so no error fails the page.
func propose(v *web.Visit, message string) proposal {
	p := proposal{goal: message}
	if message == "" || len(message) > api.MaxGoalBytes || !v.May(api.MakePlan{}, "") {
		return p
	}
	var plan record.PlanView
	switch err := v.TryPlan(v.Ctx, api.MakePlan{Goal: message}, &plan); {
	case err != nil:
		p.why = err.Error()
	case found(plan):
		p.plan = &plan
	case len(plan.Missing) > 0:
		p.why = plan.Missing[0].Why
	}
	return p
}

// found reports whether the message was a ticket, or rules found a family or a step for it.
func found(p record.PlanView) bool {
	return p.Ticket != "" || slices.ContainsFunc(p.Choices, func(c record.PlanChoice) bool { return c.Chosen != "" || c.Step == "" && len(c.Options) > 0 })
}
