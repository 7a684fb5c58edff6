package fabric.run.start

import data.lib.caller
import data.lib.evidence
import data.lib.record
import data.lib.sandbox

requires["rehearsal"] := {
	"says": "a rehearsal is the one run that recording.rehearse granted its person, with the inputs of its dry run",
	"next": "fabric recording rehearse RECORDING key=value ...",
}

met contains "rehearsal" if record.lacks(input.request, {"sandbox"})

met contains "rehearsal" if {
	sandbox.stands("granted")
	caller.personal
	[sandbox.this.requester, sandbox.this.rehearsal.graph] == [input.principal.id, pin]
	[mode, input.request.commission] == ["live", ""]
	record.lacks(input.request, {"plan"})
	checked := evidence.sealed(input.evidence.inputs, sandbox.this.rehearsal.inputs)
	given.ticket.identity == checked.ticket.identity
	values(given) == values(checked)
}

values(inputs) := {name: each.value | some name, each in inputs.values}

detail["rehearsal"] := sprintf("it is granted to %s, for a live run of %s with the ticket and inputs of %s", [
	sandbox.this.requester,
	sandbox.this.rehearsal.graph.name,
	sandbox.this.rehearsal.check,
]) if {
	sandbox.stands("granted")
} else := sandbox.problem("granted")

optional["confined"] := {"sandbox": sandbox.this.id, "agent": sandbox.this.agent, "root": sandbox.root} if {
	input.request.sandbox
}

accepted["sandbox"] := {"state": "used", "run": input.request.id} if input.request.sandbox

# A step starts only while these stand, so revoking the consent or an attestation stops the run.
grounds contains digest if {
	input.request.sandbox
	some digest in sandbox.this.rehearsal.rests
}
