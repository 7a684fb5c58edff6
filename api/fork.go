package api

import "github.com/go-json-experiment/json"

// FinishObserved is what the plane saw in a receipt. It is logged only when there is something to say.
type FinishObserved struct {
	Forked bool `json:"forked,omitzero" doc:"The receipt carries a checkpoint that the log's key signed, and that is no part of this history."`
}

// Forked reports whether an entry is on a receipt from another history. It says so even once that is erased.
func (e *Entry) Forked() bool {
	var observed FinishObserved
	return e.Observed != nil && e.Action == Finish{}.Action() && json.Unmarshal(e.Observed, &observed) == nil && observed.Forked
}
