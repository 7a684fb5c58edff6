package task

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A revision is what people have changed of a step. It lies over the original, which stays.
type revision struct {
	Revised string              `json:"verb"`
	Set     map[string]api.JSON `json:"set"`
	// Inputs has, by argument, the input that it becomes.
	Inputs map[string]string `json:"inputs"`
}

func (r revision) differs() bool { return r.Revised != "" || len(r.Set) > 0 }

// Digest identifies the step as it stands.
func (s *Step) Digest() api.Digest {
	if !s.differs() && len(s.Inputs) == 0 {
		return s.ID
	}
	data, _ := api.Marshal(s.revision) // it was decoded from JSON
	return api.DigestOf(append(data, s.ID...))
}

func (w *Workspace) foldRemarks(remarks []record.Remark) {
	if len(remarks) == 0 {
		return
	}
	steps := make(map[api.Digest]*Step, len(w.Steps))
	for _, step := range w.Steps {
		steps[step.ID] = step
	}
	spelt := func(r record.Remark) []byte { data, _ := api.Marshal(r); return data }
	for _, remark := range distinct(remarks,
		func(a, b record.Remark) int { return cmp.Compare(a.Number, b.Number) },
		func(a, b record.Remark) int { return bytes.Compare(spelt(a), spelt(b)) }) {
		switch {
		case remark.Step != nil && steps[remark.Of] != nil:
			steps[remark.Of].apply(remark.By, *remark.Step)
		case remark.Gap != nil && remark.Gap.Verdict == api.Reopen:
			delete(w.Triage, remark.Gap.Gap)
		case remark.Gap != nil:
			w.Triage[remark.Gap.Gap] = remark.Gap
		}
	}
}

func (s *Step) apply(by string, r api.StepReview) {
	switch s.Reviewer = by; r.Verdict {
	case api.Exclude:
		s.Review = record.Excluded
	case api.Restore:
		s.Review, s.Reviewer, s.revision = record.Unreviewed, "", revision{}
	default:
		if s.revision, s.Review = s.revised(r), record.Confirmed; s.differs() {
			s.Review = record.Revised
		}
		if s.Revised != "" {
			s.lower(observe.Observed, "a person gave it another verb than was seen")
		}
	}
}

func (s *Step) revised(r api.StepReview) revision {
	next := revision{Revised: cmp.Or(r.Verb, s.Revised), Set: map[string]api.JSON{}, Inputs: map[string]string{}}
	if next.Revised == s.change().Verb {
		next.Revised = ""
	}
	maps.Copy(next.Set, s.Set)
	maps.Copy(next.Set, r.Arguments)
	maps.Copy(next.Inputs, s.Inputs)
	maps.Copy(next.Inputs, r.Inputs)
	maps.DeleteFunc(next.Inputs, func(argument, input string) bool { return input == "" || next.Set[argument].Kind() == 'n' })
	return next
}

var namePattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// Check refuses a review that makes no sense of the step as it stands.
func (s *Step) Check(r api.StepReview) error {
	revises := r.Verb != "" || len(r.Arguments) > 0
	switch {
	case r.Verdict != api.Revise && revises, (r.Verdict == api.Exclude || r.Verdict == api.Restore) && len(r.Inputs) > 0:
		return fmt.Errorf("to %s takes no such values; revise it", r.Verdict)
	case r.Verdict == api.Exclude || r.Verdict == api.Restore:
		return nil
	case s.Review == record.Excluded:
		return errors.New("it is excluded; restore it first")
	case r.Verdict == api.Revise && !revises && len(r.Inputs) == 0:
		return errors.New("say what to revise: an argument, the verb or an input")
	case r.Verb != "" && observe.CheckVerb(r.Verb) != nil:
		return observe.CheckVerb(r.Verb)
	}
	for name, value := range r.Arguments {
		if _, isFile := s.change().Files[name]; isFile {
			return fmt.Errorf("%s is a file, which each run gives as an input", name)
		}
		if err := api.CheckValue(value); err != nil || !namePattern.MatchString(name) {
			return cmp.Or(err, fmt.Errorf("%.50q is not the name of an argument", name))
		}
	}
	arguments := s.arguments(s.revised(r))
	if data, err := api.Marshal(arguments); len(r.Arguments) > 0 && cmp.Or(err, observe.CheckArguments(data)) != nil {
		return cmp.Or(err, observe.CheckArguments(data))
	}
	for argument, input := range r.Inputs {
		_, isFile := s.change().Files[argument]
		switch value := arguments[argument]; {
		case input == "":
		case !namePattern.MatchString(input):
			return fmt.Errorf("%.50q cannot name an input: use up to 40 lower-case letters, digits and _, starting with a letter", input)
		case value == nil && !isFile:
			return fmt.Errorf("it has no argument %.50q; it has %v", argument, slices.Sorted(maps.Keys(arguments)))
		case value.Kind() == '{':
			return fmt.Errorf("%s is an object, and an input is a text, a number, a boolean or a list of them", argument)
		}
	}
	return nil
}
