package fabric.capability.promote

import data.lib.casebook
import data.lib.evidence
import data.lib.lineage
import data.lib.profile
import data.lib.record

# Each line sifts the cases that the one before it left, and is met if it leaves enough of them
# or takes none away. So a refusal names only what is wrong, and a spare case makes up for a bad one.
enough(left, _) if record.at_most(profile.rules.cases, count(left))

enough(left, before) if count(left) == count(before)

tally(left) := sprintf("%d of %d", [count(left), profile.rules.cases])

proof(case) := evidence.among(input.evidence.receipt, case.receipt)

verdict(case) := evidence.among(input.evidence.judgment, case.judgment)

requires["cases"] := {"says": "enough cases were accepted", "next": "fabric case accept OPERATION"}

accepted := casebook.book.cases

met contains "cases" if record.at_most(profile.rules.cases, count(accepted))

detail["cases"] := tally(accepted)

requires["evidence"] := {
	"says": "each has an agent's receipt and a person's judgment, neither revoked",
	"next": "run and accept more cases",
}

evidenced := [case |
	some case in accepted
	evidence.stands(proof(case))
	evidence.stands(verdict(case))
	[proof(case).signer.type, verdict(case).signer.type] == ["agent", "person"]
	proof(case).predicate.operation == case.operation
	judging := verdict(case).predicate.operations[case.operation]
	[judging.receipt, judging.accepted] == [case.receipt, true]
]

met contains "evidence" if enough(evidenced, accepted)

detail["evidence"] := tally(evidenced)

requires["digest"] := {"says": "each is of this exact contract", "next": "run and accept cases of the present contract"}

exact := [case | some case in evidenced; ours(proof(case).predicate)]

ours(done) if {
	some digest in lineage.digests(capability)
	digest in done.contracts
}

met contains "digest" if enough(exact, evidenced)

detail["digest"] := tally(exact)

requires["real"] := {
	"says": "the real provider did each, live",
	"next": "run cases on a workstation that has the program",
}

real := [case |
	some case in exact
	done := proof(case).predicate
	[done.mode, done.outcome, done.provider] == ["live", "succeeded", capability.provider]
	record.differ(done.build, "")
	contains(done.build, "stand-in") == false
]

met contains "real" if enough(real, exact)

detail["real"] := tally(real)

requires["unaided"] := {"says": "none needed a manual step", "next": "run and accept more cases"}

unaided := [case | some case in real; verdict(case).predicate.operations[case.operation].manual == false]

met contains "unaided" if enough(unaided, real)

detail["unaided"] := tally(unaided)

# Each was read back after the live run, and never found false.
shows(case, names) if {
	checks := proof(case).predicate.checks
	every name in names {
		{"phase": "live", "name": name, "passed": true} in checks
	}
	every check in checks {
		spares(check, names)
	}
}

spares(check, _) if check.passed == true

spares(check, names) if {
	is_string(check.name)
	not check.name in names
}

requires["postconditions"] := {"says": "each met every postcondition", "next": "run and accept more cases"}

checked := [case | some case in unaided; shows(case, capability.postconditions)]

met contains "postconditions" if enough(checked, unaided)

detail["postconditions"] := tally(checked)

requires["sources"] := {"says": "each left its sources as they were", "next": "run and accept more cases"}

preserving := [case | some case in checked; shows(case, ["sources_unchanged"])]

met contains "sources" if enough(preserving, checked)

detail["sources"] := tally(preserving)

# The first case with each key. The keys are by place, and a case that has none does not count.
distinct(cases, keys) := [case |
	some i, case in cases
	i == min({place | some place, key in keys; key == keys[i]})
]

requires["tickets"] := {"says": "each is on a ticket of its own", "next": "run and accept cases on other tickets"}

on_own_tickets := distinct(preserving, {i: case.ticket | some i, case in preserving; record.differ(case.ticket, "")})

met contains "tickets" if enough(on_own_tickets, preserving)

detail["tickets"] := tally(on_own_tickets)

requires["inputs"] := {
	"says": "each has inputs of its own: other contents or arguments, not just other file names",
	"next": "run and accept cases on other files",
}

on_own_inputs := distinct(on_own_tickets, {i: inputs(proof(case).predicate) | some i, case in on_own_tickets})

inputs(done) := [{digest | some digest in done.read}, arguments] if {
	is_object(done.read)
	arguments := [object.remove(call.arguments, array.concat(capability.sources, capability.targets)) |
		some call in done.calls
		call.capability == capability.id
	]
	arguments != []
	every digest in done.read {
		is_string(digest)
	}
}

met contains "inputs" if enough(on_own_inputs, on_own_tickets)

detail["inputs"] := tally(on_own_inputs)

# For each accepted case that does not count, the first line that it fails.
left_out[case.operation] := lines[0] if {
	some case in accepted
	lines := [id | some [id, left] in sieve; not case in left]
}

sieve := [
	["evidence", evidenced], ["digest", exact], ["real", real], ["unaided", unaided],
	["postconditions", checked], ["sources", preserving], ["tickets", on_own_tickets], ["inputs", on_own_inputs],
]
