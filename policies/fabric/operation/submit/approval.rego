package fabric.operation.submit

import data.lib.approval
import data.lib.evidence
import data.lib.operation
import data.lib.profile
import data.lib.record

import input.records.capabilities
import input.writes.operation as op

# How many people must approve: the most that any of the calls needs.
needed := 0 if input.request.dry_run == true

needed := max(array.concat(wanted, [least])) if {
	input.request.dry_run == false
	wanted := [approvals(capability) | some capability in capabilities]
	count(wanted) == count(capabilities)
}

# A graph may ask for a person at a step, whatever its capabilities have earned.
default least := 0

least := 1 if "hold" in object.keys(this)

approvals(capability) := 0 if {
	capability.state == "production"
	earned(capability)
} else := profile.rules.approvals[capability.effect][capability.risk]

# The line "scope" holds the step to its commission.
earned(_) if {
	is_object(input.request.step)
	is_object(input.records.run.commission)
}

earned(capability) if {
	capability.risk in profile.rules.unapproved[capability.effect]
	requester.type == "person"
	unassisted
}

# What an assistant asks for in a person's name is not that person's own.
unassisted if {
	plain
	record.lacks(input.request, {"assisted"})
}

unassisted if {
	is_object(input.request.step)
	record.lacks(input.records.run, {"assisted"})
}

requester := input.principal if plain

requester := input.records.requester if is_object(input.request.step)

# Only the agent sees the files, so only a dry run can say which ones an approval covers.
requires["plan"] := {
	"says": "a dry run of these very calls succeeded, and the request names the files that it found",
	"next": "mend what stopped the dry run, and ask again",
}

met contains "plan" if {
	needed == 0
	record.lacks(input.request, {"overwrite"})
}

met contains "plan" if op.effect == "read"

met contains "plan" if {
	plan := input.records.plan
	plan.id == input.request.plan
	[plan.mode, plan.state] == ["dry_run", "succeeded"]
	[plan.requester, plan.agent, plan.capabilities] == [op.requester, op.agent, op.capabilities]

	some e in input.evidence.receipt
	e.digest == plan.receipt
	evidence.stands(e)
	e.predicate.calls == input.request.calls
	e.predicate.read == input.request.expect
	e.predicate.replaced == input.request.replace
}

detail["plan"] := "none was made, for the other reasons given" if {
	input.request.plan == ""
} else := "its receipt was revoked" if {
	some e in input.evidence.receipt
	not evidence.stands(e)
} else := "it found other files or calls than the request names" if {
	input.records.plan.state == "succeeded"
} else := sprintf("the dry run did not succeed; see fabric get operation %s", [input.request.plan])

# The plane asks this before it decides, and makes the dry run if that is the next thing missing.
output := {"needs_plan": true} if {
	op.effect != "read"
	input.request.plan == ""
	missing := {id | some id, requirement in requires; not requirement.waits_for} - met
	missing == {"plan"}
}

output := {"plan": input.request.plan} if input.request.plan != ""

requires["approval"] := {
	"says": "an admin or reviewer who is not the requester approves these exact arguments and files",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := object.union_n([
	{"agent": op.agent},
	{"sandbox": name | name := input.records.run.confined.sandbox},
	{"ticket": op.ticket | op.ticket != ""},
	{concat(" ", ["create", path]): "a new file" |
		some path in operation.files(op)
		not input.request.replace[path]
	},
	{concat(" ", ["change", target.path]): "in place" | some target in op.targets; target.in_place},
	{concat(" ", ["write in", target.path]): "as its dry run did" | some target in op.targets; target.folder},
	{capability.id: capability.digest | some capability in capabilities},
	file_subjects("read", input.request.expect),
	file_subjects("edit", former("edit")),
	file_subjects("remove", former("remove")),
	{concat(" ", ["replace", path]): digest | some path, digest in former("replace")},
])

# More files than an entry has room for are only counted. An approval covers the request, which lists them.
file_subjects(verb, digests) := {verb: sprintf("%d files, which the request lists", [count(digests)])} if {
	count(json.marshal(digests)) > data.limits.operation.listed
} else := {concat(" ", [verb, path]): digest | some path, digest in digests}

former(verb) := {path: digest | some path, digest in input.request.replace; fate(path) == verb}

fate(path) := "remove" if {
	operation.chosen(op, path)
	some e in input.evidence.receipt
	e.digest == input.records.plan.receipt
	record.lacks(e.predicate.wrote, {path})
} else := "edit" if {
	edited(path)
} else := "replace"

edited(path) if {
	some target in op.targets
	[target.path, target.edited] == [path, true]
}

# It is read, and then changed or removed.
edited(path) if {
	operation.chosen(op, path)
	input.request.expect[path] == input.request.replace[path]
}

met contains "approval" if needed == 0

met contains "approval" if {
	needed != 0
	approval.given(needed, data.approvers, subjects)
}

detail["approval"] := approval.progress(needed, data.approvers, subjects)
