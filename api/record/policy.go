package record

import "github.com/fabric-intelligence/fabric/api"

// A Policy is kept, under its digest, for each bundle that was ever in force.
type Policy struct {
	Meta
	State     State      `json:"state" doc:"active while it is in force, and then retired."`
	Since     api.Time   `json:"since" doc:"When it last came into force."`
	Requester string     `json:"requester"`
	Previous  api.Digest `json:"previous,omitzero" doc:"The bundle that it then replaced."`
	Preview   api.Digest `json:"preview,omitzero" doc:"The plane's seal on what its approvers saw."`
}

// A Preview is the plane's word on what a draft bundle would change.
type Preview struct {
	Scope
	api.Preview
}

// Kind implements [Value].
func (Policy) Kind() string { return KindPolicy }

// Type implements [Predicate].
func (Preview) Type() string { return "preview" }
