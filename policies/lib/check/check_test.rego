# METADATA
# description: |
#   Runs a gate's cases. A case is a patch of an allowed input, and what it leaves unmet:
#
#     "revoked before": {"unmet": ["active"], "records.token.state": "revoked"}
#
#   unmet    exactly the requirements that must be unmet, under each profile
#   solo     the same for solo, where that differs
#   profile  the only profile to run under
#   from     another input to patch
#   PATH     a new value, or check.gone. both.SLOT is records.SLOT and writes.SLOT; LIST.- appends.
#   expect   for an input without writes: values that those must have, by path, or check.gone
#
#   An input without writes gets those of the gate's own changes, as it would from the plane.
package lib.check

import data.lib.record

gone := {"check": "gone"}

passes(action, allowed, case) if {
	each := runs(action, allowed, case)
	count(each) > 0
	every run in each {
		agree(run, unmet(action, run))
		every path, value in object.get(case, "expect", {}) {
			shows(path, object.get(run.input.writes, [segment(s) | some s in split(path, ".")], gone), value)
		}
	}
}

runs(action, allowed, case) := {profile: {"profile": profile, "input": whole, "unmet": {id | some id in ids}} |
	patched := json.patch(object.get(case, "from", allowed), patch(case))
	some profile, ids in expected(case)
	whole := proposed(action, patched, profile)
}

proposed(action, asked, profile) := asked if {
	asked.writes
} else := object.union(asked, {"writes": object.union(lists(asked), writes)}) if {
	[noun, verb] := split(action, ".")

	# regal ignore:with-outside-test-context
	changes := data.fabric[noun][verb].changes with input as asked with data.profile.name as profile

	# regal ignore:with-outside-test-context
	writes := record.applied(changes) with input as asked
} else := object.union(asked, {"writes": lists(asked)})

lists(asked) := {slot: [] | some slot, value in asked.records; is_array(value)}

segment(text) := to_number(text) if {
	regex.match(`^\d+$`, text)
} else := text

shows(path, found, wanted) if {
	found == wanted
} else := false if {
	print(path, "is written as", found, "and should be", wanted) # regal ignore:print-or-trace-call
}

expected(case) := {case.profile: case.unmet} if {
	case.profile
} else := {"team": case.unmet, "solo": object.get(case, "solo", case.unmet)}

patch(case) := [step(path, case[name]) |
	some name in sort(object.keys(case) - {"unmet", "solo", "profile", "from", "expect"})
	some path in paths(name)
]

paths(name) := [replace(name, "both.", side) | some side in ["records.", "writes."]] if {
	startswith(name, "both.")
} else := [name]

step(path, value) := {"op": "remove", "path": split(path, ".")} if {
	value == gone
} else := {"op": "replace", "path": split(path, "."), "value": value} if {
	regex.match(`\.\d+$`, path)
} else := {"op": "add", "path": split(path, "."), "value": value}

unmet(action, run) := object.keys(data.fabric[noun][verb].requires) - met if {
	[noun, verb] := split(action, ".")

	# regal ignore:with-outside-test-context
	met := data.fabric[noun][verb].met with input as run.input with data.profile.name as run.profile
}

agree(run, found) if {
	found == run.unmet
} else := false if {
	print("under", run.profile, "unmet is", found, "and should be", run.unmet) # regal ignore:print-or-trace-call
}
