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
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
)

// A file is a graph's, but for its name and version.
type file struct {
	effect api.Effect
	// inputs has each one's line, and order their names as they were first used.
	inputs map[string]string
	order  []string
	nodes  strings.Builder

	calls map[api.Digest]*call
	// marks has what people made inputs, by the place of a file, or by a document and a value. reserved has their names.
	marks    map[string][]mark
	reserved map[string]bool
	// places has the input or the hand-off that stands for each file or working copy, and marked that for each name and value.
	places, marked map[string]string
}

// A mark is an argument that a person made an input.
type mark struct {
	*call
	argument, input string
}

// reaches reports whether a step's argument, which has the same value, means the same thing: so that to rename Cube to Hero
// and then move Hero follows one name, and a material that is also called Hero does not.
func (m mark) reaches(c *call, argument string) bool {
	ours, theirs := m.After.Subject, c.After.Subject
	if m.argument == argument {
		return ours.ID == theirs.ID || ours.Type != theirs.Type
	}
	return m.argument == "name" && ours.ID == theirs.ID && argument == theirs.Type
}

func newFile(parts [][]*call) *file {
	f := &file{
		effect: api.EffectRead, inputs: map[string]string{}, calls: map[api.Digest]*call{},
		marks: map[string][]mark{}, reserved: map[string]bool{}, places: map[string]string{}, marked: map[string]string{},
	}
	for _, c := range slices.Concat(parts...) {
		c.name = fmt.Sprintf("%.32s_%d", strings.NewReplacer(".", "_", "-", "_").Replace(c.Verb()), c.Number)
		f.calls[c.ID] = c
		f.effect = api.Effects[max(slices.Index(api.Effects, f.effect), slices.Index(api.Effects, c.contract.Effect))]
		for _, argument := range slices.Sorted(maps.Keys(c.Inputs)) {
			key := c.identity(argument)
			f.marks[key], f.reserved[c.Inputs[argument]] = append(f.marks[key], mark{c, argument, c.Inputs[argument]}), true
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

// identity says what an argument is: a working copy, a file, or a value in a document.
func (c *call) identity(argument string) string {
	seen, own := c.files()[argument], c.name+" "+argument
	switch value := c.Arguments()[argument]; {
	case value != nil:
		return c.Document() + " " + literal(value)
	case c.After.Source == observe.Adapter && slices.Index(c.contract.Sources, argument) == 0:
		return c.Document()
	case seen.Written && !slices.Contains(c.contract.Edits, argument):
		return own
	}
	return cmp.Or(task.Place(seen), own)
}

// literal spells a value so that nothing in it is taken for a reference.
func literal(value api.JSON) string {
	value = value.Clone()
	_ = value.Compact() // it was decoded
	return strings.ReplaceAll(string(value), "${", "$${")
}

// place returns the reference that stands for a file. No path that was recorded is kept, even as a default: a run must say where it works.
func (f *file) place(c *call, argument string) string {
	identity, seen := c.identity(argument), c.files()[argument]
	// A call of an operation may read what an earlier one writes, which the receipt does not list as read.
	within := c.Operation + " " + string(seen.Path)
	switch from, handed := c.Takes[argument]; {
	case !seen.Written && f.places[within] != "":
		return f.places[within]
	case handed && f.calls[from.Step.ID] != nil && identity != c.Document():
		return handoff(f.calls[from.Step.ID], from.Argument)
	case f.places[identity] != "":
	case handed && f.calls[from.Step.ID] != nil:
		f.places[identity] = handoff(f.calls[from.Step.ID], from.Argument)
	case f.marks[identity] != nil:
		f.places[identity] = f.declare(f.marks[identity][0].input, true, c.pathInput(argument))
	default:
		f.places[identity] = f.declare(argument, false, c.pathInput(argument))
	}
	if seen.Written && c.Operation != "" {
		f.places[within] = handoff(c, argument)
	}
	return f.places[identity]
}

// pathInput spells an input for a file. Its summary tells it from the others, without the name that it had.
func (c *call) pathInput(argument string) string {
	says := fmt.Sprintf("What step %d, %s, reads", c.Number, c.pin.Name)
	if slices.Contains(c.contract.Targets, argument) || slices.Contains(c.contract.Folders, argument) {
		says = fmt.Sprintf("Where step %d, %s, writes", c.Number, c.pin.Name)
	}
	return fmt.Sprintf("type: path, summary: %q", says+" as "+argument+".")
}

func handoff(writer *call, argument string) string {
	return "${" + writer.name + ".files." + argument + "}"
}

// declare adds an input, and returns the reference to it. A name that is taken gets a number, so two things never become one input.
func (f *file) declare(stem string, marked bool, line string) string {
	name := stem
	for n := 2; f.inputs[name] != "" || f.reserved[name] && (!marked || name != stem); n++ {
		name = fmt.Sprintf("%.34s_%d", stem, n)
	}
	f.inputs[name], f.order = line, append(f.order, name)
	return "${inputs." + name + "}"
}

// value returns an argument as an input, or as a literal.
func (f *file) value(c *call, argument string, value api.JSON) string {
	input := c.Inputs[argument]
	for _, m := range f.marks[c.identity(argument)] {
		if input == "" && value.Kind() == '"' && m.reaches(c, argument) {
			input = m.input
		}
	}
	if input == "" {
		return literal(value)
	}
	key := input + " " + literal(value)
	if schema, _ := c.contract.Schemas(); f.marked[key] == "" {
		line := typeOf(schema.Properties[argument], value) + ", default: " + literal(value)
		if c.isPath(argument) {
			line = c.pathInput(argument)
		}
		f.marked[key] = f.declare(input, true, line)
	}
	return fmt.Sprintf("%q", f.marked[key])
}

// typeOf spells the type of an input that has a value. Only the schema can tell a number that happens to be whole.
func typeOf(schema *jsonschema.Schema, value api.JSON) string {
	schema = cmp.Or(schema, new(jsonschema.Schema))
	switch kind := value.Kind(); {
	case kind == '[':
		var items []api.JSON
		_ = api.Unmarshal(value, &items) // it is a list
		return typeOf(schema.Items2020, append(items, api.JSON(`""`))[0]) + ", list: true"
	case kind == 't' || kind == 'f':
		return "type: boolean"
	case kind == '0' && schema.Types != nil && slices.Contains(schema.Types.ToStrings(), "integer"):
		return "type: integer"
	case kind == '0':
		return "type: number"
	}
	return "type: string"
}
