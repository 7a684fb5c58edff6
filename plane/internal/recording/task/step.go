package task

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A Step is one thing that the person did, as it was recorded and as it has been reviewed.
type Step struct {
	Number int
	ID     api.Digest
	// Before is nil if nothing was seen of the state before.
	Before, After *observe.Observation
	Operation     string

	Grade   observe.Grade
	Reasons []string
	// Rests is the attestation or the receipt that a verified step depends on.
	Rests api.Digest
	// Takes has, by argument, the files that earlier steps wrote.
	Takes map[string]Written
	// Altered is an earlier step that wrote a file which this one read, with other content by then.
	Altered *Step
	// Shadowed is set for context or pictures from a time when the application's adapter was working, and so saw what mattered.
	Shadowed bool

	Review, Reviewer string
	revision
	provider string
	at       api.Time
}

// lower is the only way in which a grade changes.
func (s *Step) lower(to observe.Grade, reason string) {
	if to.Below(s.Grade) {
		s.Grade = to
	}
	if !slices.Contains(s.Reasons, reason) {
		s.Reasons = append(s.Reasons, reason)
	}
}

func newStep(before, after *observe.Observation) *Step {
	return &Step{ID: after.Digest, Before: before, After: after, Grade: observe.Verified, Review: record.Unreviewed, provider: after.Application, at: after.At}
}

// observed makes a step of a change or a use, and grades it.
func (w *Workspace) observed(f *Facts, o *observe.Observation) *Step {
	s := newStep(nil, o)
	if o.Change != nil {
		if before := w.observation(o.Change.Before); before != nil && before.Kind == observe.Before && before.Source == o.Source && before.Subject.ID == o.Subject.ID {
			s.Before = before
		}
	}
	if o.Source == observe.Adapter {
		s.provider = cmp.Or(f.Providers[o.Application], o.Application)
	}
	switch {
	case o.Source == observe.Pictures:
		s.lower(observe.Visual, "only pictures show it")
	case o.Source != observe.Adapter || o.Change == nil:
		s.lower(observe.ContextOnly, "only accessibility saw it, which gives no target or argument")
	case o.Change.Unsupported != "":
		s.lower(observe.ContextOnly, "its adapter could not make it out: "+o.Change.Unsupported)
	default:
		s.gradeChannel(f)
		s.gradeArguments(f)
		s.gradeChange()
	}
	return s
}

func (s *Step) gradeChannel(f *Facts) {
	o := s.After
	build, attested := f.Recording.Builds[o.Change.Build]
	switch {
	case !attested || o.Sequence < build.From || o.At < build.Since || build.Application != o.Application:
		s.lower(observe.Observed, "its adapter's build had no attestation that stood when it was recorded")
	case f.Void[build.Attestation]:
		s.lower(observe.Observed, "the attestation of its adapter's build has been revoked")
	default:
		s.Rests = build.Attestation
	}
	if o.Change.Unordered {
		s.lower(observe.Observed, "its channel had skipped a message")
	}
}

func (s *Step) gradeArguments(f *Facts) {
	c := s.After.Change
	if len(c.Files) == 0 && len(members(c.Arguments)) == 0 {
		s.lower(observe.Observed, "none of its arguments was seen")
	}
	if f.Required == nil {
		return
	}
	if required := f.Required(s.capability(c.Verb)); len(required) > 0 {
		seen := members(c.Arguments)
		if i := slices.IndexFunc(required, func(name string) bool { return seen[name] == nil }); i >= 0 {
			s.lower(observe.Observed, "its argument "+required[i]+" was not seen")
		}
	}
}

func (s *Step) gradeChange() {
	o := s.After
	if o.Subject.Type == "" || o.Subject.ID == "" {
		s.lower(observe.ContextOnly, "its adapter did not say what it was done to")
	}
	switch {
	case s.Before == nil || s.Before.State == nil || o.State == nil:
		s.lower(observe.Observed, "the state before or after it was not seen")
	case bytes.Equal(s.Before.State, o.State): // both are in their canonical form
		s.lower(observe.Observed, "nothing differs afterwards")
	}
	switch o.Change.Check {
	case observe.Passed:
	case observe.Mismatch:
		s.lower(observe.Observed, "what was read back is not what was asked for")
	default:
		s.lower(observe.Observed, "it was not read back")
	}
}

func (s *Step) change() *observe.Change { return cmp.Or(s.After.Change, &observe.Change{}) }

// Verb returns the step's verb as it stands, or nothing if that is not known.
func (s *Step) Verb() string { return cmp.Or(s.Revised, s.change().Verb) }

// Capability returns the name of what would do the step, or nothing.
func (s *Step) Capability() string { return s.capability(s.Verb()) }

// CapabilityAs is [Step.Capability] if a review gave the step this verb, or none.
func (s *Step) CapabilityAs(verb string) string { return s.capability(cmp.Or(verb, s.Verb())) }

func (s *Step) capability(verb string) string {
	switch verb {
	case "":
		return ""
	case "navigate": // in any application, and only ever by accessibility selectors
		return "desktop.navigate"
	}
	return s.provider + "." + verb
}

// Document names the working copy that the step is on. A step that is on none has its own.
func (s *Step) Document() string {
	return s.After.Application + "/" + cmp.Or(s.change().Document, string(s.ID))
}

// Files yields the step's files by argument: those that it read, and then those that it wrote.
func (s *Step) Files() iter.Seq2[string, observe.File] {
	return func(yield func(string, observe.File) bool) {
		files := s.change().Files
		names := slices.Sorted(maps.Keys(files))
		for _, written := range []bool{false, true} {
			for _, name := range names {
				if files[name].Written == written && !yield(name, files[name]) {
					return
				}
			}
		}
	}
}

// Arguments returns those that are not files, as they stand. The map is the caller's.
func (s *Step) Arguments() map[string]api.JSON { return s.arguments(s.revision) }

func (s *Step) arguments(r revision) map[string]api.JSON {
	arguments := members(s.change().Arguments)
	maps.Copy(arguments, r.Set)
	maps.DeleteFunc(arguments, func(name string, value api.JSON) bool {
		_, isFile := s.change().Files[name]
		return isFile || value.Kind() == 'n'
	})
	return arguments
}

func members(object api.JSON) map[string]api.JSON {
	all := map[string]api.JSON{}
	_ = api.Unmarshal(object, &all) // what is absent has none
	return all
}
