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
#   erases   exactly the blobs that the gate must erase, in order
#
#   An input without writes gets those of the gate's own changes, as it would from the plane.
#
#   The shipped cases outlast your edits. passes judges only the requirements that were shipped or that
#   the case names, and shows the gate fixture.shipped in place of data.yaml. For tests of your own,
#   passes_locally judges every requirement, under your data and the profile in force.
package lib.check

import data.lib.fixture
import data.lib.record

gone := {"check": "gone"}

passes(action, allowed, case) if {
	each := runs(action, allowed, case)
	count(each) > 0
	every run in each {
		agree(action, case, run, unmet(action, run))
		every path, value in object.get(case, "expect", {}) {
			shows(path, object.get(run.input.writes, [segment(s) | some s in split(path, ".")], gone), value)
		}
		every blobs in object.filter(case, {"erases"}) {
			shows("erases", ask(action, "erases", run.input, run.profile).blobs, blobs)
		}
	}
}

passes_locally(action, allowed, case) if passes(action, allowed, case) with locally as true

locally := false

runs(action, allowed, case) := {profile: {"profile": profile, "input": whole, "unmet": {id | some id in ids}} |
	patched := json.patch(object.get(case, "from", allowed), patch(case))
	some profile, ids in expected(case)
	whole := proposed(action, patched, profile)
}

proposed(action, asked, profile) := asked if {
	asked.writes
} else := object.union(asked, {"writes": object.union(lists(asked), writes)}) if {
	changes := ask(action, "changes", asked, profile)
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
} else := {data.profile.name: case.unmet} if {
	locally
} else := {"team": case.unmet, "solo": object.get(case, "solo", case.unmet)}

patch(case) := [step(path, case[name]) |
	some name in sort(object.keys(case) - {"unmet", "solo", "profile", "from", "expect", "erases"})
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

unmet(action, run) := judged(action, run) - ask(action, "met", run.input, run.profile)

judged(action, run) := object.keys(rule(action, "requires")) & (run.unmet | {id | some id in ids}) if {
	not locally
	ids := fixture.known[action]
} else := object.keys(rule(action, "requires"))

agree(_, _, run, found) if found == run.unmet

agree(action, case, run, found) := false if {
	found != run.unmet
	some words, ids in {"is now met or gone": run.unmet - found, "is now unmet": found - run.unmet}
	some id in ids
	message := concat(" ", [
		sprintf("under %s, %q %s%s.", [run.profile, id, words, called(action, case)]),
		sprintf("If you meant that, make the case's unmet %v in %s", [sort(found), home(action)]),
	])
	print(message) # regal ignore:print-or-trace-call
}

home(_) := "your test" if locally

home(action) := concat("/", ["fabric", replace(action, ".", "/"), "gate_test.rego"]) if not locally

called(action, case) := sprintf(" in the case %q", [min(names)]) if {
	[noun, verb] := split(action, ".")
	names := {name | some name, other in data.fabric[noun][concat("_", [verb, "test"])].cases; other == case}
	count(names) > 0
} else := ""
