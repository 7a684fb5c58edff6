package api

import "strings"

// Format is the version of the log's format.
const Format = 1

// Names that the log's first entry reserves.
const (
	// Plane is the principal as which the plane asks for its own transitions.
	Plane = "plane"
	// System is the workspace in which the others are created.
	System = "system"
	// Default is the workspace that commands use unless told otherwise.
	Default = "default"
)

// A Verdict is the answer to a request.
type Verdict string

// The verdicts.
const (
	Allow Verdict = "allow" // the proposed writes were made
	Deny  Verdict = "deny"  // nothing was written
	Hold  Verdict = "hold"  // only sign-offs are missing; a request record was written
)

// A Failure says why a request could not be decided. The verdict is then [Deny].
type Failure string

// The failures.
const (
	FailCedar     Failure = "cedar_error"  // a Cedar policy raised an error
	FailRego      Failure = "rego_error"   // a built-in failed, or rules conflicted
	FailTimeout   Failure = "timeout"      // the gate ran past MaxEvaluation
	FailPanic     Failure = "panic"        // the evaluator panicked
	FailResult    Failure = "bad_result"   // the gate's result had the wrong type
	FailInput     Failure = "bad_input"    // the facts did not form an input
	FailEvidence  Failure = "bad_evidence" // a seal could not be verified
	FailCatalogue Failure = "bad_write"    // the catalogue does not list a proposed write
	FailSize      Failure = "too_large"    // the entry would pass MaxEntryBytes
)

// An Entry is one decision as the log holds it. With the blobs that it cites and
// the entries before it, it is enough to decide the request again.
type Entry struct {
	Format    int    `json:"format"`
	Engine    string `json:"engine"`
	Index     int64  `json:"index"`
	Time      Time   `json:"time"`
	Principal string `json:"principal"`
	Action    string `json:"action"`
	Resource  string `json:"resource"`

	Request  Digest   `json:"request" doc:"The blob that holds the request."`
	Bundle   Digest   `json:"bundle" doc:"The blob that holds the policy bundle."`
	Reads    []Read   `json:"reads"`
	Evidence []Digest `json:"evidence,omitempty"`
	Observed JSON     `json:"observed,omitzero" doc:"The plane's word on facts outside the log."`

	Verdict  Verdict `json:"verdict" enum:"allow,deny,hold"`
	Failure  Failure `json:"failure,omitzero"`
	Unmet    []Unmet `json:"unmet,omitempty"`
	Output   JSON    `json:"output,omitzero"`
	Proposed []Write `json:"proposed,omitempty" doc:"What the gate saw and did not allow."`
	Writes   []Write `json:"writes,omitempty"`
	// Erases and Covers are set only by an allowed action that the catalogue lets erase.
	Erases []Digest `json:"erases,omitempty" doc:"The blobs that were erased with this decision."`
	Covers []Cover  `json:"covers,omitempty" doc:"The decisions that cite those blobs."`
}

// A Key names a record.
type Key struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
}

func (k Key) String() string { return k.Kind + "/" + k.ID }

// ParseKey undoes [Key.String]. A text without a slash is a kind alone.
func ParseKey(text string) Key {
	kind, id, _ := strings.Cut(text, "/")
	return Key{kind, id}
}

// A Read is a record as a decision saw it. A record's version is one more than
// the index of the entry that wrote it last, and 0 while it is absent.
type Read struct {
	As string `json:"as" doc:"The slot: the gate sees the record as input.records[as]."`
	Key
	Version int64  `json:"version"`
	Digest  Digest `json:"digest,omitzero"`
}

// A Write replaces a record that the same decision read.
type Write struct {
	As string `json:"as"`
	Key
	Value JSON `json:"value" doc:"In RFC 8785 form."`
}

// An Unmet requirement is logged by its id; its wording is in the bundle.
type Unmet struct {
	ID     string `json:"id"`
	Detail string `json:"detail,omitzero"`
}

// A Request is what a principal asked for. It is a blob, because its body may hold users' content.
type Request struct {
	// ID also names what the request makes: its operation, or its record while it is held.
	ID         string `json:"id"`
	Origin     string `json:"origin"`
	Principal  string `json:"principal"`
	Credential Key    `json:"credential,omitzero"`
	Action     string `json:"action"`
	Body       JSON   `json:"body"`
	// Salt keeps the body from being guessed from the digest.
	Salt string `json:"salt"`
}
