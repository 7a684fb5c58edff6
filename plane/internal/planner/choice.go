package planner

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// familyQuestion names the choice that is of no step.
const familyQuestion = "family"

// carried returns what the plan before had for the same words, if that is to be kept: rules choose afresh, except in a replan.
func (d *draft) carried(choice record.PlanChoice) record.PlanChoice {
	if d.former == nil {
		return record.PlanChoice{}
	}
	for _, before := range d.former.Choices {
		if before.Step == choice.Step && (d.failed != nil || before.Says == choice.Says && before.By != record.FromRules && before.By != record.FromHistory) {
			return before
		}
	}
	return record.PlanChoice{}
}

// decide makes a choice that rules leave open: as people last did, if that is still allowed, or as the specialist advises.
func (d *draft) decide(ctx context.Context, choice *record.PlanChoice, allowed []string) error {
	habit, err := world.Get[record.Habit](ctx, d.state, d.habit(*choice))
	switch advised := d.advice.Choices[cmp.Or(choice.Step, familyQuestion)]; {
	case slices.Contains(allowed, habit.Chosen):
		choice.Chosen, choice.By, choice.Because = habit.Chosen, record.FromHistory, "people last accepted it for the same need"
	case slices.Contains(choice.Options, advised):
		d.heed(choice, advised)
	}
	return err
}

func (d *draft) heed(choice *record.PlanChoice, advised string) {
	choice.Chosen, choice.By, choice.Because = advised, record.FromModel, d.made.Consulted.Model+" chose it from the options"
}

// habit names the record of what people accept for a need. It is keyed, since a plain digest of a few words would give them away.
func (d *draft) habit(choice record.PlanChoice) string {
	var concepts []string
	for _, t := range match.Terms(reading.Whole(choice.Says).Wordings("")[0].Words) {
		concepts = append(concepts, t.Concept)
	}
	mac := hmac.New(sha256.New, d.key)
	if choice.Step == "" {
		fmt.Fprintln(mac, choice.Options)
	} else if d.family != nil {
		fmt.Fprintln(mac, d.family.name, choice.Step)
	}
	fmt.Fprintln(mac, slices.Compact(slices.Sorted(slices.Values(concepts))))
	return fmt.Sprintf("h%.8x", mac.Sum(nil))
}

// namedFamily returns the one that the caller names, by itself or by its commission.
func (d *draft) namedFamily(ctx context.Context) (key string, err error) {
	if d.former != nil {
		d.made.Head.Commission = d.former.Head.Commission
	}
	for _, name := range d.request.Use {
		var commission record.Commission
		if api.CheckName(name) == nil {
			if commission, err = world.Get[record.Commission](ctx, d.state, name); err != nil {
				return "", err
			}
		}
		i := slices.IndexFunc(d.families, func(f *family) bool { return f.ID == name || f.String() == name })
		switch {
		case key != "" && (i >= 0 || commission.Version != 0):
			return "", api.Invalidf("%s and %s are both families; use one", key, name)
		case commission.Version != 0:
			key, d.made.Head.Commission = record.KindGraph+"/"+commission.Graph.Name, name
		case i >= 0:
			key, d.made.Head.Commission = d.families[i].String(), ""
		}
	}
	return key, nil
}

// named returns the capabilities that the caller names, each with its step or with none.
func (d *draft) named() (steps, capabilities []string) {
	for _, use := range d.request.Use {
		step, name, ok := strings.Cut(use, "=")
		if !ok {
			step, name = "", use
		}
		if ok && name != specialist.None || !ok && name != d.made.Head.Commission && !slices.ContainsFunc(d.families, func(f *family) bool { return f.ID == name || f.String() == name }) {
			steps, capabilities = append(steps, step), append(capabilities, name)
		}
	}
	return steps, capabilities
}

// namesCapabilities reports whether the caller names some that are not those of the family which would be chosen.
func (d *draft) namesCapabilities(found []*family, before record.PlanChoice) bool {
	_, names := d.named()
	if f := d.find(before.Chosen); f != nil {
		found = []*family{f}
	}
	return names != nil && (len(found) != 1 || found[0].defined == nil || !subset(names, found[0].does))
}

// assign gives each capability that the caller names to its step: the one that has it among its options, or else the first that has none chosen.
func (d *draft) assign() error {
	steps, names := d.named()
	for i, name := range names {
		free := slices.DeleteFunc(slices.Clone(d.slots), func(s *slot) bool { return s.wished != "" || steps[i] != "" && s.Step != steps[i] })
		at := slices.IndexFunc(free, func(s *slot) bool {
			return slices.Contains(s.Options, name) && (s.Chosen == "" || len(s.Options) > 1 || s.Chosen == name)
		})
		if at < 0 && d.family == nil {
			if at = slices.IndexFunc(free, func(s *slot) bool { return s.Chosen == "" }); len(free) == 1 {
				at = 0
			}
		}
		if at < 0 {
			return api.Invalidf("no one step can use %.80q; name a family as NAME@VERSION, or one of a step's options as STEP=NAME", name)
		}
		free[at].wished = name
	}
	return nil
}

// settle makes a step's choice. The caller's word comes first, then the plan before, people's habit, rules, and last a specialist.
func (d *draft) settle(ctx context.Context, s *slot, allowed []string) error {
	choice, before := &s.PlanChoice, d.carried(s.PlanChoice)
	switch {
	case s.wished != "":
		choice.Chosen, choice.By, choice.Because = s.wished, d.by(), d.reader.Principal+" named it"
	case before.Chosen != "":
		choice.Chosen, choice.By, choice.Because, s.doubt = before.Chosen, before.By, before.Because, ""
		d.replace(s)
	default:
		if err := d.decide(ctx, choice, allowed); err != nil {
			return err
		}
	}
	switch d.await(s); {
	case choice.By == record.FromModel || choice.By == record.FromAssistant:
		d.doubts = append(d.doubts, fmt.Sprintf("%s: %s", s.Step, choice.Because))
	case choice.By == record.FromRules && s.doubt != "":
		d.doubts = append(d.doubts, fmt.Sprintf("%s: %s", s.Step, s.doubt))
	}
	if choice.By != record.FromRules && d.failed == nil && !s.offered {
		choice.Habit = d.habit(*choice)
	}
	d.made.Choices = append(d.made.Choices, *choice)
	return nil
}

// working returns a capability if it is in pilot or production, and how often its attempts have succeeded, with one of each added.
func (d *draft) working(ctx context.Context, name string) (c record.Capability, rate float64, err error) {
	if c, err = world.Get[record.Capability](ctx, d.state, name); err != nil || !atWork(c) {
		return record.Capability{}, 0, err
	}
	d.summaries[c.ID] = c.Summary
	field, err := world.Get[record.Field](ctx, d.state, c.Track())
	return c, float64(field.Succeeded+1) / float64(field.Succeeded+field.Failed+2), err
}

func atWork(c record.Capability) bool {
	return (c.State == record.Pilot || c.State == record.Production) && c.Quarantine == nil
}
