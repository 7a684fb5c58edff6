package api

// StartRecording is a workstation's request to record. The evidence is a person's consent, and the seal its ticket.
type StartRecording struct {
	Sealed
	PlaneSealed
}

// Blobs implements [Carrier].
func (s *StartRecording) Blobs() []*Blob { return append(s.Sealed.Blobs(), s.PlaneSealed.Blobs()...) }

// AppendRecording adds observations to a recording, as one segment.
type AppendRecording struct {
	Recording    string `json:"recording" maxLength:"63"`
	Observations []JSON `json:"observations,omitempty" maxItems:"5000" doc:"In order, with no gaps. They are not stored with the request."`

	Span *Span `json:"span,omitzero" doc:"The plane fills it in."`
	Kept
}

// A Span is what a gate is shown of a segment.
type Span struct {
	First        int64    `json:"first"`
	Last         int64    `json:"last"`
	Latest       Time     `json:"latest"`
	Applications []string `json:"applications" doc:"Without the repositories of readiness checks."`
	Sources      []string `json:"sources"`
	Builds       []Digest `json:"builds" doc:"Those that were ever attested."`
}

// Bare implements [Confidential].
func (a AppendRecording) Bare() Action { a.Observations = nil; return a }

// StopRecording ends capture. Its workstation asks once it has sent all that it has.
type StopRecording struct {
	Recording string `json:"recording" maxLength:"63"`
}

// CancelRecording ends capture, and erases what there is.
type CancelRecording struct {
	Recording string `json:"recording" maxLength:"63"`
}

// DeleteRecording erases a recording's content, leaves its tombstone, and frees its ticket.
type DeleteRecording struct {
	Recording string `json:"recording" maxLength:"63"`
}

// ShredPictures logs a workstation's signed receipt for the pictures that it deleted.
type ShredPictures struct {
	Recording string `json:"recording" maxLength:"63"`
	Sealed
}

// What a person may say of a step.
const (
	Confirm = "confirm"
	Revise  = "revise"
	Exclude = "exclude"
	Restore = "restore" // to the step as it was recorded, and not yet reviewed
)

// A StepReview is a person's word on one step.
type StepReview struct {
	Step    Digest `json:"step" doc:"Its digest, as it was shown. One that has changed since is refused."`
	Verdict string `json:"verdict" enum:"confirm,revise,exclude,restore"`

	Verb      string            `json:"verb,omitzero" maxLength:"63" doc:"To revise: another verb. That lowers the grade for good."`
	Arguments map[string]JSON   `json:"arguments,omitempty" maxProperties:"64" doc:"To revise: those to set. Null removes one."`
	Inputs    map[string]string `json:"inputs,omitempty" maxProperties:"64" doc:"To confirm or revise: by argument, the input that it becomes. An empty name unmarks it."`
}

// What a person may do with a gap.
const (
	Dismiss     = "dismiss"
	Send        = "send" // to the Toolsmith
	RecordAgain = "again"
	Reopen      = "reopen"
)

// A Triage is a person's word on one gap.
type Triage struct {
	Gap         Digest `json:"gap"`
	Verdict     string `json:"verdict" enum:"dismiss,send,again,reopen"`
	Acquisition string `json:"acquisition,omitzero" maxLength:"63" doc:"To send: the one that the caller has opened for its need."`
}

// ReviewRecording records verdicts on steps and gaps, all or none. Its content is every review so far, and replaces the last.
type ReviewRecording struct {
	Recording string       `json:"recording" maxLength:"63"`
	Steps     []StepReview `json:"steps,omitempty" maxItems:"1000" doc:"They are stored without their values."`
	Gaps      []Triage     `json:"gaps,omitempty" maxItems:"1000"`
	Assisted  bool         `json:"assisted,omitzero" doc:"It comes from an assistant, whoever's identity that uses."`

	Replaces Digest `json:"replaces,omitzero" doc:"The plane fills it in."`
	Kept
}

// Bare implements [Confidential].
func (r ReviewRecording) Bare() Action {
	var bare []StepReview
	for _, review := range r.Steps {
		bare = append(bare, StepReview{Step: review.Step, Verdict: review.Verdict})
	}
	r.Steps = bare
	return r
}

// StartAnalysis has the plane make a candidate graph of a recording, in the background.
type StartAnalysis struct {
	Recording string `json:"recording" maxLength:"63"`
	Name      string `json:"name" required:"false" pattern:"^([a-z][a-z0-9_.-]{0,62})?$" doc:"The graph's. Default: the last one, or else one made of the ticket."`
}

// CancelAnalysis ends one that is running, and keeps nothing of it.
type CancelAnalysis struct {
	Recording string `json:"recording" maxLength:"63"`
}

// EndAnalysis records an analysis whole, or why there is none. The seal has its identifiers, and the content the rest.
type EndAnalysis struct {
	Recording string `json:"recording" maxLength:"63"`
	Round     int    `json:"round"`
	Cause     string `json:"cause,omitzero" doc:"Why it failed. It quotes nothing that was observed."`
	PlaneSealed
	Kept
}

// Blobs implements [Carrier].
func (e *EndAnalysis) Blobs() []*Blob { return append(e.PlaneSealed.Blobs(), e.Kept.Blobs()...) }

// Bare implements [Confidential].
func (e EndAnalysis) Bare() Action { return e }

// AttestAdapter records an attestor's signed word on one build of an adapter.
type AttestAdapter struct {
	Sealed
}

// AttestSandbox records an attestor's signed word that a folder is disposable.
type AttestSandbox struct {
	Sealed
}

// ControlSandbox is a workstation's request for live control in a sandbox. The evidence is a person's consent to one run.
type ControlSandbox struct {
	Sandbox string `json:"sandbox" maxLength:"63"`
	Sealed
}

// Rehearse asks that a recording's candidate may run once in a sandbox, exactly as in a dry run.
type Rehearse struct {
	Recording string `json:"recording" maxLength:"63"`
	Sandbox   string `json:"sandbox" maxLength:"63"`
	Check     string `json:"check" maxLength:"63" doc:"The dry run."`
	Assisted  bool   `json:"assisted,omitzero" doc:"It comes from an assistant, whoever's identity that uses."`

	Targets []Path `json:"targets" required:"false" maxItems:"3200" doc:"What the dry run would write. The plane fills it in."`
}

// The actions' names.

func (StartRecording) Action() string  { return "recording.start" }
func (AppendRecording) Action() string { return "recording.append" }
func (StopRecording) Action() string   { return "recording.stop" }
func (CancelRecording) Action() string { return "recording.cancel" }
func (DeleteRecording) Action() string { return "recording.delete" }
func (ShredPictures) Action() string   { return "recording.shred" }
func (ReviewRecording) Action() string { return "recording.review" }
func (Rehearse) Action() string        { return "recording.rehearse" }
func (StartAnalysis) Action() string   { return "analysis.start" }
func (CancelAnalysis) Action() string  { return "analysis.cancel" }
func (EndAnalysis) Action() string     { return "analysis.end" }
func (AttestAdapter) Action() string   { return "adapter.attest" }
func (AttestSandbox) Action() string   { return "sandbox.attest" }
func (ControlSandbox) Action() string  { return "sandbox.control" }
