package planner

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Clauses with these words are for people, and need no handler.
var (
	asking  = regexp.MustCompile(`(?i)\b(approv|sign[- ]?off|signs? (it|them) off|(have|get|ask|for)\b.*\breview)`)
	telling = regexp.MustCompile(`(?i)^(notify|tell|announce|let\b.*\bknow)\b`)
)

// Draft writes the file of a definition, with a stage for each clause of a goal. It adds nothing, and opens no acquisition.
func (p *Planner) Draft(ctx context.Context, call transition.Call, r api.DraftDefinition) (drafted record.Drafted, err error) {
	if strings.TrimSpace(r.Goal) == "" || len(r.Goal) > api.MaxGoalBytes {
		return drafted, api.Invalidf("say what it does in up to %d bytes, as in: resize a picture, get approval, then copy it", api.MaxGoalBytes)
	}
	d, err := p.newDraft(ctx, call, api.MakePlan{Bounds: r.Bounds})
	if err != nil {
		return drafted, err
	}
	d.made.Goal, d.made.Terms, d.drafting = r.Goal, record.PlanTerms{Typed: true, Author: call.Principal, Ceiling: api.EffectExternal, Bounds: r.Bounds}, true
	if err := d.match(ctx); err != nil {
		return drafted, err
	}
	questions, _ := d.open()
	ref, err := d.Specialists.Refer(ctx, specialist.Request{Call: call, Role: api.RoleDrafting, Bounds: r.Bounds, Rules: api.Ruling{Open: len(questions), Declined: r.NoModel}})
	if err == nil && ref.Made() {
		err = d.retrieve(ctx, false)
	}
	if err != nil {
		return drafted, err
	}
	b := d.hits
	b.World, b.Task, b.Questions = d.state.World(), r.Goal, questions
	advice, err := d.Specialists.Consult(ctx, ref, b)
	if err != nil {
		return drafted, err
	}
	d.made.Consulted, d.advice, d.pass, d.made.Choices, d.made.Missing = advice.Consulted, advice.Answer, pass{}, nil, nil
	if err := d.match(ctx); err != nil {
		return drafted, err
	}
	drafted = record.Drafted{Choices: d.made.Choices, Missing: d.made.Missing, Consulted: advice.Consulted}
	def, err := d.outline(ctx, r.Name)
	if err != nil {
		return drafted, err
	}
	file, err := api.MarshalFile(def)
	drafted.File = string(file)
	return drafted, err
}

// outline returns the stages. A value that the goal gives is its input's default.
func (d *draft) outline(ctx context.Context, name string) (api.Definition, error) {
	links, err := d.links(ctx)
	if d.made.Values = map[string]record.Binding{}; err == nil && links != nil {
		d.label(links)
		d.readGoal(links)
		err = d.bindAll(ctx, links)
	}
	def := d.define(name, links)
	handled := def.Stages
	def.Summary, def.Stages = strings.Join(strings.Fields(fmt.Sprintf("%.500s", d.made.Goal)), " "), nil
	for _, s := range d.slots {
		stage := api.Stage{Name: s.Step, Summary: fmt.Sprintf("%.490s", s.clause)}
		switch i := slices.IndexFunc(handled, func(h api.Stage) bool { return h.Name == s.Step }); {
		case i >= 0:
			stage.Handler = handled[i].Handler
		case asking.MatchString(stage.Summary):
			stage.Approval = "Is the work so far right?"
		case telling.MatchString(stage.Summary):
			stage.Notify, stage.Summary = stage.Summary, ""
		}
		def.Stages = append(def.Stages, stage)
	}
	for name, p := range def.Inputs {
		p.Summary, p.Default = fmt.Sprintf("%.500s", d.input(name).Summary), d.made.Values[name].Value
		def.Inputs[name] = p
	}
	return def, err
}
