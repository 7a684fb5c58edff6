// Package observe is the vocabulary of a recording: what a workstation saw, and how far that is evidence.
//
// An observation holds meaning, never input. It has no field for a key, the clipboard, a place on the screen or
// a script, and [Observation.Check] refuses a state that names one. The recorder and the plane both call it.
package observe

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// A Source is a way of seeing an application. Each has its own health.
type Source string

// The sources.
const (
	Adapter       Source = "adapter"       // code inside the application, over a signed channel
	Operation     Source = "operation"     // work that ran through Fabric; only the plane gives it
	Accessibility Source = "accessibility" // context
	Pictures      Source = "pictures"      // for review only
	Readiness     Source = "readiness"     // a read-only look at Git or Perforce
	Recorder      Source = "recorder"      // what the recorder says of itself
)

// A Kind is what an observation is of.
type Kind string

// The kinds. Only a change or a use can be a step.
const (
	Before   Kind = "before"   // a subject's state, just ahead of the change that cites it
	Changed  Kind = "change"   // its state afterwards
	Used     Kind = "use"      // a control was operated or a dialog opened, to no known effect
	Focus    Kind = "focus"    // the person turned to something
	Snapshot Kind = "snapshot" // an application's or a repository's state
	Health   Kind = "health"   // a source began, failed or ended
	Refusal  Kind = "refusal"  // a message was not taken
)

// kinds has what each source may give.
var kinds = map[Source][]Kind{
	Adapter:       {Before, Changed, Snapshot, Health, Refusal},
	Accessibility: {Used, Focus, Snapshot, Health},
	Pictures:      {Before, Changed, Health},
	Readiness:     {Snapshot, Health},
	Recorder:      {Health},
}

// An Observation is one thing that a source saw.
type Observation struct {
	Sequence    int64    `json:"sequence" doc:"From 1, with no gaps, across all of a recording's sources."`
	At          api.Time `json:"at" doc:"By the plane's clock: the recording's start, and the time that the workstation has counted since."`
	Application string   `json:"application" doc:"Nothing, for what the recorder says of itself."`
	Source      Source   `json:"source"`
	Kind        Kind     `json:"kind"`
	Subject     Subject  `json:"subject,omitzero"`
	State       api.JSON `json:"state,omitzero" doc:"An object."`

	Change *Change `json:"change,omitzero"`
	Report *Report `json:"report,omitzero" doc:"Of a health or a refusal."`

	// Salt keeps the digest, which may outlive a deletion, from confirming a guess.
	Salt   string     `json:"salt"`
	Digest api.Digest `json:"digest,omitzero" doc:"Of all the rest."`
}

// A Subject is the thing observed.
type Subject struct {
	Type string `json:"type,omitzero" doc:"As in object, layer, component or push button."`
	ID   string `json:"id,omitzero" doc:"The same throughout the recording, also after a rename."`
	Name string `json:"name,omitzero"`
}

// A Change says what was done to a subject.
type Change struct {
	Before int64 `json:"before" doc:"The sequence of the observation of the state before."`
	// The rest is an adapter's. Pictures give none of it.
	Verb      string          `json:"verb,omitzero" doc:"A capability's name without its provider, as in object.rename."`
	Document  string          `json:"document,omitzero" doc:"The same for all changes to one working copy."`
	Arguments api.JSON        `json:"arguments,omitzero" doc:"An object, without the files."`
	Deduced   []string        `json:"deduced,omitempty" doc:"The arguments and files that were worked out, and not read."`
	Files     map[string]File `json:"files,omitempty" doc:"By argument."`
	Check     Check           `json:"check,omitzero"`
	Build     api.Digest      `json:"build,omitzero" doc:"The adapter's."`
	// Unordered is set once its channel has skipped a message.
	Unordered bool `json:"unordered,omitzero"`
	// Unsupported says what the adapter could not make out.
	Unsupported string `json:"unsupported,omitzero"`
}

// A File is one that a change read or wrote. Where it is on the workstation stays there.
type File struct {
	Name    string     `json:"name" doc:"Without its folder."`
	ID      string     `json:"id" doc:"The same for the same place, throughout the recording."`
	Path    api.Path   `json:"path,omitzero" doc:"If it is in one of the agent's roots."`
	Digest  api.Digest `json:"digest,omitzero" doc:"As the recorder found it, just afterwards."`
	Written bool       `json:"written,omitzero"`
}

// A Check is the outcome of reading a change back. The zero value is that nothing was.
type Check string

// The outcomes.
const (
	Passed   Check = "passed"
	Mismatch Check = "mismatch"
)

// A Condition is a source's health.
type Condition string

// The conditions.
const (
	Waiting Condition = "waiting" // it has yet to see its application
	Working Condition = "working"
	Failed  Condition = "failed" // what happens from here is unobserved
	Ended   Condition = "ended"  // in good order
)

// A Report is a source's health, or why it refused a message. A refusal has no condition.
type Report struct {
	Condition Condition `json:"condition,omitzero"`
	Cause     string    `json:"cause,omitzero" doc:"With the next step. It quotes nothing that was observed."`
	Lost      int       `json:"lost,omitzero" doc:"How many events were dropped or refused."`
}

// Reporting returns the observation of a source's health.
func Reporting(application string, source Source, condition Condition, cause string) Observation {
	return Observation{Application: application, Source: source, Kind: Health, Report: &Report{Condition: condition, Cause: cause}}
}

// Seal gives an observation its place, its salt and its digest.
func (o *Observation) Seal(sequence int64) (err error) {
	o.Sequence, o.Salt = sequence, rand.Text()
	o.Digest, err = o.sum()
	return err
}

func (o *Observation) sum() (api.Digest, error) {
	bare := *o
	bare.Digest = ""
	data, err := api.Canonical(bare)
	return api.DigestOf(data), err
}

// Verify is [Observation.Check] for one that is sealed.
func (o *Observation) Verify() error {
	if err := o.Check(); err != nil {
		return err
	}
	if digest, err := o.sum(); err != nil || digest != o.Digest || o.Salt == "" || len(o.Salt) > MaxNameBytes {
		return errors.New("its digest is not that of its content")
	}
	if o.Change != nil && (o.Change.Before < 1 || o.Change.Before >= o.Sequence) {
		return errors.New("its state before is no earlier observation")
	}
	return nil
}

// Check refuses what is out of shape, too large, or never to be kept. Its error quotes no value.
func (o *Observation) Check() error {
	switch {
	case !slices.Contains(kinds[o.Source], o.Kind):
		return fmt.Errorf("the source %.20q gives no %.20q", o.Source, o.Kind)
	case (o.Application != "" || o.Source != Recorder) && api.CheckName(o.Application) != nil:
		return errors.New("its application is not a name")
	case (o.Change != nil) != (o.Kind == Changed), (o.Report != nil) != (o.Kind == Health || o.Kind == Refusal):
		return fmt.Errorf("it does not have the parts of a %s", o.Kind)
	case o.Source != Adapter && o.Source != Readiness && o.Subject.Name != "":
		return fmt.Errorf("%s keeps no name, since someone may have typed it", o.Source)
	}
	err := errors.Join(checkTexts(MaxNameBytes, o.Subject.Type, o.Subject.ID, o.Subject.Name), checkState(o.Source, "state", o.State))
	switch {
	case err != nil:
		return err
	case o.Change != nil:
		return o.Change.check(o.Source)
	case o.Report != nil:
		return o.Report.check(o.Kind)
	}
	return nil
}

func (r *Report) check(kind Kind) error {
	if slices.Contains([]Condition{Waiting, Working, Failed, Ended}, r.Condition) != (kind == Health) || r.Lost < 0 {
		return errors.New("its report is of no known condition")
	}
	return checkTexts(MaxCauseBytes, r.Cause)
}
