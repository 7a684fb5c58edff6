package fabric.operation.start

import data.lib.confinement
import data.lib.record
import data.lib.rests
import data.lib.warrant

import input.records.operation as op
import input.records.run

requires["run"] := {
	"says": "a step's run is going on, on evidence that stands, under a graph and a commission that are in force",
	"next": "fabric get run {run}",
}

met contains "run" if record.lacks(op, {"step"})

met contains "run" if {
	[run.id, run.round, run.state] == [op.step.run, op.step.round, "running"]
	warrant.holds(run)
	warrant.current(run)
	rests.stand(run)
	earned
	wanted
	controlled
}

# Once a node has failed, only its rollback goes on.
wanted if record.lacks(run, {"failure"})

wanted if op.step.rollback == true

wanted if op.mode == "read_back"

# A rehearsal goes on only under live control, even with a step that names no file in its sandbox.
controlled if record.lacks(run, {"confined"})

controlled if confinement.offered(input.records.agent, run.confined.root)

earned if record.lacks(run, {"commission"})

earned if {
	every capability in input.records.capabilities {
		capability.state == "production"
	}
}

detail["run"] := sprintf("the run is %s", [run.state]) if {
	run.state != "running"
} else := "the run has been started again since" if {
	run.round != op.step.round
} else := "the run is failing" if {
	run.failure
	not wanted
} else := "it is a rehearsal, and its workstation does not hold live control" if {
	run.confined
	not controlled
} else := "evidence that the run rests on was revoked" if {
	run.rests
	not rests.stand(run)
} else := "under a commission, each capability must be in production" if {
	warrant.holds(run)
	warrant.current(run)
} else := warrant.problem(run)
