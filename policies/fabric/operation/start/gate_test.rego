package fabric.operation.start_test

import data.lib.check
import data.lib.fixture

starts(op, capability) := fixture.asks(fixture.station, {
	"request": {"operation": op.id},
	"records": {
		"operation": op, "requester": fixture.oli,
		"capabilities": [capability], "agent": fixture.agent, "roots": [],
	},
	"observed": {"health": fixture.agent.digest, "since": fixture.at(-5)},
	"writes": {
		"operation": object.union(op, {
			"state": "running", "fence": 1,
			"deadline": fixture.at(op.time_limit + data.limits.operation.grace),
		}),
		"roots": [],
	},
})

allowed := object.union(starts(fixture.queued, fixture.resize), {
	"records": {"roots": [fixture.unlocked]},
	"evidence": {"approval": [fixture.admitted("approval", fixture.rae, {})]},
	"writes": {"operation": {"locked": ["station:out"]}, "roots": [fixture.locked]},
})

read := starts(object.union(fixture.queued, fixture.read), fixture.inspect)

smoke := starts(object.union(fixture.queued, fixture.smoke), fixture.candidate)

own := fixture.locked.locks[1]

deep := concat("", ["/folder" | some _ in numbers.range(0, ceil(data.limits.locks / 7))])

full := [{"operation": "op-0", "key": deep}]

cases := {
	"a write": {"unmet": []},
	"a read": {"unmet": [], "from": read},
	"a candidate's smoke, without its provider": {"unmet": [], "from": smoke, "records.agent.providers": []},
	"the first in its root": {
		"unmet": [],
		"both.roots.0": fixture.absent("station:out"), "writes.roots.0.locks": [own],
	},
	"a shared root": {
		"unmet": [],
		"records.agent.roots.1.shared": true, "both.roots.0.id": "*:out", "writes.operation.locked": ["*:out"],
	},
	"a name that only starts alike": {"unmet": [], "both.roots.0.locks.0.key": "/art/a.png.bak/"},
	"started before": {"unmet": ["queued"], "records.operation.state": "unknown"},
	"expired": {"unmet": ["queued"], "both.operation.expires": fixture.at(0)},
	"another agent asks": {"unmet": ["queued"], "principal.id": "laptop"},
	"another operation": {"unmet": ["queued"], "request.operation": "op-9"},
	"a retired requester": {"unmet": ["authority"], "records.requester.state": "retired"},
	"another requester": {"unmet": ["authority"], "records.requester": fixture.ann},
	"a void approval": {"unmet": ["authority"], "evidence.approval.0.key.state": "revoked"},
	"a changed contract": {"unmet": ["capability"], "records.capabilities.0.digest": fixture.digest("x")},
	"a failed smoke": {"unmet": ["capability"], "records.capabilities.0.failing": true},
	"a candidate": {"unmet": ["capability"], "records.capabilities.0.state": "candidate"},
	"other health": {"unmet": ["fresh"], "observed.health": fixture.digest("x")},
	"an old poll": {"unmet": ["fresh"], "observed.since": fixture.at(0 - data.limits.poll)},
	"paused": {"unmet": ["unpaused"], "records.agent.paused": true},
	"a sick provider": {"unmet": ["agent"], "records.agent.providers.0.healthy": false},
	"a root now read-only": {"unmet": ["agent"], "records.agent.roots.1.writable": false},
	"a root that is gone": {"unmet": ["agent", "targets"], "records.agent.roots.1": check.gone},
	"another agent's health": {"unmet": ["agent"], "from": read, "records.agent.id": "laptop"},
	"the file is locked": {"unmet": ["targets"], "both.roots.0.locks.0.key": "/art/a.png/"},
	"its folder is locked": {"unmet": ["targets"], "both.roots.0.locks.0.key": "/art/"},
	"something in it is locked": {"unmet": ["targets"], "both.roots.0.locks.0.key": "/art/a.png/b/"},
	"no lock is taken": {"unmet": ["targets"], "both.roots": [], "writes.operation.locked": []},
	"a shared root, locked as its own": {"unmet": ["targets"], "records.agent.roots.1.shared": true},
	"too many locks": {
		"unmet": ["targets"],
		"records.roots.0.locks": full, "writes.roots.0.locks": array.concat(full, [own]),
	},
	"the same fence": {"unmet": ["record"], "writes.operation.fence": 0},
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.start", allowed, case)
}
