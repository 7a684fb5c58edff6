package planner

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/definition"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A family is a kind of work that people have set up: an enabled definition, a qualified graph, or a skill with a contract.
type family struct {
	api.Key
	name, summary string
	version       int
	labels        []string
	inputs        map[string]api.Input
	// does has the names of its capabilities.
	does []string

	// A definition's, and a skill's.
	defined *record.Defined
	steps   []record.Pin
}

// listFamilies finds those that the caller may see.
func (d *draft) listFamilies(ctx context.Context) error {
	w := d.Workspace
	for r, err := range transition.All[record.Definition](ctx, w, record.Active) {
		if err == nil && d.sees(record.KindDefinition, r.ID, "") {
			err = d.addDefinition(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	for r, err := range transition.All[record.Graph](ctx, w, record.Qualified, record.Certified, record.Published) {
		if err != nil {
			return err
		}
		// What was compiled for plans is many, and is a family only once it is published, for whoever names it or its commission.
		name, _, _ := strings.Cut(r.ID, "@")
		if definition.IsCompiled(name) && r.State != record.Published || !d.sees(record.KindGraph, r.ID, "") {
			continue
		}
		g, err := graph.View(ctx, w, r)
		if err != nil {
			return err
		}
		d.families = append(d.families, &family{
			Key: api.Key{Kind: record.KindGraph, ID: r.ID}, name: name, version: g.Compiled.Version, summary: g.Compiled.Summary,
			inputs: g.Compiled.Inputs, does: record.Names(r.Capabilities),
		})
	}
	for r, err := range transition.All[record.Skill](ctx, w, record.Active) {
		if err != nil {
			return err
		}
		if d.sees(record.KindSkill, r.ID, r.Principal) {
			d.families = append(d.families, &family{Key: api.Key{Kind: record.KindSkill, ID: r.ID}, name: r.ID, steps: r.Steps, does: record.Names(r.Steps)})
		}
	}
	return nil
}

func (d *draft) addDefinition(ctx context.Context, r record.Definition) error {
	defined, err := transition.Statement[record.Defined](ctx, d.Workspace, r.Seal)
	if err != nil {
		return err
	}
	def := defined.Definition
	outline, known := d.outlines.Get(r.Digest)
	if !known {
		// One that no longer compiles is still matched, so that its plan can say why.
		if compiled, err := definition.Compile(ctx, d.Workspace, def, nil); err == nil {
			outline = compiled.Graph
			d.outlines.Add(r.Digest, outline)
		} else if api.StatusOf(err) != http.StatusUnprocessableEntity {
			return err
		}
	}
	f := &family{
		Key: api.Key{Kind: record.KindDefinition, ID: r.ID}, name: def.Name, version: def.Version, summary: def.Summary, labels: def.Labels,
		inputs: map[string]api.Input{}, does: record.Names(defined.Capabilities), defined: defined,
	}
	for name, p := range def.Inputs {
		f.inputs[name] = api.Input{Type: p.Type, List: p.List, Jira: p.Jira}
	}
	maps.Copy(f.inputs, outline.Inputs)
	d.families = append(d.families, f)
	return nil
}

// hides reports whether rules take one family in place of another: a later version, or a definition for its graph or its skill.
func (f *family) hides(other *family) bool {
	if f.Kind == other.Kind || f.defined == nil {
		return f.Kind == other.Kind && f.name == other.name && f.version > other.version
	}
	stages := f.defined.Definition.Stages
	return f.name == other.name || len(stages) == 1 && stages[0].Graph == other.ID
}

// shown returns the families that rules may choose.
func (d *draft) shown() []*family {
	return slices.DeleteFunc(slices.Clone(d.families), func(f *family) bool {
		return definition.IsCompiled(f.name) || slices.ContainsFunc(d.families, func(other *family) bool { return other.hides(f) })
	})
}

// namedIn reports whether some terms have all those of a family's name, or of one of some labels.
func (f *family) namedIn(said map[string]bool, labels []string) bool {
	return slices.ContainsFunc(append(slices.Clip(labels), f.name), func(name string) bool {
		words := slices.Collect(maps.Keys(terms.Set(reading.Label(name))))
		return words != nil && !slices.ContainsFunc(words, func(word string) bool { return !said[word] })
	})
}

// A saying is a clause of the goal, read once for all the families.
type saying struct {
	reading.Clause
	terms  map[string]bool
	orders bool
}

// names reports whether it asks for a family. A label does not in an order: "resize it for the website" is no web export.
func (s saying) names(f *family) bool {
	return (f.namedIn(s.terms, nil) || !s.orders && f.namedIn(s.terms, f.labels)) && f.performs(s.Clause)
}

// signals are the reasons to think that a family is meant. A ticket's description is never one.
func (d *draft) signals(f *family, goal []saying) (signals []string) {
	if slices.ContainsFunc(goal, func(s saying) bool { return s.names(f) }) {
		signals = append(signals, "its name")
	}
	if d.made.Terms.Typed {
		return signals
	}
	if slices.ContainsFunc(append(slices.Clip(f.labels), f.name), func(label string) bool { return slices.Contains(d.ticket.labels, reading.Label(label)) }) {
		signals = append(signals, "its label")
	}
	for _, input := range f.inputs {
		if _, filled, err := d.ticket.Text(input.Jira); strings.HasPrefix(input.Jira, "customfield_") && (filled || err != nil) {
			signals = append(signals, input.Jira)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(signals)))
}

// performs reports whether a family does what a clause begins by asking, if anything. To delete thumbnails is not to make them.
func (f *family) performs(c reading.Clause) bool {
	if !c.Leads() {
		return true
	}
	deed, own := match.Terms(c.String())[0].Concept, match.Terms(reading.Label(f.name+" "+f.summary+" "+strings.Join(f.does, " ")))
	return deed == match.Create || deed == "run" || slices.ContainsFunc(own, func(t match.Term) bool { return t.Concept == deed })
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

// matching returns the families for which there is a reason, less those for which another has the same reasons and more.
func (d *draft) matching() (found []*family, because []string) {
	var goal []saying
	for _, c := range reading.Clauses(d.made.Goal) {
		goal = append(goal, saying{c, terms.Set(c.String()), c.Orders()})
	}
	signals := map[*family][]string{}
	for _, f := range d.shown() {
		if s := d.signals(f, goal); s != nil {
			signals[f], found = s, append(found, f)
		}
	}
	found = slices.DeleteFunc(found, func(f *family) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(signals)), func(more []string) bool { return len(more) > len(signals[f]) && subset(signals[f], more) })
	})
	for _, f := range found {
		because = append(because, f.ID+" by "+strings.Join(signals[f], ", "))
	}
	return found, because
}

// chooseFamily leaves none if the steps are to be composed, or if it cannot tell.
func (d *draft) chooseFamily(ctx context.Context) error {
	found, because := d.matching()
	choice := record.PlanChoice{Says: d.made.Goal, By: record.FromRules, Because: "it matches " + strings.Join(because, "; and ")}
	sure := len(found) == 1
	if len(found) == 0 {
		found, choice.Because = d.mentioned(), "only the description speaks of it"
	}
	for _, f := range found {
		choice.Options = append(choice.Options, f.String())
	}
	named, err := d.namedFamily(ctx)
	switch before := d.carried(choice); {
	case err != nil:
		return err
	case named != "":
		choice.Chosen, choice.By, choice.Because = named, d.by(), d.reader.Principal+" named it"
	case d.failed != nil:
		choice.Chosen, choice.Because = d.former.Head.Family, "the run was of it"
		choice.By = cmp.Or(before.By, choice.By)
	case d.namesCapabilities(found, before):
		choice.By, choice.Because = d.by(), d.reader.Principal+" named capabilities"
	case before.By != "":
		choice.Chosen, choice.By, choice.Because = before.Chosen, before.By, before.Because
	case len(found) == 0:
		return nil
	case sure:
		choice.Chosen = found[0].String()
	default:
		if err := d.decide(ctx, &choice, choice.Options); err != nil {
			return err
		}
	}
	if !sure && len(found) > 0 && choice.Chosen != "" && choice.By != record.FromRules {
		choice.Habit = d.habit(choice)
	}
	d.made.Choices = append(d.made.Choices, choice)
	if choice.Chosen == "" && choice.By == record.FromRules && d.failed == nil {
		d.lack(record.Lack{Name: familyQuestion, Kind: record.LackChoice, Why: choice.Because, Options: choice.Options})
	}
	if choice.Chosen == "" {
		return nil
	}
	if d.family = d.find(choice.Chosen); d.family == nil {
		return api.Problemf(http.StatusConflict, "%s is no longer enabled, qualified or active; make a new plan", choice.Chosen)
	}
	d.made.Head.Family = choice.Chosen
	return nil
}

func (d *draft) find(key string) *family {
	if i := slices.IndexFunc(d.families, func(f *family) bool { return f.String() == key }); i >= 0 {
		return d.families[i]
	}
	return nil
}
