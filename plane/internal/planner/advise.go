package planner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// So many passages, excerpts of skills and memories are candidates.
const passages, excerpts, memories = 12, 6, 4

func (d *draft) role() string {
	switch {
	case d.request.Verify:
		return api.RoleVerification
	case d.replanning:
		return api.RoleRecovery
	default:
		return api.RoleReasoning
	}
}

// refer tells the Intelligence Gateway how far rules got. A person's answer is for rules alone.
func (d *draft) refer(ctx context.Context) (specialist.Referral, error) {
	b, r := d.brief(), specialist.Request{Call: d.reader.Call, Role: d.role(), Bounds: d.made.Terms.Bounds}
	r.Rules = api.Ruling{Open: len(b.Questions), Unbound: len(b.Wanted), Declined: d.made.Terms.NoModel && !d.request.Verify || d.former != nil && r.Role == api.RoleReasoning}
	if d.family != nil && d.family.defined != nil {
		def := d.family.defined.Definition
		r.Lane, r.Limit, r.Rules.Declined = def.Lanes[r.Role], def.Budgets.Allowance, r.Rules.Declined || def.Planning == api.Deterministic
	}
	ref, err := d.Specialists.Refer(ctx, r)
	if r.Rules.Declined && r.Role == api.RoleVerification {
		ref.Why = "its definition's planning is deterministic"
	}
	return ref, err
}

// consult retrieves what might help, has the specialist answer if there is one, and plans again with all of that.
func (d *draft) consult(ctx context.Context, ref specialist.Referral) error {
	lacking := slices.ContainsFunc(d.made.Missing, func(l record.Lack) bool { return l.Kind == record.LackValue })
	if ref.Made() || lacking {
		if err := d.retrieve(ctx, !ref.Made()); err != nil {
			return err
		}
	}
	advice, err := d.Specialists.Consult(ctx, ref, d.brief())
	if d.made.Consulted, d.made.Context, d.advice = advice.Consulted, advice.Envelope, advice.Answer; err != nil || !ref.Made() && !lacking {
		return err
	}
	return d.plan(ctx)
}

// retrieve searches by words alone unless a model is to be asked anyway.
func (d *draft) retrieve(ctx context.Context, lexical bool) error {
	words := []string{d.made.Goal}
	for _, lack := range d.made.Missing {
		words = append(words, strings.ReplaceAll(lack.Name, "_", " "))
	}
	var pins []record.Pin
	if d.family != nil {
		if words = append(words, d.family.name); d.family.defined != nil {
			pins = append([]record.Pin{}, d.family.defined.Skills...)
		}
	}
	text := strings.Join(words, " ")
	q, err := d.Knowledge.Query(ctx, d.reader, api.Search{Query: strings.ToValidUTF8(text[:min(len(text), api.MaxQueryBytes)], "") + ".", K: passages, Lexical: lexical})
	if err != nil {
		return err
	}
	evidence, evidenceErr := d.Knowledge.Search(ctx, d.reader, q, func(s record.Source) bool { return d.onBranch(s.Address) })
	var learnt record.Found
	var learntErr error
	if q.K = memories; !lexical { // only a model reads them
		learnt, learntErr = d.Memories.Search(ctx, d.reader, q, "")
	}
	// A private note is not to reach a plan, which others read.
	d.hits = specialist.Brief{Evidence: evidence.Hits, Mode: evidence.Mode, Memory: slices.DeleteFunc(learnt.Hits, func(hit record.Retrieved) bool {
		m, err := transition.Get[record.Memory](ctx, d.Workspace, hit.ID)
		return err != nil || m.Private
	})}
	if q.K = excerpts; pins == nil || len(pins) > 0 {
		var skills record.Found
		skills, err = d.Skills.Search(ctx, d.reader, q, pins)
		d.hits.Skills = skills.Hits
	}
	return cmp.Or(evidenceErr, learntErr, err)
}

// brief returns the plan as it stands, for a specialist or for the envelope.
func (d *draft) brief() specialist.Brief {
	b, made := d.hits, &d.made
	b.World, b.Task, b.Ticket = d.state.World(), made.Goal, d.ticket.description
	if made.Terms.Typed {
		b.Ticket = strings.TrimSpace(d.ticket.summary + "\n" + b.Ticket)
	}
	for _, step := range made.Steps {
		if step.Capability != "" {
			b.Steps = append(b.Steps, step.Name+" calls "+step.Capability)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(made.Values)) {
		if made.Values[name].From != record.FromDefault || d.request.Verify {
			b.Values = append(b.Values, fmt.Sprintf("%s = %.300s", name, made.Values[name].Value))
		}
	}
	if d.failed != nil {
		b.Results = d.failed.results()
	}
	switch d.role() {
	case api.RoleReasoning:
		b.Questions, b.Wanted = d.open()
	case api.RoleRecovery:
		if !d.failed.differs(d) {
			b.Questions, b.Wanted = d.suspects()
		}
	}
	return b
}

// open returns the choices that rules could not make beyond doubt, and the inputs for which they found nothing.
func (d *draft) open() (questions []specialist.Question, wanted []specialist.Wanted) {
	for _, lack := range d.made.Missing {
		switch lack.Kind {
		case record.LackChoice:
			q := specialist.Question{Name: familyQuestion, Says: d.made.Goal}
			for _, key := range lack.Options {
				q.Options = append(q.Options, specialist.Option{Name: key, Summary: d.find(key).summary})
			}
			questions = append(questions, q)
		case record.LackValue:
			// A model could do no more than suggest what rules have found in the ticket, and only a person can choose between two.
			if in := d.input(lack.Name); len(in.stated)+len(in.written) == 0 && !slices.ContainsFunc(in.hints, func(b record.Binding) bool { return b.From != record.FromPassage }) {
				wanted = append(wanted, specialist.Wanted{Name: in.Name, Input: in.Input})
			}
		}
	}
	for _, s := range d.slots {
		if s.By == record.FromRules && !s.offered && (s.Chosen == "" && len(s.Options) > 0 || s.doubt != "" && len(s.Options) > 1) {
			questions = append(questions, d.question(s))
		}
	}
	return questions, wanted
}

func (d *draft) question(s *slot) specialist.Question {
	q := specialist.Question{Name: s.Step, Says: s.Says}
	for _, name := range s.Options {
		q.Options = append(q.Options, specialist.Option{Name: name, Summary: when(d.failed != nil && name == s.Chosen, "It failed. ") + d.summaries[name]})
	}
	return q
}
