package fabric.sandbox.attest_test

import data.lib.check
import data.lib.fixture

lifetime := fixture.shipped.recording.sandbox.lifetime

disposal := {"sandbox": "FOLDER01", "agent": "station", "checked": ["disposable", "isolated"]}

allowed := fixture.lean(fixture.asks(fixture.watcher, {
	"request": {"evidence": {"digest": fixture.digest("disposal")}},
	"records": {"sandbox": fixture.absent("FOLDER01"), "agent": fixture.workstation},
	"evidence": {"disposal": [fixture.signed("disposal", fixture.watcher, disposal)]},
	"writes": {"sandbox": object.union(fixture.open_sandbox, {"version": 0, "expires": fixture.at(lifetime)})},
}))

says(path, value) := {"unmet": ["attestation"], concat(".", ["evidence.disposal.0", path]): value}

named(id) := object.union(says("predicate.sandbox", id), {"both.sandbox.id": id})

cases := {
	"a new folder": {"unmet": []},
	"no attestation": {
		"unmet": ["attestation"], "evidence": {}, "writes": {},
		"records.sandbox": fixture.absent(""), "records.agent": fixture.absent(""),
	},
	"another attestor's word": says("signer.id", "other"),
	"a person's word": says("signer.type", "person"),
	"a revoked key": says("key.state", "revoked"),
	"of another folder": says("predicate.sandbox", "FOLDER02"),
	"not found disposable": says("predicate.checked", ["isolated"]),
	"not found isolated": says("predicate.checked", ["disposable"]),
	"a path for a name": named("../project"),
	"a short name": named("FOLDER1"),
	"one that was used": {
		"unmet": ["attestation"], "writes.sandbox.version": 50,
		"records.sandbox": object.union(fixture.open_sandbox, {"state": "used"}),
	},
	"no such agent": {"unmet": ["agent"], "records.agent": fixture.absent("station")},
	"a retired agent": {"unmet": ["agent"], "records.agent.state": "retired"},
	"another agent": {"unmet": ["agent"], "records.agent.id": "laptop"},
	"for too long": {"unmet": ["record"], "writes.sandbox.expires": fixture.at(lifetime + 1)},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("sandbox.attest", allowed, case)
}
