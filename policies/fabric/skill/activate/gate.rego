# METADATA
# description: A contract lets the planner take a skill's steps. Each step is still decided as any other is.
package fabric.skill.activate

import data.lib.approval
import data.lib.lineage
import data.lib.record
import data.lib.skill

requires["revision"] := {"says": "the contract is for the skill as it is now", "next": "fabric skill draft {skill}"}

met contains "revision" if {
	skill.there
	skill.now.digest == input.request.revision
}

requires["capabilities"] := {
	"says": "each step is bound to an exact capability that is in pilot or production",
	"next": "fabric capability find WORDS gives each one's next step",
}

met contains "capabilities" if {
	is_object(input.request.steps[0])
	every step in input.request.steps {
		working(step)
	}
}

working(step) if {
	some capability in input.records.capabilities
	lineage.answers(capability, pin(step))
	lineage.working(capability)
}

pin(step) := {"name": step.capability, "digest": step.digest}

detail["capabilities"] := concat("; ", [problem(i + 1, step) | some i, step in input.request.steps; not working(step)])

problem(n, step) := sprintf("step %d has no capability", [n]) if {
	step.capability == ""
} else := sprintf("step %d: %s %s", [n, step.capability, trouble(step)])

default trouble(_) := "is not in this workspace"

trouble(step) := sprintf("is %s", [stands(capability.state)]) if {
	some capability in input.records.capabilities
	lineage.answers(capability, pin(step))
} else := "is not the contract that it pins" if {
	some capability in input.records.capabilities
	capability.id == step.capability
	record.exists(capability)
}

stands(state) := object.get({"candidate": "only a candidate", "qualified": "only qualified"}, state, state)

requires["approval"] := {
	"says": "an admin or reviewer who is not the requester approves this revision and these capabilities",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := object.union({input.request.skill: input.request.revision}, {name: step.digest |
	some i, step in input.request.steps
	name := sprintf("step %d: %s", [i + 1, step.capability])
})

met contains "approval" if approval.given(1, data.approvers, subjects)

detail["approval"] := approval.progress(1, data.approvers, subjects)

changes := {"skill": {"state": "active", "steps": [pin(step) | some step in input.request.steps], "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
