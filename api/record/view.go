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
}

// A RequestView is the view of a [Request].
type RequestView struct {
	Request
	Asked  api.JSON `json:"asked,omitzero" doc:"The request's blob, whose RFC 8785 form has the record's digest."`
	Reason string   `json:"reason,omitzero" doc:"Why it was rejected."`
}

// A CapabilityView is the view of a [Capability].
type CapabilityView struct {
	Capability
	Contract *api.Contract `json:"contract,omitzero"`
}

// An AgentView is the view of an [Agent].
type AgentView struct {
	Agent
	Online bool     `json:"online"`
	Seen   api.Time `json:"seen,omitzero"`
	Skew   int64    `json:"skew_ms" doc:"How far its clock is ahead of the plane's."`
}

// An EvidenceView is the view of an [Evidence] record.
type EvidenceView struct {
	Evidence
	Bundle []byte `json:"bundle,omitzero"`
}

// WaitsForTurn starts the [OperationView.WaitsFor] of an operation that nothing holds up.
const WaitsForTurn = "its turn"
