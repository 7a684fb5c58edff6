package record

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// A RecordingState is a recording with the limits that its workstation paces itself by.
type RecordingState struct {
	Recording
	MaxSegments int         `json:"max_segments"`
	Late        api.Seconds `json:"late" doc:"How long after its end an observation may be."`
}

// A TaskWorkspace is the fold of a recording's facts, with one page of its steps.
type TaskWorkspace struct {
	Recording    Recording          `json:"recording"`
	Applications []ApplicationState `json:"applications"`
	Activity     []Activity         `json:"activity" doc:"The latest, newest first."`
	Outages      []Outage           `json:"outages" doc:"The first 100."`
	Handoffs     []Handoff          `json:"handoffs" doc:"The first 100."`

	Tally StepTally      `json:"tally"`
	Steps []RecordedStep `json:"steps"`
	Total int            `json:"total" doc:"Of the steps that were selected, on all pages."`

	Progress  *AnalysisProgress `json:"progress,omitzero" doc:"Of an analysis that this plane is running."`
	Candidate *CandidateGraph   `json:"candidate,omitzero"`
}

// An ApplicationState is what was last seen of one application, or of a repository.
type ApplicationState struct {
	Name      string                `json:"name" doc:"Nothing, for the recorder itself."`
	Sources   []SourceHealth        `json:"sources"`
	Snapshots []observe.Observation `json:"snapshots" doc:"The latest of each source and subject, up to 20."`
	Subjects  int                   `json:"subjects" doc:"How many were changed."`
}

// SourceHealth is how one source stands for one application.
type SourceHealth struct {
	Source       observe.Source    `json:"source"`
	Condition    observe.Condition `json:"condition"`
	Cause        string            `json:"cause,omitzero"`
	Observations int               `json:"observations"`
	Refused      int               `json:"refused"`
}

// Activity is one observation, in brief.
type Activity struct {
	At          api.Time       `json:"at"`
	Application string         `json:"application"`
	Source      observe.Source `json:"source"`
	Kind        observe.Kind   `json:"kind"`
	Says        string         `json:"says"`
}

// An Outage is a time in which a source saw nothing, or a message that it refused. Its grade is unobserved.
type Outage struct {
	Application string         `json:"application"`
	Source      observe.Source `json:"source"`
	From        api.Time       `json:"from"`
	Until       api.Time       `json:"until,omitzero" doc:"Left out if it never ended."`
	Cause       string         `json:"cause"`
	Lost        int            `json:"lost,omitzero"`
}

// A Handoff is a file that one step wrote and a later one read, known by its digest.
type Handoff struct {
	Digest api.Digest `json:"digest,omitzero" doc:"Left out if the file could not be hashed, and is known by its place."`
	Name   string     `json:"name"`
	From   int        `json:"from" doc:"A step's number."`
	To     int        `json:"to"`
}

// A StepTally counts steps.
type StepTally struct {
	Steps   int                   `json:"steps"`
	Grades  map[observe.Grade]int `json:"grades"`
	Reviews map[string]int        `json:"reviews" doc:"By how they stand."`
}

// A Label says how one field of a step is known.
type Label string

// The labels. What a person supplied is deduced.
const (
	Seen    Label = "seen"
	Deduced Label = "deduced"
	Missing Label = "missing"
)

// How a step stands.
const (
	Unreviewed = "unreviewed"
	Confirmed  = "confirmed"
	Revised    = "revised"
	Excluded   = "excluded"
)

// A RecordedStep is one thing that the person did.
type RecordedStep struct {
	Number      int            `json:"number" doc:"From 1, in recorded order."`
	ID          api.Digest     `json:"id" doc:"Of the original, which never changes."`
	Digest      api.Digest     `json:"digest" doc:"Of the step as it stands. A review names it."`
	At          api.Time       `json:"at"`
	Application string         `json:"application"`
	Source      observe.Source `json:"source"`
	Operation   string         `json:"operation,omitzero" doc:"The one that it was resolved from."`

	Grade   observe.Grade `json:"grade"`
	Reasons []string      `json:"reasons,omitempty" doc:"Why it is not higher."`

	Meaning
	Original *Meaning `json:"original,omitzero" doc:"If it is revised."`
	Review   string   `json:"review"`
	Reviewer string   `json:"reviewer,omitzero"`

	Before *observe.Observation `json:"before,omitzero"`
	After  *observe.Observation `json:"after"`
}

// Meaning is what a step is taken to be.
type Meaning struct {
	Verb      Labelled       `json:"verb" doc:"As a capability's name."`
	Object    Labelled       `json:"object"`
	Effect    Labelled       `json:"effect" doc:"What differs afterwards."`
	Arguments []StepArgument `json:"arguments" doc:"By name."`
}

// Labelled is a field of a step, in words.
type Labelled struct {
	Value string `json:"value"`
	Label Label  `json:"label"`
}

// A StepArgument is one of a step's.
type StepArgument struct {
	Name  string        `json:"name"`
	Value api.JSON      `json:"value,omitzero"`
	File  *observe.File `json:"file,omitzero" doc:"In place of a value. It is always an input or a hand-off."`
	Label Label         `json:"label"`
	Input string        `json:"input,omitzero" doc:"The one that a person marked it as."`
}

// AnalysisProgress counts steps.
type AnalysisProgress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// A CandidateGraph is what the latest analysis gave.
type CandidateGraph struct {
	Graph      *Pin           `json:"graph,omitzero" doc:"Left out if no step can run."`
	Source     string         `json:"source" doc:"Its file, for graph.register."`
	Steps      []AnalysedStep `json:"steps"`
	Gaps       []RecordingGap `json:"gaps"`
	Stale      bool           `json:"stale" doc:"The recording has been reviewed or added to since."`
	Registered State          `json:"registered,omitzero" doc:"The state of this very graph, if it is."`
}

// The kinds of gap.
const (
	CapabilityGap = "capability" // what was done is known, and nothing qualified can do it
	EvidenceGap   = "evidence"   // it is not known exactly
	ReviewGap     = "review"     // the steps do not make a graph as they stand
)

// A RecordingGap is why some steps, or some time, are not in a candidate.
type RecordingGap struct {
	Digest      api.Digest `json:"digest" doc:"The same in each analysis that finds it."`
	Kind        string     `json:"kind"`
	Application string     `json:"application"`
	Says        string     `json:"says"`
	Steps       []int      `json:"steps" doc:"The numbers of the first 100."`
	Count       int        `json:"count"`
	Next        []string   `json:"next" doc:"In order. For an evidence gap, the plan to record again."`

	Capability string    `json:"capability,omitzero"`
	Need       *api.Need `json:"need,omitzero" doc:"For the Toolsmith, if there is no such capability to qualify."`

	// The rest is as things are now.
	Ready  bool        `json:"ready,omitzero" doc:"Its capability has qualified since: analyse again."`
	Triage *api.Triage `json:"triage,omitzero"`
}
