package api

import "strconv"

// A Graph is a Skill Graph as package graph compiles it from a file. Its identity is
// the digest of its RFC 8785 form.
type Graph struct {
	Name    string           `json:"name"`
	Version int              `json:"version"`
	Summary string           `json:"summary"`
	Family  string           `json:"family,omitzero" doc:"The production family whose rules in policy it follows."`
	Effect  Effect           `json:"effect" doc:"The most that any of its steps does."`
	Inputs  map[string]Input `json:"inputs"`
	Nodes   []Node           `json:"nodes" doc:"Each comes after all that it needs."`
}

// ID returns the id of the graph's record.
func (g Graph) ID() string { return g.Name + "@" + strconv.Itoa(g.Version) }

// An Input is a value that each run is given.
type Input struct {
	Type    string `json:"type" enum:"string,path,integer,number,boolean"`
	List    bool   `json:"list" doc:"It is a list of that type."`
	Summary string `json:"summary"`
	Default JSON   `json:"default,omitzero"`
	Jira    string `json:"jira" doc:"The field of the run's ticket that gives it."`
}

// A NodeKind is what a node does.
type NodeKind string

// The kinds of node.
const (
	NodeCall     NodeKind = "call"     // one operation, or one for each item
	NodeApproval NodeKind = "approval" // waits for a person
	NodeWait     NodeKind = "wait"     // waits for a time
	NodeCheck    NodeKind = "check"    // fails the run unless its conditions hold
	NodeJoin     NodeKind = "join"     // only brings branches together
)

// A Node is one vertex of a [Graph].
type Node struct {
	Name  string   `json:"name" doc:"For steps that were joined, that of the first."`
	Kind  NodeKind `json:"kind"`
	Needs []string `json:"needs" doc:"The nodes that must have ended. If one was skipped, so is this."`
	Any   bool     `json:"any" doc:"It is skipped only if all of them were."`
	// When must all hold. With Each, they choose the items.
	When []Condition `json:"when"`
	Each Ref         `json:"each" doc:"The list for each item of which it runs, if any."`
	// Boundary is for a run that fails later.
	Boundary bool `json:"boundary,omitzero" doc:"Once it has succeeded, neither it nor anything that it needs is rolled back."`

	// Steps make one operation: consecutive steps on one document are joined.
	Steps    []Step `json:"steps"`
	Rollback []Step `json:"rollback" doc:"What undoes the operation if the run fails."`
	Agent    string `json:"agent"`
	Retries  int    `json:"retries" doc:"How often a read is tried again."`
	Hold     bool   `json:"hold,omitzero" doc:"A person approves each of its operations, under a commission too."`

	Checks    []Condition `json:"checks,omitempty" doc:"All must hold, or the run fails."`
	Otherwise string      `json:"otherwise,omitzero" doc:"What the run then says."`

	Notice string `json:"notice,omitzero" doc:"What the webhooks are told when a live run passes this join."`

	Wait  Seconds  `json:"wait"`
	Asks  string   `json:"asks" doc:"What an approver is asked."`
	Shows []string `json:"shows,omitempty" doc:"The nodes whose contact sheets the approver sees, and signs."`
	Final bool     `json:"final,omitzero" doc:"It is the run's final review, by someone who had no hand in it."`
}

// A Step is a call of an exact capability.
type Step struct {
	Name       string          `json:"name"`
	Capability string          `json:"capability"`
	Digest     Digest          `json:"digest"`
	With       map[string]Expr `json:"with"`
	Replace    bool            `json:"replace" doc:"It may replace files that are there."`
}

// A Ref is the path to a value, as ["inputs", "width"] or ["resize", "files", "dest"].
type Ref []string

// An Expr gives a value. Exactly one of its fields is set, or else Frame and Holes.
type Expr struct {
	Literal JSON   `json:"literal,omitzero"`
	Ref     Ref    `json:"ref,omitempty"`
	Text    []Part `json:"text,omitempty" doc:"Parts to join into text."`
	Frame   JSON   `json:"frame,omitzero" doc:"A list or an object, with null at each of the holes."`
	Holes   []Hole `json:"holes,omitempty"`
}

// A Hole is a place in an [Expr]'s frame, and the reference or the text that fills it.
type Hole struct {
	At   JSON   `json:"at" doc:"A list with a name or an index for each level."`
	Ref  Ref    `json:"ref,omitempty"`
	Text []Part `json:"text,omitempty"`
}

// A Part of an [Expr] is text or a reference.
type Part struct {
	Literal string `json:"literal,omitzero"`
	Ref     Ref    `json:"ref,omitempty"`
}

// A Condition compares two values.
type Condition struct {
	Left     Expr   `json:"left"`
	Operator string `json:"operator"`
	Right    Expr   `json:"right"`
}
