package record

import "github.com/fabric-intelligence/fabric/api"

// An Override is an admin's latest breaking of the glass. It is open until it expires or is reviewed.
type Override struct {
	Request  api.Digest `json:"request" doc:"That which opened it, and holds the reason."`
	Opened   api.Time   `json:"opened"`
	Expires  api.Time   `json:"expires"`
	Approved []string   `json:"approved" doc:"The requests that were approved under it."`
	Reviewer string     `json:"reviewer" doc:"Nobody, until it is reviewed."`
}

// A PrincipalView is the view of a [Principal].
type PrincipalView struct {
	Principal
	OverrideReason string `json:"override_reason,omitzero"`
}
