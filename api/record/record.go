// Package record holds the types of records, which the log's entries write, and
// of predicates, which principals sign. Any domain may read any kind.
//
// Fields are only ever added, and a new one is left out while it is zero: gates
// compare whole records, and an older bundle must go on accepting what it knew.
package record

// A Value is a record of some kind.
type Value interface {
	// Kind returns the first half of the record's key.
	Kind() string
}

// Meta is set on a record that was read. It is no part of the stored value.
type Meta struct {
	ID      string `json:"id,omitzero"`
	Version int64  `json:"version,omitzero" doc:"One more than the index of the entry that wrote it; 0 if it is absent."`
}

// Metadata gives generic code the embedded Meta.
func (m *Meta) Metadata() *Meta { return m }

// A State is where a record stands. The catalogue lists the moves between them.
type State string

// The states, by the kinds that have them.
const (
	// Principals, agents, keys, tokens, evidence and commissions.
	Active  State = "active"
	Retired State = "retired"
	Rotated State = "rotated"
	Revoked State = "revoked"

	// Evidence whose blob was erased. It never counts again.
	Erased State = "erased"

	// Invitations.
	Open      State = "open"
	Used      State = "used"
	Withdrawn State = "withdrawn"

	// Requests. An approved one is about to be decided again.
	Held     State = "held"
	Approved State = "approved"
	Granted  State = "granted"
	Rejected State = "rejected"
	Denied   State = "denied"

	// Capabilities.
	Candidate  State = "candidate"
	Qualified  State = "qualified"
	Pilot      State = "pilot"
	Production State = "production"

	// Graphs, after they are qualified. Capabilities and commissions are suspended too.
	Certified State = "certified"
	Published State = "published"
	Suspended State = "suspended"

	// Cases, if they are not rejected.
	Accepted State = "accepted"

	// Procedures. One is lost once it has been unreachable for the grace period.
	Reachable   State = "reachable"
	Unreachable State = "unreachable"
	Lost        State = "lost"

	// Operations. Requests expire too.
	Queued    State = "queued"
	Running   State = "running"
	Succeeded State = "succeeded"
	Failed    State = "failed"
	Cancelled State = "cancelled"
	Expired   State = "expired"
	Unknown   State = "unknown"
	Abandoned State = "abandoned"

	// Runs and their nodes, besides the states of operations.
	Stopped State = "stopped"
	Skipped State = "skipped"

	// Reports.
	Same      State = "same"
	Differs   State = "differs"
	Unchecked State = "unchecked"
)

// States lists every state.
var States = []State{
	Active, Retired, Rotated, Revoked, Open, Used, Withdrawn, Held, Approved, Granted, Rejected, Denied,
	Candidate, Qualified, Pilot, Production, Certified, Published, Suspended, Accepted, Reachable, Unreachable, Lost,
	Queued, Running, Succeeded, Failed, Cancelled, Expired, Unknown, Abandoned, Stopped, Skipped, Same, Differs, Unchecked,
	Erased, Met, Dismissed, Settled, Promoted, Degraded, Unavailable, Removed,
	Draft, Disabled, Knowledge, Heeded, Unusable, Discarded, Proposed, Superseded, Deleted, Controlled, Finished,
}

// The kinds.
const (
	KindWorkspace  = "workspace"
	KindRoster     = "roster"
	KindPrincipal  = "principal"
	KindKey        = "key"
	KindInvitation = "invitation"
	KindToken      = "token"
	KindRequest    = "request"
	KindEvidence   = "evidence"
	KindCapability = "capability"
	KindAgent      = "agent"
	KindRoot       = "root"
	KindOperation  = "operation"
	KindField      = "field"
	KindCasebook   = "casebook"
	KindCase       = "case"
	KindGraph      = "graph"
	KindCommission = "commission"
	KindProcedure  = "procedure"
	KindClaim      = "claim"
	KindRun        = "run"
	KindSubject    = "subject"
	KindStatement  = "statement"
	KindStep       = "step"
	KindReport     = "report"
	KindPolicy     = "policy"
)

// Kinds lists every kind.
var Kinds = []string{
	KindAccount, KindAcquisition, KindAdapter, KindAdvice, KindAgent, KindBacklog, KindBudget, KindCall, KindCapability, KindCase,
	KindCasebook, KindChore, KindClaim, KindCommand, KindCommission, KindConnector, KindConversation, KindDefinition, KindEvidence,
	KindField, KindGraph, KindHabit, KindInvitation, KindKey, KindLesson, KindMemory, KindModel, KindOperation, KindPacket, KindPlan,
	KindPolicy, KindPrincipal, KindProcedure, KindProcess, KindRecording, KindReport, KindRequest, KindReservation, KindRetention,
	KindRoot, KindRoster, KindRouting, KindRun, KindSandbox, KindShelf, KindSkill, KindSource, KindSpecialist, KindStatement, KindStep,
	KindStreak, KindSubject, KindToken, KindUsage, KindVoucher, KindWatch, KindWorkspace,
}

// Each type's kind.

func (Workspace) Kind() string  { return KindWorkspace }
func (Roster) Kind() string     { return KindRoster }
func (Principal) Kind() string  { return KindPrincipal }
func (Key) Kind() string        { return KindKey }
func (Invitation) Kind() string { return KindInvitation }
func (Token) Kind() string      { return KindToken }
func (Request) Kind() string    { return KindRequest }
func (Evidence) Kind() string   { return KindEvidence }
func (Capability) Kind() string { return KindCapability }
func (Agent) Kind() string      { return KindAgent }
func (Root) Kind() string       { return KindRoot }
func (Operation) Kind() string  { return KindOperation }
func (Field) Kind() string      { return KindField }
func (Casebook) Kind() string   { return KindCasebook }
func (Case) Kind() string       { return KindCase }
func (Graph) Kind() string      { return KindGraph }
func (Commission) Kind() string { return KindCommission }
func (Procedure) Kind() string  { return KindProcedure }
func (Claim) Kind() string      { return KindClaim }
func (Run) Kind() string        { return KindRun }
func (Step) Kind() string       { return KindStep }
