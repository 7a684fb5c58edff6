# METADATA
# description: |
#   Starting a run again repeats nothing that finished. One that was rolled back only finishes its
#   rollback. It takes a second person if someone stopped it.
package fabric.run.resume

import data.lib.acceptance
import data.lib.approval
import data.lib.evidence
import data.lib.final
import data.lib.record
import data.lib.rests
import data.lib.scope
import data.lib.standing
import data.lib.warrant

run := input.records.run

requires["over"] := {"says": "the run is live, and is stopped or over", "next": "fabric get run"}

met contains "over" if {
	run.id == input.request.run
	run.mode == "live"
	run.state in {"stopped", "failed", "succeeded"}
	record.lacks(run, {"successor", "confined"})
}

detail["over"] := "it is a dry run; start another" if {
	run.mode == "dry_run"
} else := sprintf("it was replanned, and %s has taken its place", [run.successor]) if {
	run.successor
} else := "it is a rehearsal, whose consent was for one run; make another sandbox" if {
	run.confined
} else := standing.status(run)

# One line is enough for an id that names nothing.
met contains id if {
	record.absent(run, input.request.run)
	some id in (object.keys(requires) - {"over"})
}

requires["warrant"] := {"says": "its graph and its commission are still in force", "next": "fabric why {graph}"}

met contains "warrant" if warrant.holds(run)

detail["warrant"] := warrant.problem(run)

requires["evidence"] := {"says": "its inputs and its approvals stand", "next": "start a new run"}

met contains "evidence" if {
	rests.stand(run)
	record.lacks(run, {"erased"})
}

detail["evidence"] := "some of its content was erased" if run.erased

requires["starter"] := {
	"says": "under a commission, the caller may start it or, if the plane did, asked for the commission",
	"next": "fabric get commission {commission}",
}

met contains "starter" if record.lacks(run, {"commission"})

met contains "starter" if scope.starter(charter, input.principal)

# A schedule or a query needs no starters, and someone must be able to resume its runs.
met contains "starter" if [run.requester, input.records.commission.requester] == ["plane", input.principal.id]

charter := evidence.sealed(input.evidence.charter, run.commission.digest).commission

met contains "approval" if {
	run.state in {"running", "failed", "succeeded"}
	record.lacks(run, {"stop"})
}

requires["approval"] := {
	"says": "if it was stopped, an admin or reviewer who is not the requester approves",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := {"run": run.id, "stopped by": run.stop.by, "at": run.stop.at} if acceptance.none

met contains "approval" if approval.given(1, data.approvers, subjects)

detail["approval"] := approval.progress(1, data.approvers, subjects)

again := object.union(final.involved({input.principal.person}), {"run": {
	"state": "running", "round": run.round + 1,
	"stop": null, "resumer": input.principal.person,
}})

changes := again if run.rolled_back == true

changes := object.union(again, {"run": {"failure": null, "nodes": finished}}) if {
	run.rolled_back == false
	acceptance.none
}

finished := {name: end | some name, end in run.nodes; end.state in {"succeeded", "skipped"}} if is_object(run.nodes)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
