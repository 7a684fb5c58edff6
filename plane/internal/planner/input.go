package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/redact"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
)

// What a ticket may call the file that the work starts from, and the one that it ends in.
var (
	sourceLabels = []string{"source", "source file", "input", "input file", "file", "from", "original", "picture", "image"}
	targetLabels = []string{"dest", "destination", "output", "output file", "out", "target", "to", "save as", "save to"}
)

// An input is a value that the plan may need, with all that was found for it.
type input struct {
	reading.Slot
	// A composed one is of a step, within which its label is argument. source is the address that a definition gives for it.
	step, argument, source string
	// used is set once the graph has it, and inner if it is a file between two composed steps.
	used, inner bool

	// stated is what the goal or the summary gives. written is what the rest of the ticket, and any named source, does.
	stated, written []record.Binding
	fixed           *record.Binding
	// hints are only ever offered.
	hints []record.Binding
	// unreadable is why something that was meant for it could not be read.
	unreadable string
}

// open reports whether a description or a source may give it. Neither can have a step write a file that it need not.
func (in *input) open() bool { return !in.Optional || in.Role != reading.Target }

func slotsOf(inputs []*input) (slots []reading.Slot) {
	for _, in := range inputs {
		slots = append(slots, in.Slot)
	}
	return slots
}

func (d *draft) input(name string) *input {
	if i := slices.IndexFunc(d.inputs, func(in *input) bool { return in.Name == name }); i >= 0 {
		return d.inputs[i]
	}
	return nil
}

// offer adds some text to a list, as a value of the input's type.
func (in *input) offer(list *[]record.Binding, text string, origin record.Binding) {
	value, err := reading.Typed(in.Input, text)
	switch origin.Value = value; {
	case origin.From != record.FromGoal && reading.Blank(text):
		in.unreadable = cmp.Or(in.unreadable, when(list != &in.hints, fmt.Sprintf("%s has only %.60q for it", origin.By, text)))
	case strings.Contains(text, redact.Mark):
		in.unreadable = cmp.Or(in.unreadable, when(list != &in.hints, fmt.Sprintf("what was given looks like a secret, and was left out; if it is none, give it as %s=VALUE", in.Name)))
	case err == nil:
		*list = append(*list, origin)
	case list != &in.hints:
		in.unreadable = fmt.Sprintf("%s has %.60q, which is no %s", origin.By, text, specialist.TypeOf(in.Input))
	}
}

// labelled returns the one input that goes by a label, or nil.
func labelled(inputs []*input, label string) *input {
	if i := slices.IndexFunc(inputs, func(in *input) bool { return in.Name == label }); i >= 0 {
		return inputs[i]
	}
	found := slices.DeleteFunc(slices.Clone(inputs), func(in *input) bool { return !slices.Contains(in.Labels, reading.Label(label)) })
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// alias gives the inputs the other labels that a ticket may have for them, unless another input has that one: those of the file that
// the work starts from and ends in, which may be nil, and an input's name after a word of its summary, as in "preview width".
func (d *draft) alias(source, target *input) {
	add := func(in *input, labels ...string) {
		for _, label := range labels {
			if in != nil && !slices.ContainsFunc(d.inputs, func(other *input) bool { return slices.Contains(other.Labels, label) }) {
				in.Labels = append(in.Labels, label)
			}
		}
	}
	add(source, sourceLabels...)
	add(target, targetLabels...)
	for _, in := range d.inputs {
		for word := range strings.FieldsSeq(reading.Label(in.Summary)) {
			add(in, word+" "+reading.Label(in.Name))
		}
	}
}

// sole returns the only input that has a role, or nil.
func (d *draft) sole(role reading.Role) *input {
	if all := slices.DeleteFunc(slices.Clone(d.inputs), func(in *input) bool { return in.Role != role }); len(all) == 1 {
		return all[0]
	}
	return nil
}

// outer returns the inputs that words about the whole work may be for.
func (d *draft) outer() []*input {
	return slices.DeleteFunc(slices.Clone(d.inputs), func(in *input) bool { return in.inner })
}
