package record

import "github.com/fabric-intelligence/fabric/api"

// A Predicate is the body of a statement of ours.
type Predicate interface {
	// Type returns the predicate's short name, under which gates see it in input.evidence.
	Type() string
	// Origin returns the log that the statement is for. It counts in no other.
	Origin() string
}

// TypeURI returns the in-toto predicate type of a short name.
func TypeURI(name string) string {
	return "https://github.com/fabric-intelligence/fabric/predicate/" + name + "/v1"
}

// Predicates returns a new, empty value of each type that can be evidence.
func Predicates() []Predicate {
	return []Predicate{
		new(Approval), new(KeyClaim), new(Report), new(Receipt), new(Attestation), new(Judgment), new(Review),
		new(Registration), new(Charter), new(Observation), new(Lookup), new(Inputs), new(Preview), new(Recovery),
		new(Discovery), new(Vouch), new(Defined), new(Planning), new(Remarks), new(Marks),
		new(Consent), new(Shredding), new(AdapterBuild), new(Disposal), new(Analysed), new(CheckResult), new(Verification),
	}
}

// Scope is the part of every predicate that names its workspace.
type Scope struct {
	Workspace string `json:"workspace" doc:"The origin of the workspace's log."`
}

// Origin implements [Predicate].
func (s Scope) Origin() string { return s.Workspace }

// An Approval signs off exact requests. Its subjects are their blobs.
type Approval struct {
	Scope
	Requests map[string]Approving `json:"requests" doc:"By id."`
	// Salt makes a second signature new evidence, with a lifetime of its own.
	Salt string `json:"salt"`
}

// Approving is what an [Approval] says of one request.
type Approving struct {
	Digest   api.Digest        `json:"digest"`
	Subjects map[string]string `json:"subjects"`
}

// A KeyClaim says that a new key is a principal's. An invitation or the key before it signs.
type KeyClaim struct {
	Scope
	Principal string `json:"principal"`
	Key       string `json:"key" doc:"In PEM."`
	// Passkey is set if the key is one.
	Passkey *api.Passkey `json:"passkey,omitzero"`
}

// A Report is an agent's word on its health.
type Report struct {
	Scope
	Health Health `json:"health"`
}

// A Dispatch is the plane's seal on an offer. Its subject is the operation.start entry.
type Dispatch struct {
	Scope
	api.Lease
	Agent string `json:"agent"`
	Nonce string `json:"nonce"`
	// Lifetime counts from when the agent sent its poll, so no two clocks are compared.
	Lifetime int64 `json:"lifetime_ms"`
}

// An Outcome is how a lease ended, in its agent's word.
type Outcome string

// The outcomes.
const (
	OutcomeSucceeded  Outcome = "succeeded"
	OutcomeFailed     Outcome = "failed"      // and every target is as it was
	OutcomeCancelled  Outcome = "cancelled"   // likewise
	OutcomeSkipped    Outcome = "skipped"     // the provider is absent
	OutcomeNotStarted Outcome = "not_started" // and this fence never will be
	OutcomeUnknown    Outcome = "unknown"     // it may have written
)

// A Receipt is an agent's account of one lease. Its subjects are the files that it
// wrote or, if there are none, the operation's id.
type Receipt struct {
	Scope
	api.Lease
	Agent   string  `json:"agent"`
	Outcome Outcome `json:"outcome"`
	Cause   string  `json:"cause,omitzero" doc:"Why it did not succeed, and the next step."`
	// Refused failures say nothing of the provider: a file was missing, changed, unfit or in the way.
	Refused bool `json:"refused,omitzero"`
	// With the log's signature, a checkpoint of another history is proof of a fork, and not just the agent's word.
	Checkpoint string `json:"checkpoint,omitzero" doc:"The latest that the agent had verified, as the log signed it."`

	// The rest is empty when the agent never ran the operation.

	Mode      Mode         `json:"mode,omitzero"`
	Request   api.Digest   `json:"request,omitzero"`
	Inspects  string       `json:"inspects,omitzero" doc:"The unknown operation whose effect this dry run looked for."`
	Calls     []api.Call   `json:"calls"`
	Contracts []api.Digest `json:"contracts"`
	Provider  string       `json:"provider,omitzero"`
	Build     string       `json:"build,omitzero"`

	Read     map[api.Path]api.Digest `json:"read" doc:"The source files."`
	Replaced map[api.Path]api.Digest `json:"replaced" doc:"What was at the targets before."`
	Wrote    map[api.Path]api.Digest `json:"wrote" doc:"For a dry run, what it would write. A smoke's files are not listed."`
	Smoked   map[api.Path]api.Digest `json:"smoked,omitempty" doc:"What a smoke in an attestor's sandbox wrote there, and all that it left in a folder whose files it chose."`
	Checks   []Check                 `json:"checks"`
	Outputs  api.Digest              `json:"outputs,omitzero" doc:"The blob that holds the calls' outputs."`

	Notes []map[string]string `json:"notes,omitempty" doc:"The provider's word on how each call ran, such as whether it was confined."`

	Pictures map[api.Digest]Picture `json:"pictures,omitempty" doc:"By the digest of the file that each is of, if its root allows them."`
}

// NoteFound is the note by which a provider says, as "true" or "false", whether an external call's
// effect was there before the call. That of a dry run settles an unknown operation.
const NoteFound = "found"

// A Picture is an agent's word on how one file looks. The picture itself travels outside the log.
type Picture struct {
	Digest api.Digest `json:"digest" doc:"Of the picture."`
	Width  int        `json:"width" doc:"Of the file, in pixels as it is displayed."`
	Height int        `json:"height"`
	Size   int64      `json:"size" doc:"Of the file, in bytes."`
}

// A Check is one thing that the agent read back.
type Check struct {
	Phase  Mode   `json:"phase" doc:"dry_run or live."`
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
}

// Outputs is the blob of an operation's results, which may hold users' content.
type Outputs struct {
	Salt  string     `json:"salt"`
	Calls []api.JSON `json:"calls"`
}

// Each predicate's short name.

func (Approval) Type() string { return "approval" }
func (KeyClaim) Type() string { return "key" }
func (Report) Type() string   { return "report" }
func (Dispatch) Type() string { return "dispatch" }
func (Receipt) Type() string  { return "receipt" }
