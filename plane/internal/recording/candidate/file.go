package candidate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// A file is a graph's, but for its name and version.
type file struct {
	effect api.Effect
	// inputs has each one's line, and order their names as they were first used.
	inputs map[string]string
	order  []string
	nodes  strings.Builder

	calls map[api.Digest]*call
	marks []mark
	// places has the input or the hand-off that stands for each file or working copy.
	places map[string]string
}

// A mark is a value that a person made an input.
type mark struct {
	*call
	argument, input string
	value           api.JSON
}

func newFile(parts [][]*call) *file {
	f := &file{effect: api.EffectRead, inputs: map[string]string{}, calls: map[api.Digest]*call{}, places: map[string]string{}}
	for _, c := range slices.Concat(parts...) {
		c.name = fmt.Sprintf("%.32s_%d", strings.NewReplacer(".", "_", "-", "_").Replace(c.Verb()), c.Number)
		f.calls[c.ID] = c
		f.effect = api.Effects[max(slices.Index(api.Effects, f.effect), slices.Index(api.Effects, c.contract.Effect))]
		for _, argument := range slices.Sorted(maps.Keys(c.Inputs)) {
			f.marks = append(f.marks, mark{c, argument, c.Inputs[argument], c.Arguments()[argument]})
		}
	}
	for i, part := range parts {
		fmt.Fprintf(&f.nodes, "  part%d:\n", i+1)
		if i > 0 {
			fmt.Fprintf(&f.nodes, "    after: part%d\n", i)
		}
		f.nodes.WriteString("    steps:\n")
		for _, c := range part {
			f.write(c)
		}
	}
	return f
}

func (f *file) text(name string, version int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "name: %q\nversion: %d\nsummary: Learnt from a recording.\neffect: %s\n", name, version, f.effect)
	if f.order != nil {
		b.WriteString("inputs:\n")
	}
	for _, name := range f.order {
		fmt.Fprintf(&b, "  %s: {%s}\n", name, f.inputs[name])
	}
	return b.String() + "nodes:\n" + f.nodes.String()
}

func (f *file) write(c *call) {
	arguments := c.Arguments()
	var with []string
	for _, name := range c.paths() {
		if arguments[name] == nil {
			with = append(with, fmt.Sprintf("%s: %q", name, f.place(c, name)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		with = append(with, name+": "+f.value(c, name, arguments[name]))
	}
	fmt.Fprintf(&f.nodes, "      %s:\n        uses: %s@%s\n        with: {%s}\n", c.name, c.pin.Name, c.pin.Digest.Short(), strings.Join(with, ", "))
}

// place returns the reference that stands for a file. No path that was recorded is kept, even as a default: a run must say where it works.
func (f *file) place(c *call, argument string) string {
	seen := c.files()[argument]
	identity := cmp.Or(string(seen.Path), seen.ID, c.name+" "+argument)
	switch {
	case c.After.Source == observe.Adapter && slices.Index(c.contract.Sources, argument) == 0:
		identity = c.Document()
	case seen.Written && !slices.Contains(c.contract.Edits, argument):
		identity = c.name + " " + argument
	}
	if f.places[identity] != "" {
		return f.places[identity]
	}
	if from, handed := c.Takes[argument]; handed && f.calls[from.Step.ID] != nil {
		f.places[identity] = fmt.Sprintf("${%s.files.%s}", f.calls[from.Step.ID].name, from.Argument)
	} else {
		f.places[identity] = f.declare(cmp.Or(c.Inputs[argument], f.unused(argument)), "type: path")
	}
	if seen.Written && c.After.Source == observe.Operation { // a later call of the operation may read it
		f.places[string(seen.Path)] = fmt.Sprintf("${%s.files.%s}", c.name, argument)
	}
	return f.places[identity]
}

// unused returns a name for an input that no other has, and that nobody has marked.
func (f *file) unused(stem string) string {
	for n, name := 2, stem; ; n, name = n+1, fmt.Sprintf("%.36s_%d", stem, n) {
		if f.inputs[name] == "" && !slices.ContainsFunc(f.marks, func(m mark) bool { return m.input == name }) {
			return name
		}
	}
}

func (f *file) declare(name, line string) (reference string) {
	if f.inputs[name] == "" {
		f.inputs[name], f.order = line, append(f.order, name)
	}
	return "${inputs." + name + "}"
}

// value returns an argument as an input, or as a literal in which nothing is taken for a reference.
func (f *file) value(c *call, argument string, value api.JSON) string {
	value = value.Clone()
	_ = value.Compact() // it was decoded
	input := c.Inputs[argument]
	for _, m := range f.marks {
		// A name that is marked in one step is the same thing in the others: renaming Cube to Hero, and then moving Hero.
		same := m.Document() == c.Document() && (m.After.Subject.ID == c.After.Subject.ID || m.argument == argument)
		if input == "" && value.Kind() == '"' && same && string(m.value) == string(value) {
			input = m.input
		}
	}
	literal := strings.ReplaceAll(string(value), "${", "$${")
	if input == "" {
		return literal
	}
	if c.isPath(argument) {
		return fmt.Sprintf("%q", f.declare(input, "type: path"))
	}
	schema, _ := c.contract.Schemas()
	return fmt.Sprintf("%q", f.declare(input, typeOf(schema.Properties[argument], value)+", default: "+literal))
}

// typeOf spells the type of an input that has a value. Only the schema can tell a number that happens to be whole.
func typeOf(schema *jsonschema.Schema, value api.JSON) string {
	switch schema = cmp.Or(schema, new(jsonschema.Schema)); value.Kind() {
	case '[':
		var items []api.JSON
		_ = api.Unmarshal(value, &items) // it is a list
		return typeOf(schema.Items2020, append(items, api.JSON(`""`))[0]) + ", list: true"
	case 't', 'f':
		return "type: boolean"
	case '0':
		if schema.Types != nil && slices.Contains(schema.Types.ToStrings(), "integer") {
			return "type: integer"
		}
		return "type: number"
	}
	return "type: string"
}
