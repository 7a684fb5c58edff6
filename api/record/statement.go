package record

import "github.com/fabric-intelligence/fabric/api"

// The predicates by which authority is earned. People and attestors sign the first
// three, and the plane the rest. Where one has a salt, that keeps its content from
// being guessed, and makes a second signature new evidence.

// An Attestation is an attestor's word that it watched one smoke.
type Attestation struct {
	Scope
	Operation string      `json:"operation"`
	Contract  api.Digest  `json:"contract"`
	Receipt   api.Digest  `json:"receipt"`
	Checked   []string    `json:"checked" doc:"What it found true: disposable, isolated, effect, read_back, clean_up."`
	Lifetime  api.Seconds `json:"lifetime" doc:"How long it counts, from when the receipt was admitted."`
}

// A Judgment is a person's verdict on finished operations.
type Judgment struct {
	Scope
	Operations map[string]Judging `json:"operations" doc:"By id."`
	Salt       string             `json:"salt"`
}

// Judging is what a [Judgment] says of one operation.
type Judging struct {
	Receipt  api.Digest `json:"receipt,omitzero"`
	Accepted bool       `json:"accepted"`
	Manual   bool       `json:"manual" doc:"Someone had to finish the work by hand."`
	Fault    string     `json:"fault" doc:"Of one that is rejected: false_completion, unauthorised_write or nothing."`
}

// A Review is a person's word on a graph, or on a capability with an exact set of cases.
type Review struct {
	Scope
	Of    Pin        `json:"of"`
	Cases []CaseLine `json:"cases"`
	Salt  string     `json:"salt"`
}

// A Registration is a graph as the plane compiled it.
type Registration struct {
	Scope
	Graph  api.Graph  `json:"graph"`
	Digest api.Digest `json:"digest"`
	Source string     `json:"source" doc:"The file that it was compiled from."`
	Salt   string     `json:"salt"`
}

// A Charter is a commission's scope, as it was asked for.
type Charter struct {
	Scope
	Commission api.Commission `json:"commission"`
	Salt       string         `json:"salt"`
}

// An Observation is what the plane saw when it fetched a procedure.
type Observation struct {
	Scope
	Source   string     `json:"source"`
	Kind     string     `json:"kind" doc:"confluence, git or url."`
	Time     api.Time   `json:"time"`
	Hosts    []string   `json:"hosts" doc:"Each that the fetch went to."`
	Digest   api.Digest `json:"digest,omitzero" doc:"Of the text, if there was any."`
	Revision string     `json:"revision"`
	Problem  string     `json:"problem" doc:"Why there was none."`
}

// A Lookup is what a ticket turned out to be.
type Lookup struct {
	Scope
	Ticket
	Salt string `json:"salt"`
}

// A Ticket is one piece of work, however it was spelt.
type Ticket struct {
	Asked    string `json:"asked"`
	Identity string `json:"identity" doc:"jira:ID if Jira has it, else its one spelling. Nothing if there is no ticket."`
	Jira     string `json:"jira" doc:"The site that has it."`
	Revision string `json:"revision" doc:"When Jira last changed it."`
}

// Inputs are a run's input contract.
type Inputs struct {
	Scope
	Graph     Pin              `json:"graph"`
	Requester string           `json:"requester"`
	Ticket    Ticket           `json:"ticket"`
	Values    map[string]Given `json:"values"`
	Missing   []string         `json:"missing"`
	Salt      string           `json:"salt"`
}

// Given is one input with where it came from.
type Given struct {
	Value api.JSON `json:"value"`
	From  string   `json:"from" doc:"request, commission, graph, jira or plan."`
	By    string   `json:"by" doc:"The principal who gave it, the plan, or the Jira field, as it was at the ticket's revision."`
}

// Each predicate's short name.

func (Attestation) Type() string  { return "attestation" }
func (Judgment) Type() string     { return "judgment" }
func (Review) Type() string       { return "review" }
func (Registration) Type() string { return "graph" }
func (Charter) Type() string      { return "charter" }
func (Observation) Type() string  { return "observation" }
func (Lookup) Type() string       { return "lookup" }
func (Inputs) Type() string       { return "inputs" }
