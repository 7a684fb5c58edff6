package record

import (
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// The kinds by which a demonstration becomes a graph.
const (
	KindRecording   = "recording"
	KindReservation = "reservation"
	KindAdapter     = "adapter"
	KindSandbox     = "sandbox"
)

// A recording is [Running], and then [Stopped], [Discarded] or deleted. A sandbox is [Open], controlled, [Granted] and then [Used].
const (
	Deleted    State = "deleted"
	Controlled State = "controlled"
)

// A Recording is kept under the id of the request that started it. It holds only identifiers, and grants nothing.
type Recording struct {
	Meta
	State        State      `json:"state"`
	Requester    string     `json:"requester" doc:"Who consented."`
	Agent        string     `json:"agent"`
	Ticket       string     `json:"ticket"`
	Reservation  string     `json:"reservation"`
	Applications []string   `json:"applications"`
	Pictures     bool       `json:"pictures" doc:"There is consent to them too."`
	Consent      api.Digest `json:"consent"`
	Started      api.Time   `json:"started"`
	Ends         api.Time   `json:"ends" doc:"When it was stopped or, while it runs, when it will be at the latest."`
	Drained      bool       `json:"drained" doc:"Its workstation has sent all that it has."`

	Count    int64                        `json:"count" doc:"Of its observations."`
	Segments []api.Digest                 `json:"segments"`
	Builds   map[api.Digest]AttestedBuild `json:"builds,omitempty" doc:"The adapters' builds that were attested when they were seen."`
	Reviews  api.Digest                   `json:"reviews,omitzero"`
	Revision int                          `json:"revision" doc:"It rises with each segment, and each review of steps."`
	Analysis *Analysis                    `json:"analysis,omitzero" doc:"The latest."`
	Shredded api.Digest                   `json:"shredded,omitzero" doc:"The latest receipt for the deletion of its pictures."`
}

// An AttestedBuild counts from one observation and one time on, so that a later attestation raises no grade.
type AttestedBuild struct {
	Application string     `json:"application"`
	Attestation api.Digest `json:"attestation"`
	From        int64      `json:"from"`
	Since       api.Time   `json:"since"`
}

// An Analysis is [Running], and then [Succeeded], [Failed] or [Cancelled].
type Analysis struct {
	State    State       `json:"state"`
	Round    int         `json:"round"`
	Name     string      `json:"name"`
	Revision int         `json:"revision" doc:"Of the recording. It is out of date once that has risen."`
	Started  api.Time    `json:"started"`
	Deadline api.Seconds `json:"deadline" doc:"From its start."`
	Cause    string      `json:"cause,omitzero"`
	Seal     api.Digest  `json:"seal,omitzero"`
	Content  api.Digest  `json:"content,omitzero"`
}

// A Reservation gives a ticket its one recording. It is kept under the ticket's identity.
type Reservation struct {
	Meta
	Recording string   `json:"recording" doc:"Nothing, once it is free again."`
	Freed     api.Time `json:"freed,omitzero" doc:"When it last was. No earlier consent counts."`
}

// An Adapter is an attested build, kept under its digest.
type Adapter struct {
	Meta
	Application string     `json:"application"`
	Attestation api.Digest `json:"attestation"`
}

// A Sandbox is a disposable folder for one rehearsal, kept under the folder's name.
type Sandbox struct {
	Meta
	State       State      `json:"state"`
	Agent       string     `json:"agent"`
	Attestation api.Digest `json:"attestation"`
	Expires     api.Time   `json:"expires" doc:"By when its run must start."`

	Requester string     `json:"requester,omitzero" doc:"Who consented to live control."`
	Consent   api.Digest `json:"consent,omitzero"`
	Fence     int64      `json:"fence,omitzero"`

	Rehearsal *Rehearsal `json:"rehearsal,omitzero"`
	Run       string     `json:"run,omitzero"`
}

// A Rehearsal is the exact run that a sandbox is granted for.
type Rehearsal struct {
	Recording string       `json:"recording"`
	Graph     Pin          `json:"graph"`
	Check     string       `json:"check" doc:"The dry run."`
	Inputs    api.Digest   `json:"inputs" doc:"The seal on that run's inputs."`
	Rests     []api.Digest `json:"rests" doc:"The evidence that must stand for a step to start."`
}

// A Confinement holds a run to a sandbox.
type Confinement struct {
	Sandbox string `json:"sandbox"`
	Agent   string `json:"agent"`
	Root    string `json:"root"`
}

// RehearsalRoots starts the name of each root that an agent offers under live control, and of no other.
const RehearsalRoots = "rehearsal-"

// RehearsalRoot names the root that a sandbox is while a fence holds. Work for an earlier fence can never find it.
func RehearsalRoot(fence int64) string { return RehearsalRoots + strconv.FormatInt(fence, 10) }

// A Segment is the blob of some observations.
type Segment struct {
	Salt         string                `json:"salt"`
	Observations []observe.Observation `json:"observations"`
}

// Reviews is the blob of all that people have said of a recording.
type Reviews struct {
	Salt    string   `json:"salt"`
	Reviews []Remark `json:"reviews"`
}

// A Remark is one verdict, on a step or on a gap. The highest number is the latest.
type Remark struct {
	Number int      `json:"number"`
	By     string   `json:"by"`
	At     api.Time `json:"at"`
	// Of is the step's id, which no revision changes.
	Of   api.Digest      `json:"of,omitzero"`
	Step *api.StepReview `json:"step,omitzero"`
	Gap  *api.Triage     `json:"gap,omitzero"`
}

// Findings is the blob of an analysis.
type Findings struct {
	Salt   string         `json:"salt"`
	Source string         `json:"source" doc:"The candidate's file. Nothing, if no step can run."`
	Gaps   []RecordingGap `json:"gaps"`
}

// Each type's kind.

func (Recording) Kind() string   { return KindRecording }
func (Reservation) Kind() string { return KindReservation }
func (Adapter) Kind() string     { return KindAdapter }
func (Sandbox) Kind() string     { return KindSandbox }
