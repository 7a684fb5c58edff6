package planning

import (
	"context"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// The fields of a revision. Each is followed by the name of an input, or of a step.
const (
	fieldValue = "value."
	// fieldTake has the place of a suggestion in its list, so that what is confirmed is what the plan has.
	fieldTake = "take."
	fieldUse  = "use."
)

// revising is the handler of a form that makes the plan after one.
func revising(next func(*user.User, context.Context, api.MakePlan) (record.PlanView, api.Decision, error)) web.Handler {
	return func(v *web.Visit) error {
		var former record.PlanView
		if err := v.Get(v.Ctx, record.KindPlan, v.ID(), &former); err != nil {
			return err
		}
		if former.Erased {
			return user.Stopped(former)
		}
		r, err := revision(former, v.Value)
		if err != nil {
			return err
		}
		return lead(v, "This plan takes the place of the one before. Nothing has run.")(next(v.User, v.Ctx, r))
	}
}

// revision reads a form by the plan that it was drawn for. A field that is left empty changes nothing.
func revision(p record.PlanView, field func(name string) string) (api.MakePlan, error) {
	r := api.MakePlan{Follows: p.ID, Answers: map[string]string{}, Effect: api.Effect(field("effect")), Overwrite: field("overwrite") != ""}
	answer := func(input string) {
		if text := field(fieldValue + input); text != "" {
			r.Answers[input] = text
		}
	}
	for input := range p.Values {
		answer(input)
	}
	for _, lack := range p.Missing {
		if lack.Kind != record.LackValue {
			continue
		}
		answer(lack.Name)
		switch i, err := strconv.Atoi(field(fieldTake + lack.Name)); {
		case err != nil || i < 0 || i >= len(lack.Suggestions):
		case r.Answers[lack.Name] != "":
			return r, api.Invalidf("you both gave %s and confirmed a suggestion for it; keep one", lack.Name)
		case len(lack.Suggestions) == 1:
			r.Confirm = append(r.Confirm, lack.Name)
		default:
			r.Answers[lack.Name] = ui.Spelt(lack.Suggestions[i].Value)
		}
	}
	for _, choice := range p.Choices {
		if option := field(fieldUse + choice.Step); option != "" {
			r.Use = append(r.Use, wording.When(choice.Step != "", choice.Step+"=")+option)
		}
	}
	return r, nil
}

// stepOf returns the step of the choice that is lacking. That of the family has none.
func stepOf(lack record.Lack) string {
	return wording.When(lack.Kind != record.LackChoice, lack.Name)
}

func verify(v *web.Visit) error {
	plan, d, err := v.MakePlan(v.Ctx, api.MakePlan{Follows: v.ID(), Verify: true})
	if err != nil || d.Verdict != api.Allow || plan.Erased {
		return lead(v, "")(plan, d, err)
	}
	flash := ui.Flash{Tone: ui.Good, Text: ui.Sentence("this plan takes the place of the one before, and " + user.Advised(plan.Consulted))}
	if len(plan.Consulted.Concerns) > 0 {
		flash.Tone = ui.Warning
	}
	return v.Done(v.Path("plans", plan.ID), flash)
}
