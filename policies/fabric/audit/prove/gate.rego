# METADATA
# description: A proof holds requests, as an export does, so each one is in the log.
package fabric.audit.prove

op := input.records.operation

requires["person"] := {"says": "a person takes the proof", "next": "ask as an auditor"}

met contains "person" if input.principal.type == "person"

requires["ended"] := {"says": "the operation has ended, or is unknown", "next": "fabric get operation {operation}"}

met contains "ended" if {
	op.id == input.request.operation
	op.state in {"succeeded", "failed", "cancelled", "expired", "unknown", "abandoned"}
}

detail["ended"] := "there is no such operation" if {
	op.version == 0
} else := sprintf("its state is %s", [op.state])
