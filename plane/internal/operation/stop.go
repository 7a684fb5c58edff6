package operation

import (
	"github.com/fabric-intelligence/fabric/api/record"
)

// An emergency stop has two halves. The gate of operation.start refuses new work from the
// stop's own entry on, and the desk tells agents to end the work that they have.

func (d *Desk) noteWorkspace(workspace record.Workspace) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if workspace.ID == d.workspace.Name {
		if d.stopped = workspace.Stop != nil; d.stopped {
			d.wakeWorking()
		}
	}
}

func (d *Desk) noteRun(run record.Run) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if delete(d.stoppedRuns, run.ID); run.State == record.Stopped {
		d.stoppedRuns[run.ID] = true
		d.wakeWorking()
	}
}

func (d *Desk) wakeWorking() {
	for _, s := range d.stations {
		if len(s.leased) > 0 {
			s.wake()
		}
	}
}

// halts reports whether a leased operation was cancelled, or is under an emergency stop.
func (d *Desk) halts(it *item) bool {
	return it.stop || d.stopped || it.station.agent.Stop != nil || d.stoppedRuns[it.run]
}
