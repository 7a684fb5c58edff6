# METADATA
# description: A person says what became of a write, having looked. It is never sent again.
package fabric.operation.settle

import data.lib.evidence
import data.lib.lease
import data.lib.record

op := input.records.operation

inspection := input.records.inspection

requires["unknown"] := {"says": "the operation is unknown", "next": "fabric get operation {operation}"}

met contains "unknown" if {
	op.id == input.request.operation
	op.state == "unknown"
}

detail["unknown"] := "there is no such operation" if {
	op.version == 0
} else := sprintf("its state is %s", [op.state])

# One line is enough for an id that names nothing.
met contains id if {
	record.absent(op, input.request.operation)
	some id in {"inspection", "record"}
}

requires["inspection"] := {
	"says": "a read on the same agent, finished since then, covered each target or its folder",
	"next": "fabric run file.list source=FOLDER --wait, and give its id as --inspection",
}

met contains "inspection" if {
	inspection.id == input.request.inspection
	[inspection.effect, inspection.state, inspection.agent] == ["read", "succeeded", op.agent]
	record.at_most(op.version, inspection.version)
	some e in input.evidence.receipt
	e.digest == inspection.receipt
	evidence.stands(e)
	every target in op.targets {
		inspected(target.path)
	}
}

inspected(path) if path in inspection.sources

inspected(path) if folder(path) in inspection.sources

inspected(path) if {
	some target in inspection.targets
	target.path == path
}

folder(path) := regex.replace(path, `/[^/]*$`, "") if {
	contains(path, "/")
} else := regex.replace(path, `:.*`, ":.")

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	input.request.outcome in {"succeeded", "failed"}
	record.sets(op, input.writes.operation, {
		"state": input.request.outcome,
		"locked": [],
		"settled_by": input.principal.id,
	})
	lease.unlocks(op, input.records.roots, input.writes.roots)
}
