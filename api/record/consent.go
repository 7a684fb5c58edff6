package record

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// The disclosures that a person may accept.
const (
	DiscloseObserved  = "observed"  // what is observed
	DiscloseSensitive = "sensitive" // that sensitive data may be among it
	DiscloseControl   = "control"   // that live control needs its own approval
	DiscloseStop      = "stop"      // the emergency stop
	DisclosePictures  = "pictures"  // the second consent
	DiscloseRehearsal = "rehearsal" // live control, for one run
)

// A Consent is a person's word, given on a workstation, to one recording or to one rehearsal.
type Consent struct {
	Scope
	Agent    string                `json:"agent"`
	Accepted map[string]api.Digest `json:"accepted" doc:"By disclosure, the digest of the words that were shown."`
	At       api.Time              `json:"at" doc:"By the plane's clock."`

	Ticket       string   `json:"ticket"`
	Applications []string `json:"applications"`
	Sandbox      string   `json:"sandbox" doc:"For a rehearsal, in place of those two."`

	Salt string `json:"salt"`
}

// A Shredding is an agent's receipt for pictures that it deleted, with their key.
type Shredding struct {
	Scope
	Recording string `json:"recording"`
	Frames    int    `json:"frames"`
	Cause     string `json:"cause" doc:"expired, discarded, deleted or asked."`
}

// An AdapterBuild is an attestor's word that it hashed an adapter's files for itself.
type AdapterBuild struct {
	Scope
	Application string     `json:"application"`
	Build       api.Digest `json:"build"`
	Salt        string     `json:"salt"`
}

// A Disposal is an attestor's word on a folder that it made in its sandbox, and filled with copies.
type Disposal struct {
	Scope
	Sandbox string                `json:"sandbox" doc:"The folder's name."`
	Agent   string                `json:"agent"`
	Files   map[string]api.Digest `json:"files" doc:"What is at its top. A folder's digest is of its files."`
	Checked []string              `json:"checked" doc:"What it found true: disposable, isolated."`
}

// Analysed is what a gate is shown of an analysis. It holds only identifiers.
type Analysed struct {
	Scope
	Recording string         `json:"recording"`
	Revision  int            `json:"revision"`
	Content   api.Digest     `json:"content"`
	Graph     *Pin           `json:"graph,omitzero" doc:"Left out if no step can run."`
	Steps     []AnalysedStep `json:"steps" doc:"Those of the graph, in its order."`
	Gaps      int            `json:"gaps"`
}

// An AnalysedStep ties a step of a candidate to its evidence.
type AnalysedStep struct {
	Name       string        `json:"name" doc:"In the graph."`
	Step       api.Digest    `json:"step"`
	Capability string        `json:"capability"`
	Grade      observe.Grade `json:"grade"`
	Reviewed   bool          `json:"reviewed" doc:"A person confirmed or revised it."`
	Rests      api.Digest    `json:"rests,omitzero" doc:"Its adapter's attestation, or its operation's receipt."`
}

// Each predicate's short name.

func (Consent) Type() string      { return "consent" }
func (Shredding) Type() string    { return "shredding" }
func (AdapterBuild) Type() string { return "adapter" }
func (Disposal) Type() string     { return "disposal" }
func (Analysed) Type() string     { return "analysis" }
