package task

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Tally counts the steps.
func (w *Workspace) Tally() record.StepTally {
	t := record.StepTally{Steps: len(w.Steps), Grades: map[observe.Grade]int{}, Reviews: map[string]int{}}
	for _, step := range w.Steps {
		t.Grades[step.Grade]++
		t.Reviews[step.Review]++
	}
	return t
}

// Activity returns the latest observations in brief, newest first.
func (w *Workspace) Activity(limit int) (latest []record.Activity) {
	for _, o := range slices.Backward(w.observations) {
		if len(latest) == limit {
			break
		}
		says := object(o.Subject)
		switch {
		case o.Kind == observe.Before:
			continue
		case o.Report != nil:
			says = strings.Trim(string(o.Report.Condition)+": "+o.Report.Cause, ": ")
		case o.Change != nil:
			says = strings.TrimSpace(o.Change.Verb + " " + says)
		}
		latest = append(latest, record.Activity{At: o.At, Application: o.Application, Source: o.Source, Kind: o.Kind, Says: says})
	}
	return latest
}

func object(s observe.Subject) string { return strings.TrimSpace(s.Type + " " + s.Name) }

// View returns the step for a person to review. Of the required arguments, those that it lacks are shown as missing.
func (s *Step) View(required []string) record.RecordedStep {
	v := record.RecordedStep{
		Number: s.Number, ID: s.ID, Digest: s.Digest(), At: s.After.At, Application: s.After.Application, Source: s.After.Source,
		Operation: s.Operation, Grade: s.Grade, Reasons: s.Reasons, Meaning: s.meaning(s.revision, required),
		Review: s.Review, Reviewer: s.Reviewer, Before: s.Before, After: s.After,
	}
	if s.differs() {
		v.Original = new(s.meaning(revision{}, nil))
	}
	return v
}

func (s *Step) meaning(r revision, required []string) record.Meaning {
	c := s.change()
	m := record.Meaning{
		Verb:   labelled(s.capability(cmp.Or(r.Revised, c.Verb)), r.Revised != "" || c.Unsupported != ""),
		Object: labelled(object(s.After.Subject), false),
		Effect: labelled(s.effect(), s.After.Source == observe.Pictures),
	}
	label := func(name string) record.Label {
		if r.Set[name] != nil || slices.Contains(c.Deduced, name) {
			return record.Deduced
		}
		return record.Seen
	}
	for name, value := range s.arguments(r) {
		m.Arguments = append(m.Arguments, record.StepArgument{Name: name, Value: value, Label: label(name), Input: r.Inputs[name]})
	}
	for name, file := range s.Files() {
		m.Arguments = append(m.Arguments, record.StepArgument{Name: name, File: &file, Label: label(name), Input: r.Inputs[name]})
	}
	for _, name := range required {
		if !slices.ContainsFunc(m.Arguments, func(a record.StepArgument) bool { return a.Name == name }) {
			m.Arguments = append(m.Arguments, record.StepArgument{Name: name, Label: record.Missing})
		}
	}
	slices.SortFunc(m.Arguments, func(a, b record.StepArgument) int { return cmp.Compare(a.Name, b.Name) })
	return m
}

func labelled(value string, deduced bool) record.Labelled {
	switch {
	case value == "":
		return record.Labelled{Label: record.Missing}
	case deduced:
		return record.Labelled{Value: value, Label: record.Deduced}
	}
	return record.Labelled{Value: value, Label: record.Seen}
}

// effect says what differs between the states on either side.
func (s *Step) effect() string {
	if s.Before == nil {
		return ""
	}
	before, after := members(s.Before.State), members(s.After.State)
	if s.After.Source == observe.Pictures {
		return fmt.Sprintf("%s%% of the window changed: %s", after["changed"], bytes.Trim(after["area"], `"`))
	}
	both := maps.Clone(before)
	maps.Copy(both, after)
	spell := func(value api.JSON) string { return fmt.Sprintf("%.80s", cmp.Or(string(value), "nothing")) }
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if !bytes.Equal(before[name], after[name]) {
			differences = append(differences, fmt.Sprintf("%s: %s → %s", name, spell(before[name]), spell(after[name])))
		}
	}
	return strings.Join(differences, "; ")
}
