package planner

import (
	"context"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
)

// asks returns what the ticket's description asks for, unless a person has said what the work is.
func (d *draft) asks() []reading.Clause {
	if d.made.Terms.Typed || len(d.ticket.asks) > maxClauses {
		return nil
	}
	return d.ticket.asks
}

// describe lets the description spell out the steps that the summary asks for. If that asks for nothing, the description's first
// step is the work. Any other that it asks for waits for a person, so that no words in it can widen a plan.
func (d *draft) describe(ctx context.Context, usable []record.Capability) error {
	if !slices.ContainsFunc(d.slots, func(s *slot) bool {
		return s.clause.Orders() || s.Chosen != "" && (s.clause.Verb() != "" || s.clause.Has(s.Chosen))
	}) {
		for _, s := range d.slots { // a title is no need, and a noun in it no match
			s.Chosen, s.matched, s.need, s.gap = "", false, nil, record.Lack{Why: "the ticket does not say what to do in words that rules know"}
		}
		if d.asks() != nil {
			d.slots, d.title = nil, d.made.Goal
		}
	}
	summarised, subject := slices.Clone(d.slots), reading.Whole(d.made.Goal).Subject("")
	for n, c := range d.asks() {
		ask, err := d.step(ctx, c, subject, usable)
		if err != nil {
			return err
		}
		ask.clause, ask.spelt, subject = nil, c, c.Subject(subject)
		i := slices.IndexFunc(summarised, func(s *slot) bool {
			return s.spelt == nil && (s.matched && slices.Contains(s.Options, ask.Chosen) || s.clause.Verb() == c.Verb())
		})
		switch {
		case i >= 0:
			summarised[i].spellOut(ask)
		case n == 0 && len(summarised) == 1 && summarised[0].Chosen == "" && ask.Chosen != "":
			if d.declines(summarised[0]) {
				return nil
			}
			summarised[0].spellOut(ask)
			summarised[0].offered = true
		case ask.Chosen == "" && n == 0 && summarised != nil:
			return nil
		case d.slots != nil && d.declines(ask):
			d.heard = append(d.heard, d.asks()[n:]...)
			return nil
		default:
			ask.offered, d.slots = d.slots != nil, append(d.slots, ask)
		}
	}
	return nil
}

// spellOut takes the description's words for a step, and its match if that is the surer.
func (s *slot) spellOut(ask *slot) {
	if ask.Chosen != "" && (s.Chosen == "" || s.doubt != "") {
		s.Chosen, s.Because, s.Options, s.doubt, s.matched, s.need = ask.Chosen, ask.Because, ask.Options, ask.doubt, true, nil
	}
	s.spelt = ask.spelt
}

// declines reports whether the caller, now or in the plan before, has left out a step that the description offers.
func (d *draft) declines(s *slot) bool {
	choice := d.carried(s.PlanChoice)
	if slices.Contains(d.request.Use, s.Step+"="+specialist.None) {
		choice = record.PlanChoice{Step: s.Step, Says: s.Says, By: d.by(), Because: d.reader.Principal + " left it out, with any that come after it"}
	}
	if choice.By == "" || choice.Chosen != "" {
		return false
	}
	d.made.Choices = append(d.made.Choices, choice)
	return true
}

// mentioned returns the families that only the description names, if the ticket asks for nothing else. None is chosen for that.
func (d *draft) mentioned() (found []*family) {
	if d.made.Terms.Typed || d.asks() != nil || reading.Whole(d.made.Goal).Orders() {
		return nil
	}
	said := terms.Set(reading.Whole(d.ticket.prose).String())
	return slices.DeleteFunc(d.shown(), func(f *family) bool { return !f.namedIn(said, f.labels) })
}

// await lists a step that the description only offers, until a person has named it.
func (d *draft) await(s *slot) {
	if s.offered && s.By != record.FromPerson && s.Chosen != "" {
		d.lack(record.Lack{
			Name: s.Step, Kind: record.LackStep, Summary: s.Says, Options: []string{s.Chosen, specialist.None},
			Why: "only the description asks for it, and a person has yet to take it or leave it out",
		})
	}
}

// hearFamily takes the values in what the description first asks for, if the family does that.
func (d *draft) hearFamily(inputs []*input) {
	if asks := d.asks(); asks != nil && d.family.performs(asks[0]) {
		d.hear(asks[0], described, inputs, d.inputs)
	}
}

// unmet returns what the goal or the description demands that no step does.
func (d *draft) unmet() (problems []string) {
	text := d.ticket.prose
	if d.made.Terms.Typed {
		text = ""
	}
	if d.family != nil {
		text = d.made.Goal + "\n" + text
	}
	for _, c := range reading.Clauses(text) {
		c = c.Request()
		if !c.Demands() || d.wasHeard(c) || d.family != nil && d.family.performs(c) ||
			slices.ContainsFunc(d.slots, func(s *slot) bool { return s.clause.Verb() == c.Verb() && c.Subject("") == "" }) {
			continue
		}
		if problems = append(problems, fmt.Sprintf("it also asks to %.80s, which no step does", c)); len(problems) == maxClauses {
			break
		}
	}
	return problems
}

func (d *draft) wasHeard(c reading.Clause) bool {
	return slices.ContainsFunc(d.heard, func(order reading.Clause) bool { return order.Covers(c) })
}
