package api

import "fmt"

// StartRun begins a run of a graph. The seal is its inputs, each with where it came from.
type StartRun struct {
	Graph      string          `json:"graph" required:"false" maxLength:"80" doc:"NAME@VERSION. Give this or a commission."`
	Commission string          `json:"commission" required:"false" maxLength:"63"`
	Inputs     map[string]JSON `json:"inputs" required:"false" maxProperties:"64"`
	Ticket     string          `json:"ticket" required:"false" maxLength:"1000"`
	Agent      string          `json:"agent" required:"false" maxLength:"63" doc:"For steps whose roots could mean several."`
	DryRun     bool            `json:"dry_run" required:"false"`
	Assisted   bool            `json:"assisted,omitzero" doc:"It comes from an assistant, whoever's identity that uses."`
	Slot       Time            `json:"slot,omitzero" doc:"The time in a commission's schedule that this run is for. Only the plane gives it."`
	Sandbox    string          `json:"sandbox,omitzero" maxLength:"63" doc:"For a rehearsal: the one that recording.rehearse granted."`
	Planned
	PlaneSealed
}

// A StepRef names one operation's place in a run.
type StepRef struct {
	Run      string `json:"run" maxLength:"63"`
	Round    int    `json:"round" doc:"The only one in which it may start."`
	Node     string `json:"node" maxLength:"63"`
	Item     int    `json:"item" minimum:"0" doc:"Its place in the node's list, or 0."`
	Rollback bool   `json:"rollback"`
}

// ID returns the id of the step's record, which is the same in every round.
func (s StepRef) ID() string {
	id := fmt.Sprintf("%s/%s/%d", s.Run, s.Node, s.Item)
	if s.Rollback {
		id += "/rollback"
	}
	return id
}

// AdvanceRun records how a node ended. An approval node is held here until it is approved.
type AdvanceRun struct {
	Run     string `json:"run" maxLength:"63"`
	Round   int    `json:"round"`
	Node    string `json:"node" maxLength:"63"`
	Outcome string `json:"outcome" enum:"succeeded,skipped,failed"`
	Last    int    `json:"last" doc:"The item of the node's last operation, or -1 if it had none."`
	Asks    string `json:"asks,omitzero" doc:"The question of an approval node."`
	Cause   string `json:"cause,omitzero" doc:"Why it failed."`
}

// ReadBack queues a read of files that a step wrote, to see that they are unchanged
// and, with Send, to carry them to the plane for a step on another workstation.
type ReadBack struct {
	Step  StepRef         `json:"step"`
	Files map[Path]Digest `json:"files"`
	Send  bool            `json:"send"`
}

// EndRun records a run's outcome.
type EndRun struct {
	Run   string `json:"run" maxLength:"63"`
	Round int    `json:"round"`
	Cause string `json:"cause,omitzero" doc:"Why it failed, if no node did."`
}

// StopRun is the emergency stop of one run.
type StopRun struct {
	Run    string `json:"run" maxLength:"63"`
	Reason string `json:"reason,omitzero" maxLength:"4000"`
}

// ResumeRun starts a run again. Its finished steps are only read back. With a plan, the seal is its new inputs.
type ResumeRun struct {
	Run      string `json:"run" maxLength:"63"`
	Assisted bool   `json:"assisted,omitzero" doc:"It comes from an assistant, whoever's identity that uses."`
	Planned
	PlaneSealed
}

// The actions' names.

func (StartRun) Action() string   { return "run.start" }
func (AdvanceRun) Action() string { return "run.advance" }
func (ReadBack) Action() string   { return "run.read" }
func (EndRun) Action() string     { return "run.end" }
func (StopRun) Action() string    { return "run.stop" }
func (ResumeRun) Action() string  { return "run.resume" }
