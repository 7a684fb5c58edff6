package lib.provenance_test

import data.lib.check
import data.lib.fixture
import data.lib.provenance

contract := fixture.resize.digest

built := {"evidence": {"keyless": [fixture.build("build", contract)]}, "writes": {}}

# What a grant would rest on, if the provenance suffices.
rests(changes, rule) := found if {
	patched := json.patch(built, check.patch(changes))
	settings := object.union(fixture.vouched, {"required": {"built": rule}})

	# regal ignore:with-outside-test-context
	provenance.shown(fixture.resize) with input as patched with data.provenance as settings

	# regal ignore:with-outside-test-context
	found := provenance.rests(fixture.resize) with input as patched with data.provenance as settings
}

test_a_grant_rests_on_the_latest if {
	newer := object.union(fixture.build("newer", contract), {"admission": {"version": 21}})
	rests({"evidence.keyless.-": newer}, {}) == {newer.digest}
}

test_and_on_none_that_nobody_asked_for if rests({}, {"capabilities": ["file.*"]}) == set()

test_a_principal_can_vouch if {
	scan := fixture.scan(fixture.principal("scanner", "service"), contract)
	rule := {"signer": "scans", "type": scan.predicate_type}
	rests({"evidence.other": [scan]}, rule) == {scan.digest}
	not rests({"evidence.other": [object.union(scan, {"key": fixture.voided("scanner", 0)})]}, rule)
}

test_nothing_else_suffices[name] if {
	some name, changes in {
		"none": {"evidence": {}},
		"one that the grant does not rest on": {"writes.capability": {"rests": []}},
		"a revoked one": {"evidence.keyless.0.admission.state": "revoked"},
		"of another contract": {"evidence.keyless.0.about.0.digest": fixture.digest("x")},
		"of another type": {"evidence.keyless.0.predicate_type": "https://spdx.dev/Document"},
		"by someone whom the data no longer names": {"evidence.keyless.0.identity.san": "https://ci.example/old"},
	}
	not rests(changes, {})
}

test_each_gate_asks_for_it[verb] if {
	some verb, allowed in {
		"pilot": data.fabric.capability.pilot_test.allowed,
		"promote": data.fabric.capability.promote_test.allowed,
		"inherit": data.fabric.capability.inherit_test.allowed,
		"resume": data.fabric.capability.resume_test.allowed,
	}
	action := concat(".", ["capability", verb])
	build := fixture.build("build", allowed.records.capability.digest)
	vouched := {"unmet": [], "profile": "solo", "evidence.keyless": [build]}
	missing := {"unmet": ["provenance"], "profile": "solo"}
	options := object.union(fixture.options, {"provenance": fixture.vouched})
	check.passes(action, allowed, missing) with fixture.options as options
	check.passes(action, allowed, vouched) with fixture.options as options
	run := check.runs(action, allowed, vouched).solo with fixture.options as options
	build.digest in run.input.writes.capability.rests
}
