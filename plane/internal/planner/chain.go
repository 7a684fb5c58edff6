package planner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// A link is a chosen step, with an input for each of its arguments.
type link struct {
	*slot
	contract *contracts.Compiled
	pin      api.Digest
	// inputs are by argument. with has what earlier steps give.
	inputs map[string]*input
	with   map[string]api.JSON
}

func (l *link) first(arguments []string) *input {
	if len(arguments) == 0 {
		return nil
	}
	return l.inputs[arguments[0]]
}

// chain binds the chosen steps, each to the one before it, and compiles them as a linear definition.
func (d *draft) chain(ctx context.Context) error {
	links, err := d.links(ctx)
	if err != nil || links == nil {
		return err
	}
	d.label(links)
	d.readGoal(links)
	if err := d.bindAll(ctx, links); err != nil {
		return err
	}
	return d.compile(ctx, d.define("plan", links), nil)
}

func (d *draft) links(ctx context.Context) (links []*link, err error) {
	for i, s := range d.slots {
		if s.Chosen == "" {
			continue
		}
		c, err := world.Get[record.Capability](ctx, d.state, s.Chosen)
		if err != nil {
			return nil, err
		}
		if c.Version == 0 || !d.sees(record.KindCapability, c.ID, "") {
			return nil, api.Invalidf("there is no capability, enabled definition, qualified graph, commission or active skill %.80q; a definition or a graph is NAME@VERSION", s.Chosen)
		}
		l := &link{slot: s, pin: c.Digest, inputs: map[string]*input{}, with: map[string]api.JSON{}}
		if d.family != nil {
			l.pin = d.family.steps[i].Digest
		}
		if l.contract, err = operation.Contract(ctx, d.Workspace, c.Digest); err != nil {
			return nil, err
		}
		l.study()
		links = append(links, l)
	}
	// A change to a working copy is lost unless it, or a later step of the same application, saves it.
	for i, l := range links {
		last := i == len(links)-1 || links[i+1].contract.Provider != l.contract.Provider
		if target := l.first(l.contract.Targets); target != nil && last && l.contract.Effect != api.EffectRead {
			target.Optional = false
		}
	}
	return links, nil
}

// A property is as much of an argument's schema as says what to ask for.
type property struct {
	Type        any       `json:"type"`
	Description string    `json:"description"`
	Enum        []any     `json:"enum"`
	Items       *property `json:"items"`
}

// kind returns the type of input for it, or nothing if none can hold it.
func (p property) kind() string {
	kinds, _ := p.Type.([]any)
	for _, kind := range append(kinds, p.Type) {
		if name, _ := kind.(string); slices.Contains([]string{"string", "integer", "number", "boolean"}, name) {
			return name
		}
	}
	if len(p.Enum) > 0 {
		if _, text := p.Enum[0].(string); text {
			return "string"
		}
		return "number"
	}
	return ""
}

func (l *link) study() {
	var schema struct {
		Required   []string            `json:"required"`
		Properties map[string]api.JSON `json:"properties"`
	}
	_ = json.Unmarshal(l.contract.Arguments, &schema) // it compiled
	for name, text := range schema.Properties {
		var p property
		_ = json.Unmarshal(text, &p) // one of another shape has no kind
		in := &input{Slot: reading.Slot{Input: api.Input{Type: p.kind(), Summary: p.Description}, Optional: !slices.Contains(schema.Required, name)}}
		for _, value := range p.Enum {
			in.Enum = append(in.Enum, fmt.Sprint(value))
		}
		switch {
		case slices.Contains(l.contract.Targets, name):
			in.Type, in.Role = "path", reading.Target
		case slices.Contains(l.contract.Sources, name):
			in.Type, in.Role = "path", reading.Source
		case in.Type == "" && p.Items != nil:
			in.Type, in.List = p.Items.kind(), true
		}
		if in.Type != "" && (l.contract.Tool == nil || l.contract.Tool.Action == nil || l.contract.Tool.Action.Argument != name) {
			l.inputs[name] = in
		}
	}
}

// label names each input: as its argument, or with its step too if two steps have that argument.
func (d *draft) label(links []*link) {
	counts := map[string]int{}
	for i, l := range links {
		for name, in := range l.inputs {
			if i == 0 || in != l.first(l.contract.Sources) {
				counts[name]++
			}
		}
	}
	for i, l := range links {
		for _, name := range slices.Sorted(maps.Keys(l.inputs)) {
			in, own, whole := l.inputs[name], reading.Label(name), l.Step+" "+name
			in.Name, in.Labels, in.step, in.argument = whole, []string{reading.Label(whole)}, l.Step, own
			if chained := i > 0 && in == l.first(l.contract.Sources); counts[name] == 1 && !chained {
				in.Name, in.Labels = name, append(in.Labels, own)
			}
			in.inner = in.Role == reading.Source && i > 0 || in.Role == reading.Target && i < len(links)-1
			in.Name = strings.ReplaceAll(reading.Label(in.Name), " ", "_")
			in.Name = in.Name[:min(len(in.Name), 40)]
			d.inputs = append(d.inputs, in)
		}
	}
	first, last := links[0], links[len(links)-1]
	d.alias(first.first(first.contract.Sources), last.first(last.contract.Targets))
}

// readGoal gives each step the values in its own clause, and any that the goal labels for it elsewhere. A skill's steps share one clause.
func (d *draft) readGoal(links []*link) {
	if d.family != nil {
		d.hear(links[0].clause, d.asker(), d.outer(), d.inputs)
		d.hearFamily(d.outer())
		return
	}
	for _, l := range links {
		names := slices.Sorted(maps.Keys(l.inputs))
		slices.SortStableFunc(names, func(a, b string) int {
			return slices.Index(l.contract.Sources, a) - slices.Index(l.contract.Sources, b)
		})
		var own []*input
		for _, name := range names {
			own = append(own, l.inputs[name])
		}
		d.hear(l.clause, d.asker(), own, d.inputs)
		d.hear(l.spelt, described, own, d.inputs)
	}
}

// bindAll binds each step's inputs. A step that is given no source of its own takes what the one before it wrote, or else read.
func (d *draft) bindAll(ctx context.Context, links []*link) error {
	if err := d.gather(ctx); err != nil {
		return err
	}
	var subject api.JSON // the reference to the file that the work is on
	var wrote api.JSON   // its path, if that is known
	for i, l := range links {
		source, target := l.first(l.contract.Sources), l.first(l.contract.Targets)
		for _, name := range slices.Sorted(maps.Keys(l.inputs)) {
			in := l.inputs[name]
			if in == source && subject != nil && d.leaves(in, wrote) {
				l.with[name] = subject
			} else if used, err := d.bind(in); err != nil {
				return err
			} else if used {
				l.with[name] = reference("inputs." + in.Name)
			}
		}
		// That is how git.commit takes what earlier steps wrote.
		if arguments, _ := l.contract.Schemas(); i > 0 && arguments.Properties["files"] != nil && l.with["files"] == nil && links[i-1].contract.Effect != api.EffectRead {
			l.with["files"] = reference(links[i-1].Step + ".wrote")
		}
		switch {
		case target != nil && target.used:
			subject, wrote = reference(l.Step+".files."+l.contract.Targets[0]), d.made.Values[target.Name].Value
		case source != nil && source.used:
			subject, wrote = l.with[l.contract.Sources[0]], d.made.Values[source.Name].Value
		}
		if next := links[min(i+1, len(links)-1)]; len(next.contract.InPlace)+len(next.contract.Folders) > 0 && len(l.contract.InPlace)+len(l.contract.Folders) == 0 {
			subject = nil // a repository or a project is not the file before it
		}
	}
	return nil
}

func reference(ref string) api.JSON { return api.JSON(`"${` + ref + `}"`) }

// define returns the steps as a definition. Every value is an input, so the same steps are the same graph, and it holds nobody's content.
func (d *draft) define(name string, links []*link) api.Definition {
	def := api.Definition{Format: api.DefinitionFormat, Name: name, Version: 1, Planning: api.Deterministic, Flow: api.Linear, Inputs: map[string]api.Parameter{}}
	for _, l := range links {
		replace := d.made.Terms.Overwrite && l.contract.Effect != api.EffectRead && len(l.contract.Targets) > 0
		def.Stages = append(def.Stages, api.Stage{Name: l.Step, Handler: api.Handler{Uses: l.Chosen + "@" + l.pin.Short(), With: l.with}, Replace: replace})
	}
	for _, in := range d.inputs {
		if in.used {
			def.Inputs[in.Name] = api.Parameter{Type: in.Type, List: in.List}
		}
	}
	return def
}
