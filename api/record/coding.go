package record

import "github.com/fabric-intelligence/fabric/api"

// The kinds that coding assistants write.
const (
	KindProcess = "process"
	KindPacket  = "packet"
	KindCommand = "command"
	KindWatch   = "watch"
)

// KindRepository is what a process's memories are about. No record has that kind.
const KindRepository = "repository"

// Finished is the state of a process that has handed off.
const Finished State = "finished"

// A Process is one stretch of an assistant's work. It is kept under its acknowledgment.
type Process struct {
	Meta
	State     State        `json:"state" doc:"open or finished."`
	Principal string       `json:"principal"`
	Checkout  api.Checkout `json:"checkout" doc:"When it began."`
	Since     api.Time     `json:"since"`
	Chain     []string     `json:"chain" doc:"Its retrieval, evaluation and decision, as far as they go."`
	HandOff   string       `json:"handoff,omitzero"`
}

// A Fractal is a memory's place in a process.
type Fractal struct {
	Process  string   `json:"process"`
	Role     string   `json:"role"`
	Cites    []string `json:"cites"`
	Replaces string   `json:"replaces"`
}

// What a recall may be followed by.
const (
	ReadOnlyRecall  = "read_only_recall"
	ReadWriteRecall = "read_write"
)

// Recalled is what is remembered of a repository. It is advice.
type Recalled struct {
	Authority string       `json:"authority" enum:"read_only_recall,read_write"`
	Process   *Process     `json:"process,omitzero" doc:"The one that was named, if it is the caller's."`
	Own       []MemoryView `json:"own" doc:"The latest of that process, oldest first."`
	HandOff   *MemoryView  `json:"handoff,omitzero" doc:"The latest."`
	Memories  []MemoryView `json:"memories" doc:"The best for the query, or the latest."`
}

// A Packet is the evidence for one change to a repository. It is kept under the id of the request that opened it.
type Packet struct {
	Meta
	Principal    string                `json:"principal"`
	Person       string                `json:"person"`
	Profile      string                `json:"profile"`
	Checkout     api.Checkout          `json:"checkout"`
	Checks       map[string]api.Digest `json:"checks" doc:"The evidence of the latest result of each."`
	Digest       api.Digest            `json:"digest" doc:"Of its id, profile, checkout and checks."`
	Verification api.Digest            `json:"verification,omitzero" doc:"The evidence of the latest."`
}

// A CheckResult is somebody's word that they ran a check on a checkout, which did not change meanwhile.
type CheckResult struct {
	Scope
	Packet   string       `json:"packet"`
	Check    string       `json:"check"`
	Checkout api.Checkout `json:"checkout"`
	Command  api.Digest   `json:"command" doc:"Of its arguments, as a JSON list."`
	Passed   bool         `json:"passed"`
	Salt     string       `json:"salt"`
}

// A Verification is a verifier's word on one exact packet.
type Verification struct {
	Scope
	Packet string     `json:"packet"`
	Digest api.Digest `json:"digest"`
	Salt   string     `json:"salt"`
}

// A Command is the latest that came of one exact command. It is kept under PRINCIPAL/DIGEST.
type Command struct {
	Meta
	State     State        `json:"state" doc:"granted, while an approval awaits its one use, or used."`
	Principal string       `json:"principal"`
	Classes   []string     `json:"classes"`
	Checkout  api.Checkout `json:"checkout"`
	Since     api.Time     `json:"since"`
	Approvals []api.Digest `json:"approvals"`
}

// Shows returns the digest of the text that a request has for its approvers, which their signature covers.
func (v RequestView) Shows() api.Digest {
	var asked api.Request
	var command api.AskCommand
	switch {
	case v.Action == api.ShareMemory{}.Action():
		return api.Digest(v.Subjects["text"])
	case v.Action == command.Action() && api.Unmarshal(v.Asked, &asked) == nil && api.Unmarshal(asked.Body, &command) == nil && command.Content != nil:
		return command.Content.Digest
	default:
		return ""
	}
}

// A Watch is a principal's latest, under its name: one runs at a time.
type Watch struct {
	Meta
	State      State        `json:"state" doc:"active or stopped."`
	Watch      string       `json:"watch" doc:"The id of the request that started it."`
	Principal  string       `json:"principal"`
	Repository string       `json:"repository"`
	Brief      api.Digest   `json:"brief"`
	Consent    api.Assessor `json:"consent"`
	Deliver    bool         `json:"deliver"`
	EachTurn   bool         `json:"each_turn"`
	Since      api.Time     `json:"since"`
	Limits     WatchLimits  `json:"limits"`

	Input       string   `json:"input" doc:"The user's input under which it was first assessed."`
	Assessments int      `json:"assessments"`
	Tokens      int64    `json:"tokens"`
	Step        string   `json:"step" doc:"The latest, or stop."`
	Steered     api.Time `json:"steered,omitzero"`
	Verifying   bool     `json:"verifying" doc:"It has asked for verification."`
	Spoken      bool     `json:"spoken" doc:"It has given its one message to be delivered."`
	Served      []string `json:"served" doc:"The latest inputs under which any of the principal's watches did."`
}

// WatchLimits are those that a watch started under.
type WatchLimits struct {
	Lifetime    api.Seconds `json:"lifetime"`
	Assessments int         `json:"assessments"`
	Events      int         `json:"events"`
	Tokens      int64       `json:"tokens"`
	Turns       int         `json:"turns"`
	Characters  int         `json:"characters" doc:"Of one turn."`
}

// Each type's kind, or short name.

func (Process) Kind() string      { return KindProcess }
func (Packet) Kind() string       { return KindPacket }
func (Command) Kind() string      { return KindCommand }
func (Watch) Kind() string        { return KindWatch }
func (CheckResult) Type() string  { return "check" }
func (Verification) Type() string { return "verification" }
