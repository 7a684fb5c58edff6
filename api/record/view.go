package record

import "github.com/fabric-intelligence/fabric/api"

// A view is a record as the API returns it, with what its digests point at and
// what the plane knows outside the log. Blobs are included when one record is
// read, and left out of lists.

// An OperationView is the view of an [Operation].
type OperationView struct {
	Operation
	WaitsFor string     `json:"waits_for,omitzero"`
	Calls    []api.Call `json:"calls,omitempty"`
	Result   *Receipt   `json:"result,omitzero"`
	Outputs  []api.JSON `json:"outputs,omitempty" doc:"One for each call."`
	Erased   bool       `json:"erased,omitzero" doc:"Its calls, or its receipt and outputs, were."`

	Pictures []api.Digest `json:"pictures,omitempty" doc:"Those that the plane holds for it. It serves the ones that the receipt names."`
}

// A RequestView is the view of a [Request].
type RequestView struct {
	Request
	Asked  api.JSON `json:"asked,omitzero" doc:"The request's blob, whose RFC 8785 form has the record's digest."`
	Reason string   `json:"reason,omitzero" doc:"Why it was rejected."`
	Erased bool     `json:"erased,omitzero" doc:"What it asked for was."`
	Seal   []byte   `json:"seal,omitzero" doc:"Of a request to activate a bundle: the plane's seal on its preview."`
	Shown  *Words   `json:"shown,omitzero" doc:"The blob of the command or the memory that it shows those who may approve it."`
}

// A CapabilityView is the view of a [Capability].
type CapabilityView struct {
	Capability
	Contract *api.Contract `json:"contract,omitzero"`
}

// An AgentView is the view of an [Agent].
type AgentView struct {
	Agent
	StopReason string   `json:"stop_reason,omitzero"`
	Online     bool     `json:"online"`
	Seen       api.Time `json:"seen,omitzero"`
	Skew       int64    `json:"skew_ms" doc:"How far its clock is ahead of the plane's."`
}

// How an active agent stands, unless it is [Stopped].
const (
	Online  = "online"
	Offline = "offline"
	Paused  = "paused"
)

// Presence is the one word for how an agent stands.
func (a AgentView) Presence() string {
	switch {
	case a.State != Active:
		return string(a.State)
	case a.Stop != nil:
		return string(Stopped)
	case !a.Online:
		return Offline
	case a.Paused:
		return Paused
	default:
		return Online
	}
}

// A Provider is how one stands across the active agents.
type Provider struct {
	Name    string   `json:"name"`
	Agents  int      `json:"agents" doc:"How many offer it."`
	Online  int      `json:"online" doc:"How many of those take work."`
	Healthy int      `json:"healthy" doc:"On how many of those it can work now."`
	Checked api.Time `json:"checked,omitzero" doc:"The latest poll, each of which repeats an agent's health."`
}

// An EvidenceView is the view of an [Evidence] record.
type EvidenceView struct {
	Evidence
	Bundle []byte `json:"bundle,omitzero"`
}

// A GraphView is the view of a [Graph].
type GraphView struct {
	Graph
	Compiled *api.Graph `json:"compiled,omitzero"`
	Source   string     `json:"source,omitzero"`
}

// A CommissionView is the view of a [Commission].
type CommissionView struct {
	Commission
	Scope *api.Commission `json:"scope,omitzero" doc:"Left out once it is erased."`
	Next  api.Time        `json:"next,omitzero" doc:"When its schedule next starts a run."`
	// Problems are what someone should know of one that is in force: a procedure or a query
	// that cannot be read, tickets that were refused, a latest run that failed, a spent budget.
	Problems []string `json:"problems,omitempty"`
}

// A RunView is the view of a [Run].
type RunView struct {
	Run
	Given *Inputs             `json:"given,omitzero"`
	Steps []Progress          `json:"steps" doc:"The latest word on each step that has an operation."`
	Cause string              `json:"cause,omitzero" doc:"Why it failed, or was stopped."`
	Kept  map[string][]string `json:"kept,omitempty" doc:"If it failed: by boundary, the nodes that were not rolled back because that had succeeded."`
}

// Progress is one event of a run. Without a node, it is of the run itself; without an
// operation or a request, of the node.
type Progress struct {
	Index int64    `json:"index"`
	Time  api.Time `json:"time,omitzero"`
	Run   string   `json:"run"`
	Round int      `json:"round"`
	State State    `json:"state"`
	Cause string   `json:"cause,omitzero"`

	Node     string `json:"node,omitzero"`
	Item     int    `json:"item,omitzero"`
	Rollback bool   `json:"rollback,omitzero"`
	Request  string `json:"request,omitzero" doc:"The id to approve, when the state is held."`

	Operation string                  `json:"operation,omitzero"`
	Mode      Mode                    `json:"mode,omitzero"`
	Agent     string                  `json:"agent,omitzero"`
	Wrote     map[api.Path]api.Digest `json:"wrote,omitempty" doc:"For a dry run, what it would write."`
	Replaced  map[api.Path]api.Digest `json:"replaced,omitempty"`
	Edited    []api.Path              `json:"edited,omitempty" doc:"The targets that it reads and changes."`
}

// Readiness is how far a capability, a graph or a commission is from its next state,
// in the words of that step's own gate.
type Readiness struct {
	api.Key
	State  State      `json:"state"`
	Digest api.Digest `json:"digest"`
	Causes []string   `json:"causes,omitempty" doc:"Why it is suspended."`
	Family api.JSON   `json:"family,omitzero" doc:"For a graph of a family, its rules and how many reviewed runs count, as graph.certify gives them."`
	// Next is nothing for one that has no further to go.
	Next     string     `json:"next,omitzero" doc:"The action that would move it on."`
	Blockers []api.Line `json:"blockers" doc:"What that action lacks, besides sign-offs."`
	Awaits   []api.Line `json:"awaits" doc:"The sign-offs that it would be held for."`
	Met      []api.Line `json:"met"`
	Output   api.JSON   `json:"output,omitzero" doc:"The gate's: for a promotion, the scorecard."`
}

// An Impact is all that rests, or rested, on a principal's keys, a piece of evidence or a digest.
type Impact struct {
	Of       api.Key `json:"of" doc:"What the name turned out to mean."`
	From     int64   `json:"from" doc:"For a principal, evidence counts if it was admitted at this index or later."`
	Evidence int     `json:"evidence" doc:"How many pieces that is."`
	// Authority has those that would be suspended, and those that are.
	Authority  []Reliance `json:"authority" doc:"Capabilities, graphs, commissions and unfinished runs."`
	Operations []Reliance `json:"operations" doc:"Those that started on it, and those that wait to."`
}

// A Reliance is one record in an [Impact].
type Reliance struct {
	api.Key
	State   State   `json:"state"`
	Through api.Key `json:"through" doc:"What it rests on directly."`
	// Targets are what an operation wrote, or would.
	Targets []api.Path `json:"targets,omitempty"`
	Agent   string     `json:"agent,omitzero"`
}

// WaitsForTurn starts the [OperationView.WaitsFor] of an operation that nothing holds up.
const WaitsForTurn = "its turn"
