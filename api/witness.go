package api

import (
	"context"

	"golang.org/x/mod/sumdb/tlog"
)

// ExportWitnessed is the file of an export that holds [Witnessed.Later], if there are any.
const ExportWitnessed = "witnessed.json"

// MaxWitnesses is how many signatures a C2SP note may be relied on to carry, besides the log's own.
const MaxWitnesses = 15

// A Witness is a server that cosigns checkpoints, as the policy's data lists it.
type Witness struct {
	URL string `json:"url"`
	Key string `json:"key" doc:"A cosignature verifier key, which starts with the witness's name."`
}

// Witnessed is a checkpoint with the word of witnesses that it belongs to the one history that they have seen.
type Witnessed struct {
	Checkpoint string `json:"checkpoint" doc:"A signed note, with the cosignatures on this very tree."`
	// A witness never signs a smaller tree than it has signed. To sign a larger one is to sign each prefix of it.
	Later []Extension `json:"later,omitempty" doc:"For the witnesses that had already gone past it."`
}

// An Extension is a cosigned checkpoint, with the proof that it extends another.
type Extension struct {
	Checkpoint  string      `json:"checkpoint"`
	Consistency []tlog.Hash `json:"consistency"`
}

// How a witness last answered.
const (
	WitnessUnasked  = "unasked"
	WitnessCosigned = "cosigned"
	WitnessSilent   = "silent"
	WitnessRefused  = "refused"
	// WitnessForked means that it has cosigned a history that is not this plane's.
	WitnessForked = "forked"
)

// A WitnessStatus is what one plane has heard from a witness since it started.
type WitnessStatus struct {
	Witness
	Name       string `json:"name"`
	State      string `json:"state" enum:"unasked,cosigned,silent,refused,forked"`
	Cause      string `json:"cause,omitzero" doc:"Why it did not cosign, and the next step."`
	Entries    int64  `json:"entries" doc:"The size of the latest checkpoint that it cosigned."`
	Time       Time   `json:"time,omitzero" doc:"When it did, by its own clock."`
	Checkpoint string `json:"checkpoint,omitzero"`
}

// Checkpoint returns the log's latest checkpoint, once each witness has cosigned it or failed to.
func (c *Client) Checkpoint(ctx context.Context) (w Witnessed, err error) {
	err = c.call(ctx, request{path: "/checkpoint"}, &w)
	return w, err
}
