package planner

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
)

// maxSuggestions is as many as a person will compare.
const maxSuggestions = 5

const earlierAnswer = "an earlier answer"

func same(a, b record.Binding) bool { return bytes.Equal(a.Value, b.Value) }

// distinct returns the first of each value.
func distinct(all []record.Binding) (some []record.Binding) {
	for _, b := range all {
		if !slices.ContainsFunc(some, func(other record.Binding) bool { return same(b, other) }) {
			if some = append(some, b); len(some) == maxSuggestions {
				break
			}
		}
	}
	return some
}

// answer returns the caller's own word on an input or else, from the plan before, a person's.
func (d *draft) answer(in *input) (*record.Binding, error) {
	kept := d.kept(in)
	for label, text := range d.request.Answers {
		if labelled(d.inputs, label) == in {
			value, err := language.ParseInput(in.Input, text)
			if err != nil {
				return nil, api.Invalidf("input %s: %v", in.Name, err)
			}
			own := record.Binding{Value: value, From: d.by(), By: d.reader.Principal}
			if d.personal || kept == nil {
				return &own, nil
			} else if !same(own, *kept) {
				d.disagreements = append(d.disagreements, fmt.Sprintf("%s is as a person gave it, and %s would have %.80s", in.Name, own.By, own.Value))
			}
		}
	}
	if suggested := d.suggested(in); slices.ContainsFunc(d.request.Confirm, func(label string) bool { return labelled(d.inputs, label) == in }) {
		if len(suggested) != 1 {
			return nil, api.Invalidf("plan %s suggests %d values for %s, not one; give it as %[3]s=VALUE", d.request.Follows, len(suggested), in.Name)
		}
		return &record.Binding{Value: suggested[0].Value, From: record.FromPerson, By: d.reader.Principal}, nil
	}
	return kept, nil
}

// suggested returns what the plan before suggests for an input.
func (d *draft) suggested(in *input) []record.Binding {
	if d.former != nil {
		for _, lack := range d.former.Missing {
			if lack.Kind == record.LackValue && lack.Name == d.formerly(in) {
				return slices.DeleteFunc(slices.Clone(lack.Suggestions), func(b record.Binding) bool {
					_, err := language.CheckInput(in.Input, b.Value)
					return err != nil
				})
			}
		}
	}
	return nil
}

// claims returns the values that are put forward for an input, from the first place that has a say, and those that are overruled.
// A ticket can only contest a default, since that is where a family keeps its roots, remotes and branches.
func (d *draft) claims(in *input) (claims, overruled []record.Binding) {
	ticket := slices.Concat(in.written, in.stated)
	switch {
	case len(in.stated) > 0 && in.stated[0].From == record.FromGoal:
		return in.stated, in.written
	case in.fixed != nil:
		return append([]record.Binding{*in.fixed}, slices.DeleteFunc(slices.Clone(in.stated), func(b record.Binding) bool { return b.From != record.FromAssistant })...), ticket
	case in.Default != nil:
		return append([]record.Binding{{Value: in.Default, From: record.FromDefault, By: d.family.ID}}, ticket...), nil
	default:
		return ticket, nil
	}
}

// contested returns what a model or an assistant says of an input, and any person's answer that such a word has put in doubt.
// It never binds, and it is never passed over.
func (d *draft) contested(in *input) (said []record.Binding) {
	for _, b := range d.suggested(in) {
		if b.From == record.FromPerson {
			b.From, b.By = record.FromPassage, earlierAnswer
		}
		if b.From == record.FromModel || b.From == record.FromAssistant || b.By == earlierAnswer {
			said = append(said, b)
		}
	}
	for _, quote := range d.advice.Quotes {
		if quote.Input == in.Name {
			said = append(said, record.Binding{Value: quote.Value, From: record.FromModel, By: d.made.Consulted.Model + ", quoting " + quote.From})
		}
	}
	return said
}

// bind gives an input its one value, or lists it as missing. It reports whether the graph is to have it.
func (d *draft) bind(in *input) (used bool, err error) {
	answer, err := d.answer(in)
	if err != nil {
		return false, err
	}
	claims, overruled := d.claims(in)
	if answer != nil && answer.From == record.FromPerson {
		claims, overruled, in.hints, in.unreadable = []record.Binding{*answer}, nil, nil, ""
		if answer.By != d.reader.Principal || d.former != nil && same(*answer, d.former.Values[d.formerly(in)]) {
			claims = append(claims, slices.DeleteFunc(d.contested(in), func(b record.Binding) bool { return b.From != record.FromModel })...)
		}
	} else if claims = append(slices.Clip(claims), d.contested(in)...); answer != nil {
		claims = append(claims, *answer)
	}
	if len(claims) > 0 && claims[0].From != record.FromPerson && overruled == nil {
		claims = append(claims, in.contradicting(claims[0])...)
	}
	if branch := d.made.Terms.Branch; branch != "" && cmp.Or(in.argument, in.Name) == "branch" && in.Type == "string" {
		value, _ := api.Marshal(branch) // it was read from JSON
		claims = append(claims, record.Binding{Value: value, From: record.FromPassage, By: "the branch that the work is for"})
	}
	if in.used = !in.Optional || len(claims) > 0 || in.unreadable != ""; !in.used {
		return false, nil
	}
	slices.SortStableFunc(claims, func(a, b record.Binding) int { return d.weight(b) - d.weight(a) })
	if values := distinct(claims); len(values) != 1 || d.weight(values[0]) < 0 || in.unreadable != "" && in.fixed == nil {
		d.lack(record.Lack{
			Name: in.Name, Kind: record.LackValue, Type: specialist.TypeOf(in.Input), Summary: in.Summary, Options: in.Enum,
			Why: d.why(in, values), Suggestions: distinct(slices.Concat(claims, in.hints)),
		})
		return true, nil
	}
	d.made.Values[in.Name] = claims[0]
	for _, other := range distinct(slices.Concat(overruled, slices.DeleteFunc(in.hints, func(b record.Binding) bool { return b.From == record.FromPassage }))) {
		if !same(other, claims[0]) {
			d.disagreements = append(d.disagreements, fmt.Sprintf("%s is %.80s, and %s has %.80s", in.Name, claims[0].Value, other.By, other.Value))
		}
	}
	return true, nil
}

// contradicting returns what the description's prose gives in place of a value that the ticket has elsewhere. Paths are often only spoken of.
func (in *input) contradicting(claim record.Binding) []record.Binding {
	if in.Type == "path" || claim.From != record.FromField && claim.From != record.FromDescription {
		return nil
	}
	prose := slices.DeleteFunc(slices.Clone(in.hints), func(b record.Binding) bool { return b.From != record.FromDescription })
	if slices.ContainsFunc(prose, func(b record.Binding) bool { return same(b, claim) }) {
		return nil
	}
	return prose
}

// weight is what policy makes of where a value came from, or -1 if that only suggests.
func (d *draft) weight(b record.Binding) int {
	if weight, binds := d.settings.Sources[b.From]; binds {
		return weight
	}
	return -1
}

func (d *draft) why(in *input, values []record.Binding) string {
	switch {
	case in.unreadable != "":
		return in.unreadable
	case len(values) > 1:
		return "it is given as different values"
	case len(values) == 1 || len(in.hints) > 0:
		return "it is only suggested, and a person has yet to confirm it"
	case in.Jira != "" && d.ticket.ID != "":
		return "the ticket's field " + in.Jira + " is empty"
	default:
		return "nothing gives it"
	}
}

// leaves reports whether nobody gives a step another source than the file that the step before it is on.
func (d *draft) leaves(in *input, path api.JSON) bool {
	claims, _ := d.claims(in)
	if answer, err := d.answer(in); err != nil {
		return false
	} else if answer != nil {
		claims = []record.Binding{*answer}
	}
	return !slices.ContainsFunc(claims, func(b record.Binding) bool { return !bytes.Equal(b.Value, path) })
}

// checkRequest refuses an answer that is for no input, unless a step that might take it is still to be chosen.
func (d *draft) checkRequest() error {
	for _, use := range d.request.Use {
		step, left := strings.CutSuffix(use, "="+specialist.None)
		if left && !slices.ContainsFunc(d.made.Choices, func(c record.PlanChoice) bool { return c.Step == step && c.Chosen == "" && c.By != record.FromRules }) {
			return api.Invalidf("%.63q is no step that the description offers, so it cannot be left out; give the goal in words, with --ticket", step)
		}
	}
	answered := map[*input]bool{}
	for _, label := range slices.Concat(slices.Sorted(maps.Keys(d.request.Answers)), d.request.Confirm) {
		in := labelled(d.inputs, label)
		switch {
		case in != nil && answered[in]:
			return api.Invalidf("input %s is given twice; keep one", in.Name)
		case in != nil:
			answered[in] = true
		case d.made.Head.Graph != nil:
			var names []string
			for _, in := range d.inputs {
				names = append(names, in.Name)
			}
			return api.Invalidf("the plan has no input %.63q; it has: %s", label, cmp.Or(strings.Join(names, ", "), "none"))
		default:
			if note := fmt.Sprintf("no step takes %.63q yet, so give it again once all are chosen", label); !slices.Contains(d.disagreements, note) {
				d.disagreements = append(d.disagreements, note)
			}
		}
	}
	return nil
}

// spelt returns the request's answers and confirmations by their inputs' own names, as the gate looks for them.
func (d *draft) spelt() (answers map[string]string, confirmed []string) {
	answers = map[string]string{}
	for label, text := range d.request.Answers {
		if in := labelled(d.inputs, label); in != nil {
			answers[in.Name] = text
		}
	}
	for _, label := range d.request.Confirm {
		if in := labelled(d.inputs, label); in != nil {
			confirmed = append(confirmed, in.Name)
		}
	}
	return answers, confirmed
}
