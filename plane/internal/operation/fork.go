package operation

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// observeFork marks a receipt from the other side of a fork. It is still a true account of what the agent did.
func observeFork(d *transition.Draft, receipt *record.Receipt) {
	if d.Disowns(receipt.Checkpoint) {
		d.Observe(api.FinishObserved{Forked: true})
	}
}

// noteFork raises the alarm for such a receipt, whichever plane logged it.
func (d *Desk) noteFork(e *api.Entry) {
	if !e.Forked() {
		return
	}
	d.forked.CompareAndSwap(0, e.Index)
	d.workspace.Log.Error("FORK: an agent's receipt carries a checkpoint of another history of this log; tell an auditor", "agent", e.Principal, "decision", e.Index)
}
