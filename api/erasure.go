package api

import (
	"context"
	"strconv"
)

// MaxErasureNames bounds what one plan is asked to erase.
const MaxErasureNames = 100_000

// ErasedText stands in for a reason or a cause that was erased.
const ErasedText = "(erased)"

// EraseContent erases the users' content of exact decisions. To find all that belong together,
// and to split many among several requests, ask for an [ErasurePlan].
type EraseContent struct {
	Decisions []int64  `json:"decisions" minItems:"1" maxItems:"1000" uniqueItems:"true" doc:"Their indexes."`
	Reason    string   `json:"reason,omitzero" maxLength:"4000" doc:"It is never erased itself."`
	Blobs     []Digest `json:"blobs,omitempty" maxItems:"1000" doc:"What they hold. The plane fills it in."`
	Sweep     *Sweep   `json:"sweep,omitzero" doc:"Only the plane gives it."`
}

func (EraseContent) Action() string { return "content.erase" }

// A Sweep is how far retention has come through the decisions of one action.
type Sweep struct {
	Action  string `json:"action" maxLength:"63"`
	Version int64  `json:"version" doc:"Of its record."`
	Next    int64  `json:"next"`
	Kept    int64  `json:"kept"`
}

// A Cover is the decisions of one action and verdict that cite what an erasure erases, and so no longer
// replay. A verifier takes any other decision that lacks those blobs for tampering.
type Cover struct {
	Action  string  `json:"action"`
	Verdict Verdict `json:"verdict" enum:"allow,deny,hold"`
	Count   int64   `json:"count"`
	First   int64   `json:"first" doc:"The lowest of their indexes."`
	Last    int64   `json:"last"`
	Latest  Time    `json:"latest" doc:"The time of the youngest."`
}

// Includes reports whether a decision may be one of them.
func (c Cover) Includes(e *Entry) bool {
	return c.Count > 0 && c.Action == e.Action && c.Verdict == e.Verdict && c.First <= e.Index && e.Index <= c.Last && e.Time <= c.Latest
}

// ByRetention reports whether an entry is an erasure that the plane made of what had passed its term.
func (e *Entry) ByRetention() bool {
	return e.Action == EraseContent{}.Action() && e.Principal == Plane && e.Verdict == Allow
}

// Span words a cover's indexes.
func (c Cover) Span() string {
	if c.First == c.Last {
		return strconv.FormatInt(c.First, 10)
	}
	return strconv.FormatInt(c.First, 10) + " to " + strconv.FormatInt(c.Last, 10)
}

// AskErasure asks for an [ErasurePlan].
type AskErasure struct {
	Names  []string `json:"names" minItems:"1" maxItems:"100000" doc:"Indexes of decisions, and ids of operations, runs and held requests."`
	Reason string   `json:"reason" maxLength:"4000"`
}

// An ErasurePlan has the requests that would erase all of the users' content of some decisions. It changes nothing.
type ErasurePlan struct {
	Erasures []Erasure `json:"erasures"`
	// Kept counts, by action, the named decisions that the catalogue keeps replayable.
	Kept map[string]int `json:"kept"`
}

// An Erasure is one request of a plan. What would be refused is apart from what would not.
type Erasure struct {
	Request EraseContent `json:"request"`
	Covers  []Cover      `json:"covers"`
	Refusal []Line       `json:"refusal,omitempty" doc:"Why it would be denied now."`
}

// PlanErasure finds what erasing some decisions would take.
func (c *Client) PlanErasure(ctx context.Context, ask AskErasure) (plan ErasurePlan, err error) {
	err = c.call(ctx, request{path: "/erasures/plan", body: ask}, &plan)
	return plan, err
}
