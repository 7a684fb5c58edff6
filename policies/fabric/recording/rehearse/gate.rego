# METADATA
# description: |
#   One run of a recording's candidate, in a folder that nobody will miss. It waives nothing: run.start and
#   operation.submit still decide the run and each write. steps.rego has the lines on the evidence.
package fabric.recording.rehearse

import data.lib.approval
import data.lib.caller
import data.lib.clock
import data.lib.confinement
import data.lib.evidence
import data.lib.record
import data.lib.recording
import data.lib.rests
import data.lib.sandbox
import data.lib.standing

workflow := input.records.graph

check := input.records.check

analysed := evidence.sealed(input.evidence.analysis, recording.analysis.seal)

pin := {"name": workflow.id, "digest": workflow.digest}

requires["plan"] := {
	"says": "the graph is exactly what the latest analysis made of the recording as it is now",
	"next": "fabric recording analyse {recording}, and then fabric recording register {recording}",
}

met contains "plan" if {
	recording.named
	[analysed.recording, analysed.revision, analysed.graph] == [recording.this.id, recording.this.revision, pin]
	drawn := [step |
		some node in evidence.sealed(input.evidence.graph, workflow.seal).graph.nodes
		some step in array.concat(node.steps, node.rollback)
	]
	is_object(drawn[0])
	count(drawn) == count(analysed.steps)
	every i, step in drawn {
		[step.name, step.capability] == [analysed.steps[i].name, analysed.steps[i].capability]
	}
}

detail["plan"] := recording.problem if {
	not recording.this.state == "stopped"
} else := "there is no analysis" if {
	not analysed
} else := "the recording has been reviewed or added to since" if {
	analysed.revision != recording.this.revision
} else := "no step of it can run" if {
	not analysed.graph
} else := sprintf("%s is not registered as it was analysed", [analysed.graph.name])

# One line is enough while there is no graph, and one for a dry run or a sandbox that is unknown.
met contains id if {
	record.absent(workflow, workflow.id)
	some id in (object.keys(requires) - {"plan", "disposable"})
}

met contains id if {
	record.absent(check, input.request.check)
	some id in {"approval", "record"}
}

met contains id if {
	sandbox.unknown
	some id in {"consent", "approval", "record"}
}

requires["check"] := {
	"says": "the graph has qualified, and the caller's recent dry run of it, for the recording's ticket, succeeded",
	"next": "fabric recording rehearse {recording} key=value ...",
}

met contains "check" if {
	[check.id, check.mode, check.state] == [input.request.check, "dry_run", "succeeded"]
	[check.graph, check.requester, check.ticket] == [pin, input.principal.id, recording.this.ticket]
	clock.within(check.started, data.recording.sandbox.lifetime)
	workflow.state in {"qualified", "certified", "published"}
}

detail["check"] := "none was named" if {
	input.request.check == ""
} else := standing.status(check) if {
	not check.state == "succeeded"
} else := standing.status(workflow) if {
	workflow.state in {"candidate", "suspended"}
}

requires["disposable"] := {
	"says": "it writes only in a sandbox that an attestor found disposable, and has no effect elsewhere",
	"next": "fabric-attestor sandbox FILE --agent AGENT, and name only files in it",
}

met contains "disposable" if {
	sandbox.stands("controlled")
	stands(sandbox.this.attestation)
	is_array(input.request.targets)
	every path in input.request.targets {
		sandbox.holds(path)
	}
	every capability in input.records.capabilities {
		contained(capability)
	}
}

contained(capability) if capability.effect in {"read", "write"}

contained(capability) if {
	capability.effect == "external"
	capability.provider in data.recording.sandbox.external
}

outside contains path if {
	some path in input.request.targets
	not sandbox.holds(path)
}

outside contains capability.id if {
	some capability in input.records.capabilities
	not contained(capability)
}

detail["disposable"] := sprintf("these reach outside it: %s", [concat(", ", array.slice(sort(outside), 0, 8))]) if {
	sandbox.stands("controlled")
	outside != set()
} else := "its attestation was revoked" if {
	sandbox.stands("controlled")
} else := sandbox.problem("controlled")

requires["consent"] := {
	"says": "the caller, a person, consented to this one run on the workstation, which holds live control",
	"next": "on that workstation: fabric-agent control {sandbox}",
}

met contains "consent" if {
	caller.personal
	sandbox.this.requester == input.principal.id
	stands(sandbox.this.consent)
	[input.records.agent.id, input.records.agent.state] == [sandbox.this.agent, "active"]
	record.lacks(input.records.agent, {"stop"})
	confinement.offered(input.records.agent, sandbox.root)
}

detail["consent"] := sprintf("it was %s who consented", [sandbox.this.requester]) if {
	sandbox.this.requester != input.principal.id
} else := sprintf("%s is under an emergency stop", [sandbox.this.agent]) if {
	input.records.agent.stop
} else := sprintf("%s does not hold live control of it", [sandbox.this.agent]) if {
	not confinement.offered(input.records.agent, sandbox.root)
}

stands(digest) if {
	some admission in input.records.rests
	admission.id == digest
	rests.stands(admission)
}

requires["approval"] := {
	"says": "if it writes, an admin or reviewer who is not the requester approves this graph in this sandbox",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := {
	"sandbox": sandbox.this.id,
	"agent": sandbox.this.agent,
	"recording": recording.this.id,
	"dry run": check.id,
	"gaps": sprintf("%d, which are not in the graph", [analysed.gaps]),
	workflow.id: workflow.digest,
}

met contains "approval" if workflow.effect == "read"

met contains "approval" if approval.given(1, data.approvers, subjects)

detail["approval"] := approval.progress(1, data.approvers, subjects)

grounds := {sandbox.this.attestation, sandbox.this.consent, recording.analysis.seal} | proofs

changes := {"sandbox": {"state": "granted", "rehearsal": {
	"recording": recording.this.id, "graph": pin, "check": check.id, "inputs": check.inputs,
	"rests": sort(grounds | approval.digests(data.approvers, subjects)),
}}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
