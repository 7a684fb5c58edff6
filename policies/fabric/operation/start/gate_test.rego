package fabric.operation.start_test

import data.lib.check
import data.lib.fixture

starts(op, capability) := fixture.lean(fixture.asks(fixture.station, {
	"request": {"operation": op.id},
	"records": {
		"operation": op, "requester": {"id": "oli", "state": "active"}, "agent": fixture.agent,
		"capabilities": [object.filter(capability, object.keys(fixture.pinned) | {"provider", "risk"})],
		"roots": [], "fields": [],
	},
	"observed": {"health": fixture.agent.digest, "since": fixture.at(-5)},
	"writes": {
		"operation": object.union(op, {
			"state": "running", "fence": 1,
			"deadline": fixture.at(op.time_limit + fixture.shipped.limits.operation.grace),
		}),
		"roots": [], "fields": [],
	},
}))

allowed := fixture.lean(object.union(starts(fixture.queued, fixture.resize), {
	"records": {"roots": [fixture.unlocked], "fields": [fixture.field]},
	"evidence": {"approval": [object.remove(fixture.admitted("approval", fixture.rae, {}), {"signer"})]},
	"writes": {
		"operation": {"locked": ["station:out"], "fields": [fixture.field.id]},
		"roots": [fixture.locked], "fields": [object.union(fixture.field, {"attempts": 6})],
	},
}))

patched(asked, changes) := json.patch(asked, check.patch(changes))

alone := patched(allowed, {
	"both.operation.approvals": [], "evidence": {},
	"records.capabilities.0.state": "production",
})

step := fixture.lean(object.union(read, {
	"records": object.union(fixture.grounds(fixture.attended_run), {
		"operation": {"step": fixture.resize_place},
		"run": object.filter(fixture.attended_run, {"id", "version", "state", "mode", "graph", "rests", "round"}),
		"graph": object.filter(fixture.thumbs, {"id", "version", "state", "digest", "epoch"}),
	}),
	"writes": {"operation": {"step": fixture.resize_place}},
}))

unattended := patched(step, {
	"records.run.commission": fixture.commissioned_run.commission, "records.capabilities.0.state": "production",
	"records.commission": object.filter(fixture.nightly, {"id", "version", "state", "seal", "expires", "epoch"}),
})

rehearsing := patched(step, {"records.run.confined": fixture.confined, "records.agent.roots.-": fixture.fenced})

failing := patched(step, {"records.run.failure": fixture.digest("x")})

rebuilt := patched(read, {"records.agent.builds.image": {"name": "2.0.0", "changed": true, "passed": ["image.resize"]}})

read := starts(object.union(fixture.queued, fixture.read), fixture.inspect)

smoke := starts(object.union(fixture.queued, fixture.smoke), fixture.candidate)

trial := object.union(smoke, {
	"records": object.union(fixture.grounds(fixture.standing), {
		"operation": {"provider": "quarantine.unity"},
		"capabilities": [object.union(smoke.records.capabilities[0], {"quarantine": {"review": fixture.standing.rests}})],
	}),
	"writes": {"operation": {"provider": "quarantine.unity"}},
})

own := fixture.locked.locks[1]

deep := concat("", ["/folder" | some _ in numbers.range(0, ceil(fixture.shipped.limits.locks / 7))])

full := [{"operation": "op-0", "key": deep}]

# The same start, so many days later.
later(asked, days) := patched(asked, {
	"now": fixture.at(days * fixture.day), "observed.since": fixture.at(days * fixture.day),
	"both.operation.expires": fixture.at((days + 1) * fixture.day),
	"writes.operation.deadline": fixture.at(sum([days * fixture.day, 60, fixture.shipped.limits.operation.grace])),
})

cases := {
	"a write in a freeze": {"unmet": ["undelayed"], "from": later(allowed, 10)},
	"a read in a freeze": {"unmet": [], "from": later(read, 10)},
	"a write as the freeze ends": {"unmet": [], "from": later(allowed, 13)},
	"a write": {"unmet": []},
	"a smoke": {"unmet": [], "from": smoke},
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
	"another requester": {"unmet": ["authority"], "from": read, "records.requester.id": "ann"},
	"a void approval": {"unmet": ["authority"], "evidence.approval.0.key.state": "revoked"},
	"a trial in quarantine": {"unmet": [], "from": trial},
	"whose review was revoked": {"unmet": ["authority"], "from": trial, "records.rests.0.state": "revoked"},
	"a changed contract": {"unmet": ["capability"], "from": read, "records.capabilities.0.digest": fixture.digest("x")},
	"a failed smoke": {
		"unmet": ["capability"], "from": read,
		"records.capabilities.0.state": "suspended", "records.capabilities.0.causes": ["smoke"],
	},
	"a candidate": {"unmet": ["capability"], "records.capabilities.0.state": "candidate"},
	"other health": {"unmet": ["fresh"], "observed.health": fixture.digest("x")},
	"an old poll": {"unmet": ["fresh"], "observed.since": fixture.at(0 - fixture.shipped.limits.poll)},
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
	"the first attempt": {
		"unmet": [], "records.fields.0": fixture.absent(fixture.field.id),
		"writes.fields.0": {"id": fixture.field.id, "version": 0, "attempts": 1, "succeeded": 0, "failed": 0, "recent": ""},
	},
	"an attempt that is not counted": {"unmet": ["record"], "both.fields": [], "writes.operation.fields": check.gone},
	"an heir counts with its line": {
		"unmet": [], "records.capabilities.0.inherits": [fixture.digest("x")],
		"both.fields.0.id": fixture.digest("x"), "writes.operation.fields": [fixture.digest("x")],
	},
	"a write with no approval, in production": {"unmet": [], "from": alone},
	"which is back in a pilot": {"unmet": ["authority"], "from": alone, "records.capabilities.0.state": "pilot"},
	"after a recall": {"unmet": ["checked"], "from": read, "records.workspace.epoch": 4},
	"a smoke, after a recall": {"unmet": [], "from": smoke, "records.workspace.epoch": 4},
	"a stopped workspace": {"unmet": ["unstopped"], "from": smoke, "records.workspace.stop": fixture.emergency},
	"a stopped agent": {"unmet": ["unstopped"], "from": read, "records.agent.stop": fixture.emergency},
	"a new build": {"unmet": ["build"], "from": rebuilt},
	"a new build that passed": {"unmet": [], "from": rebuilt, "records.agent.builds.image.passed": ["image.inspect"]},
	"a new build's smoke": {"unmet": [], "from": smoke, "records.agent.builds.image.changed": true},
	"a step": {"unmet": [], "from": step},
	"a read-back, which has no provider": {
		"unmet": [], "from": failing, "records.capabilities": [],
		"both.operation.mode": "read_back", "both.operation.provider": "", "both.operation.capabilities": [],
	},
	"a step that reads a carried file": {"unmet": [], "from": step, "both.operation.sources": ["handoff:0a/a.png"]},
	"a step of a stopped run": {"unmet": ["run"], "from": step, "records.run.state": "stopped"},
	"a step of an earlier round": {"unmet": ["run"], "from": step, "records.run.round": 1},
	"a step of a failing run": {"unmet": ["run"], "from": failing},
	"its rollback": {"unmet": [], "from": failing, "both.operation.step.rollback": true},
	"a step on revoked evidence": {"unmet": ["run"], "from": step, "records.rests.0.state": "revoked"},
	"a step of an unchecked graph": {"unmet": ["run"], "from": step, "records.graph.epoch": 2},
	"a step of a changed graph": {"unmet": ["run"], "from": step, "records.graph.digest": fixture.digest("x")},
	"a step of a suspended graph": {
		"unmet": ["run"], "from": step,
		"records.graph.state": "suspended", "records.graph.causes": ["evidence"],
	},
	"a rehearsal's step": {"unmet": [], "from": rehearsing},
	"one after live control has ended": {"unmet": ["run"], "from": rehearsing, "records.agent.roots.2": check.gone},
	"one under a later fence": {"unmet": ["run"], "from": rehearsing, "records.agent.roots.2.name": "rehearsal-500"},
	"a retired colleague's step": {"unmet": ["authority"], "from": step, "records.requester.state": "retired"},
	"a commissioned step": {"unmet": [], "from": unattended},
	"whose starter has retired": {"unmet": [], "from": unattended, "records.requester.state": "retired"},
	"whose starter was revoked": {"unmet": ["authority"], "from": unattended, "records.requester.state": "revoked"},
	"a revoked commission": {"unmet": ["run"], "from": unattended, "records.commission.state": "revoked"},
	"an unchecked commission": {"unmet": ["run"], "from": unattended, "records.commission.epoch": 2},
	"an expired commission": {"unmet": ["run"], "from": unattended, "records.commission.expires": fixture.at(0)},
	"a commission made again": {"unmet": ["run"], "from": unattended, "records.commission.seal": fixture.digest("x")},
	"a commissioned pilot": {"unmet": ["run"], "from": unattended, "records.capabilities.0.state": "pilot"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.start", allowed, case)
}

legitimate := [["one under a later fence", "/records/run/confined removed", "the run is then no rehearsal"]]
