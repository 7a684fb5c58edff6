package planner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// maxClauses is more steps than anyone asks for in a sentence.
	maxClauses = 16
	// maxOptions is as many as a small model can compare.
	maxOptions = 12
)

// A slot is a step whose capability is to be chosen.
type slot struct {
	record.PlanChoice
	// clause is the goal's or the summary's words for it, and spelt the description's.
	clause, spelt reading.Clause
	// offered is set if it would widen the plan on the description's word alone.
	offered bool
	// wished is the capability that the caller names for it.
	wished string
	// matched is set if each of its options does what is asked, and is not just on a shortlist.
	matched bool
	// manual is set if it is an approval or a notification, in a draft of a definition.
	manual bool
	// doubt is why the choice of rules is not sure, and gap what the Toolsmith said if there is none.
	doubt string
	gap   record.Lack
	need  *api.Need
}

func (d *draft) within(effect api.Effect) bool {
	return slices.Index(api.Effects, effect) <= slices.Index(api.Effects, cmp.Or(d.made.Terms.Ceiling, d.settings.Effect))
}

// compose makes a step of each clause of the goal, or of each step of a skill.
func (d *draft) compose(ctx context.Context) error {
	if d.family != nil {
		for _, pin := range d.family.steps {
			s := &slot{clause: reading.Whole(d.made.Goal)}
			s.Step, s.Chosen = d.stepName(pin.Name), pin.Name
			d.slots = append(d.slots, s)
		}
	} else if err := d.match(ctx); err != nil {
		return err
	}
	return d.chain(ctx)
}

// match chooses a capability for each clause, or lists the gap.
func (d *draft) match(ctx context.Context) error {
	var clauses []reading.Clause
	for _, c := range reading.Clauses(d.made.Goal) {
		if last := len(clauses) - 1; last >= 0 && c.Continues() && !clauses[last].Works() {
			clauses[last] = slices.Concat(clauses[last], c)
		} else {
			clauses = append(clauses, c)
		}
	}
	if len(clauses) > maxClauses {
		return api.Invalidf("the goal asks for over %d things; write them as a definition, or plan them in parts", maxClauses)
	} else if clauses == nil {
		clauses = []reading.Clause{nil}
	}
	usable, err := d.usable(ctx)
	if err != nil {
		return err
	}
	subject := ""
	for _, c := range clauses {
		s, err := d.step(ctx, c, subject, usable)
		if err != nil {
			return err
		}
		d.slots, subject = append(d.slots, s), c.Subject(subject)
	}
	if !d.made.Terms.Typed {
		if err := d.describe(ctx, usable); err != nil {
			return err
		}
	}
	if err := d.assign(); err != nil {
		return err
	}
	var allowed []string
	for _, c := range usable {
		allowed = append(allowed, c.ID)
	}
	for _, s := range d.slots {
		if s.manual {
			continue
		}
		if err := d.settle(ctx, s, allowed); err != nil {
			return err
		}
		if s.Chosen == "" {
			s.gap.Name, s.gap.Kind, s.gap.Summary, s.gap.Options = s.Step, record.LackCapability, cmp.Or(s.clause.String(), s.spelt.String()), s.Options
			d.lack(s.gap)
		}
	}
	return nil
}

// step returns a clause's slot, with the choice of rules if they have one.
func (d *draft) step(ctx context.Context, c reading.Clause, subject string, usable []record.Capability) (s *slot, err error) {
	s = &slot{clause: c, PlanChoice: record.PlanChoice{Step: d.stepName(c.Verb()), Says: c.Wordings(subject)[0].Words, By: record.FromRules}}
	if s.manual = d.drafting && (asking.MatchString(c.String()) || telling.MatchString(c.String())); s.manual {
		s.Step = d.stepName(map[bool]string{true: "approve", false: "notify"}[asking.MatchString(c.String())])
	} else if err = d.seek(ctx, s, subject, usable); c.Verb() == "" && s.Chosen != "" {
		s.Step = d.stepName(s.Chosen)
	}
	return s, err
}

// usable returns the capabilities at work that the caller may see, and that are within the ceiling.
func (d *draft) usable(ctx context.Context) (all []record.Capability, err error) {
	for c, err := range transition.All[record.Capability](ctx, d.Workspace, record.Pilot, record.Production) {
		if err != nil {
			return nil, err
		}
		if atWork(c) && d.within(c.Effect) && d.sees(record.KindCapability, c.ID, "") {
			all, d.summaries[c.ID] = append(all, c), c.Summary
		}
	}
	return all, nil
}

// stepName returns a word, or the end of a capability's name, as a name that no other step has, and that the graph language does not keep for itself.
func (d *draft) stepName(word string) string {
	word = strings.ReplaceAll(cmp.Or(reading.Label(word[strings.LastIndexByte(word, '.')+1:]), "step"), " ", "_")
	if word = word[:min(len(word), 12)]; slices.Contains([]string{"inputs", "item", "loop", "run", familyQuestion}, word) || word[0] < 'a' || word[0] > 'z' {
		word = "step"
	}
	for n, name := 2, word; ; n, name = n+1, fmt.Sprint(word, "_", n) {
		if !slices.ContainsFunc(d.slots, func(s *slot) bool { return s.Step == name }) {
			return name
		}
	}
}

// seek asks the Toolsmith for each wording of a clause in turn.
func (d *draft) seek(ctx context.Context, s *slot, subject string, usable []record.Capability) error {
	s.gap.Why = "it says nothing to do"
	if i := slices.IndexFunc(usable, func(c record.Capability) bool { return s.clause.Has(c.ID) }); i >= 0 {
		return d.rank(ctx, s, []record.Hit{{Name: usable[i].ID, Why: []string{"the words name it"}}})
	}
	var near []record.Hit
	for i, wording := range s.clause.Wordings(subject) {
		need := api.Need{Words: wording.Words}
		if _, err := match.Parse(need); err != nil {
			continue
		}
		found, err := d.Smith.Find(ctx, need, d.reader.May)
		if err != nil {
			return err
		}
		matches := slices.DeleteFunc(found.Matches, func(hit record.Hit) bool { return hit.Kind != record.KindCapability })
		if near = append(near, found.Near...); len(matches) > 0 {
			s.need, s.doubt = nil, when(wording.Loose, "only some of its words were matched")
			return d.rank(ctx, s, matches)
		}
		if i == 0 {
			s.gap = record.Lack{Why: "no capability does that", Next: []string{"fabric capability find " + reading.Label(need.Words)}}
			if found.State != "" {
				s.gap.Acquisition = found.Acquisition
			} else if found.Fit == record.FitGap {
				s.need = &need
			}
		}
	}
	s.Options = d.shortlist(s.Says, near, usable)
	return nil
}

// rank takes the best match that is at work: by its score, and then by its results.
func (d *draft) rank(ctx context.Context, s *slot, matches []record.Hit) error {
	s.gap = record.Lack{Why: fmt.Sprintf("%s does that, and is not in pilot or production", matches[0].Name), Next: matches[0].Next}
	var best record.Hit
	var bestRate float64
	for _, hit := range matches {
		c, rate, err := d.working(ctx, hit.Name)
		switch {
		case err != nil:
			return err
		case c.Version == 0:
			continue
		case !d.within(c.Effect):
			s.gap = record.Lack{Why: fmt.Sprintf("%s does that, and its effect is %s; a person may allow it with --effect %[2]s", c.ID, c.Effect)}
			continue
		case s.Options == nil || hit.Score > best.Score:
			best, bestRate, s.Because = hit, rate, strings.Join(hit.Why, "; ")
		case hit.Score == best.Score && rate > bestRate:
			best, bestRate, s.Because = hit, rate, "it matches as well as "+best.Name+", and has succeeded more often"
		case hit.Score == best.Score && rate == bestRate:
			s.doubt = hit.Name + " matches as well"
		}
		s.Options = append(s.Options, hit.Name)
	}
	s.Chosen, s.matched = best.Name, true
	return nil
}

// shortlist returns what a specialist may choose from for words that rules cannot match: what just missed, and then what is of
// a risk that policy lists, by the words in common. For words that only ask to look, it has only reads.
func (d *draft) shortlist(words string, near []record.Hit, usable []record.Capability) (names []string) {
	need, err := match.Parse(api.Need{Words: words})
	if err != nil {
		return nil
	}
	query, likeness := terms.Parse(words), map[string]int{}
	for _, c := range usable {
		missed := slices.ContainsFunc(near, func(hit record.Hit) bool { return hit.Name == c.ID })
		if (missed || slices.Contains(d.settings.Shortlist, c.Risk)) && (c.Effect == api.EffectRead || !need.OnlyReads()) {
			if names, likeness[c.ID] = append(names, c.ID), len(query.Found(c.ID+" "+c.Summary)); missed {
				likeness[c.ID] += len(query.Words)
			}
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(likeness[b]-likeness[a], len(a)-len(b), cmp.Compare(a, b)) })
	return names[:min(len(names), maxOptions)]
}

func (d *draft) hasGaps() bool {
	return slices.ContainsFunc(d.slots, func(s *slot) bool { return s.Chosen == "" && s.need != nil })
}

// acquire sends each gap to the Toolsmith, in the caller's name. One that its gate refuses is still listed.
func (d *draft) acquire(ctx context.Context) error {
	for _, s := range d.slots {
		i := slices.IndexFunc(d.made.Missing, func(l record.Lack) bool { return l.Kind == record.LackCapability && l.Name == s.Step })
		if i < 0 || s.need == nil || !d.Workspace.MayAsk(ctx, d.reader.Call, api.OpenAcquisition{}) {
			continue
		}
		result, err := d.Workspace.Do(ctx, d.reader.Call, api.OpenAcquisition{Need: *s.need})
		if err != nil {
			return err
		}
		opened, _ := transition.Written[record.Acquisition](result.Entry)
		d.made.Missing[i].Acquisition = opened.ID
	}
	return nil
}
