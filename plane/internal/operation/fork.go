package operation

import (
	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// finishObserved is logged only when there is something to say.
type finishObserved struct {
	Forked bool `json:"forked,omitzero" doc:"The receipt carries a checkpoint that the log's key signed, and that is no part of this history."`
}

// observeFork marks a receipt from the other side of a fork. It is still a true account of what the agent did.
func observeFork(d *transition.Draft, receipt *record.Receipt) {
	if d.Disowns(receipt.Checkpoint) {
		d.Observe(finishObserved{Forked: true})
	}
}

// noteFork raises the alarm for such a receipt, whichever plane logged it.
func (d *Desk) noteFork(e *api.Entry) {
	var observed finishObserved
	if e.Observed == nil || e.Action != (api.Finish{}).Action() || json.Unmarshal(e.Observed, &observed) != nil || !observed.Forked {
		return
	}
	d.forked.CompareAndSwap(0, e.Index)
	d.workspace.Log.Error("FORK: an agent's receipt carries a checkpoint of another history of this log; tell an auditor", "agent", e.Principal, "decision", e.Index)
}
