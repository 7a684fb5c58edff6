package record

import "github.com/fabric-intelligence/fabric/api"

// A Graph is kept under NAME@VERSION. Its nodes may hold users' content, and are in its seal.
type Graph struct {
	Meta
	State        State      `json:"state"`
	Digest       api.Digest `json:"digest"`
	Seal         api.Digest `json:"seal" doc:"Its registration."`
	Author       string     `json:"author"`
	Effect       api.Effect `json:"effect"`
	Family       string     `json:"family,omitzero"`
	Capabilities []Pin      `json:"capabilities"`
	Check        string     `json:"check" doc:"The dry run on which it qualified."`
	Standing
}

// A Commission is kept under its name. Its whole scope is in its seal.
type Commission struct {
	Meta
	State     State      `json:"state"`
	Seal      api.Digest `json:"seal" doc:"Its charter."`
	Requester string     `json:"requester"`
	Graph     Pin        `json:"graph"`
	Procedure *Pin       `json:"procedure,omitzero" doc:"The procedure's record, and the text that was approved."`
	Runs      int        `json:"runs"`
	Used      int        `json:"used"`
	Expires   api.Time   `json:"expires"`
	Latest    string     `json:"latest,omitzero" doc:"Its latest run."`
	Triggered bool       `json:"triggered" doc:"It has a schedule or a query."`
	Slot      api.Time   `json:"slot" doc:"Its schedule is done up to this time."`
	Scheduled string     `json:"scheduled" doc:"The run of that slot."`
	Standing
}

// A Procedure is the latest that the plane saw of a written procedure, kept under [ProcedureID].
type Procedure struct {
	Meta
	State  State      `json:"state"`
	Source string     `json:"source"`
	Digest api.Digest `json:"digest,omitzero" doc:"Of its text, when that was last fetched."`
	Seal   api.Digest `json:"seal" doc:"The observation."`
	Since  api.Time   `json:"since" doc:"When it came to its state."`
}

// ProcedureID names the record of the procedure at an address.
func ProcedureID(source string) string { return api.DigestOf([]byte(source)).Hex() }

// A Claim says that a commission has had its one run for a ticket. It is kept under COMMISSION/TICKET.
type Claim struct {
	Meta
	Run string `json:"run"`
}

// A Run is kept under the id of the request that started it.
type Run struct {
	Meta
	State      State        `json:"state"`
	Mode       Mode         `json:"mode"`
	Graph      Pin          `json:"graph"`
	Commission *Pin         `json:"commission,omitzero" doc:"Its name and its seal."`
	Plan       *Pin         `json:"plan,omitzero" doc:"Its id, and the digest of its Context Envelope."`
	Confined   *Confinement `json:"confined,omitzero" doc:"Set if it is a rehearsal."`
	Requester  string       `json:"requester"`
	Person     string       `json:"person"`
	Assisted   bool         `json:"assisted,omitzero" doc:"An assistant started it, whoever's identity that used."`
	Resumer    string       `json:"resumer,omitzero" doc:"The person who last started it again."`
	Ticket     string       `json:"ticket"`
	Agent      string       `json:"agent"`
	Inputs     api.Digest   `json:"inputs" doc:"Their seal."`
	Rests      []api.Digest `json:"rests" doc:"The evidence that must stand for a step to start."`
	Started    api.Time     `json:"started"`

	Round      int                `json:"round" doc:"How often it was started again."`
	Nodes      map[string]NodeEnd `json:"nodes" doc:"Those that have ended."`
	Failure    api.Digest         `json:"failure,omitzero" doc:"The request that says why it failed."`
	RolledBack bool               `json:"rolled_back" doc:"A rollback step was queued."`
	Stop       *Stop              `json:"stop,omitzero"`
	Final      *Final             `json:"final,omitzero" doc:"Set if it is live, and its graph has a final review."`
	Successor  string             `json:"successor,omitzero" doc:"The run that a replan started in its place."`
	Erased     bool               `json:"erased,omitzero" doc:"Some of its content was, so it cannot be started again."`
}

// A NodeEnd is how and when a node ended.
type NodeEnd struct {
	State State    `json:"state" doc:"succeeded, skipped or failed."`
	At    api.Time `json:"at"`
}

// A Step names the latest operation for one place in a run. It is kept under [api.StepRef.ID].
type Step struct {
	Meta
	Operation string `json:"operation"`
	Round     int    `json:"round"`
	Failures  int    `json:"failures" doc:"Of earlier operations in this round."`
}
