package fabric.sandbox.control_test

import data.lib.check
import data.lib.fixture

limits := fixture.shipped.recording.consent

consent := fixture.consenting(limits.rehearsal, {"sandbox": "FOLDER01"})

allowed := fixture.decides(fixture.station, {
	"request": {"sandbox": "FOLDER01", "evidence": {"digest": consent.digest}},
	"records": {"sandbox": fixture.open_sandbox, "agent": fixture.workstation},
	"evidence": {"consent": [consent]},
})

given(path, value) := {"unmet": ["consent"], concat(".", ["evidence.consent.0", path]): value}

cases := {
	"its fence is its version": {
		"unmet": [],
		"expect": {"sandbox": object.union(fixture.controlled_sandbox, {"version": fixture.open_sandbox.version})},
	},
	"no such sandbox": {"unmet": ["sandbox"], "records.sandbox": fixture.absent("FOLDER01")},
	"another sandbox": {"unmet": ["sandbox"], "records.sandbox.id": "FOLDER02"},
	"another workstation's": {"unmet": ["sandbox"], "records.sandbox.agent": "laptop"},
	"a second time": {"unmet": ["sandbox"], "records.sandbox": fixture.controlled_sandbox},
	"one that has expired": {"unmet": ["sandbox"], "records.sandbox.expires": fixture.at(0)},
	"no consent": {"unmet": ["consent", "record"], "evidence": {}},
	"a consent for another sandbox": given("predicate.sandbox", "FOLDER02"),
	"a consent to a recording": given("predicate", fixture.consenting(limits.recording, {"ticket": "art-7"}).predicate),
	"a disclosure left out": given("predicate.accepted.rehearsal", check.gone),
	"given on another workstation": given("predicate.agent", "laptop"),
	"a reviewer's consent": given("signer.roles", ["reviewer"]),
	"the agent's own": given("signer.type", "agent"),
	"too old": given("predicate.at", fixture.at(0 - limits.fresh)),
	"a stopped workspace": {"unmet": ["unstopped"], "records.workspace.stop": fixture.emergency},
	"a stopped workstation": {"unmet": ["unstopped"], "records.agent.stop": fixture.emergency},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("sandbox.control", allowed, case)
}
