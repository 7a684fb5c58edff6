package fabric.workspace.recover_test

import data.lib.check
import data.lib.fixture

admins(names) := [{"name": name, "key": fixture.pem(name)} | some name in names]

recovers(names, key) := fixture.asks(fixture.recovery, {
	"request": {"admins": admins(names), "key": key, "evidence": {"digest": fixture.digest("recovery")}},
	"records": {
		"admins": [fixture.absent(name) | some name in names],
		"invitations": [fixture.absent(fixture.key_id(name)) | some name in names],
		"keys": [fixture.absent(fixture.key_id(name)) | some name in names],
	},
	"evidence": {"recovery": [fixture.signed("recovery", fixture.recovery, {"admins": admins(names), "key": key})]},
	"writes": {
		"workspace": object.union(fixture.workspace, {"recovered": {"times": 1, "at": fixture.at(0), "admins": names}}),
		"invitations": [fixture.founder(name, "recovery") | some name in names],
		"keys": [fixture.new_key(name, fixture.invitee(name)) | some name in names],
	},
})

allowed := recovers(["cat"], "")

rekeyed := object.union(recovers([], fixture.pem("new")), fixture.replacement)

cases := {
	"one admin": {"unmet": []},
	"a new key": {"unmet": [], "from": rekeyed},
	"a second time": {
		"unmet": [],
		"records.workspace.recovered": {"times": 1, "at": fixture.at(-60), "admins": ["dan"]},
		"writes.workspace.recovered.times": 2,
	},
	"nothing": {"unmet": ["something"], "from": recovers([], "")},
	"an admin signs": {"unmet": ["signed"], "evidence.recovery.0.key": fixture.key("ann", "ann")},
	"a key that was replaced": {"unmet": ["signed"], "evidence.recovery.0.key.state": "rotated"},
	"another invitation was signed": {"unmet": ["signed"], "evidence.recovery.0.predicate.admins.0.key": fixture.pem("x")},
	"another key was signed": {"unmet": ["signed"], "from": rekeyed, "evidence.recovery.0.predicate.key": ""},
	"a name that is taken": {"unmet": ["names"], "records.admins.0": fixture.principal("cat", "admin")},
	"one name twice": {"unmet": ["names"], "from": recovers(["cat", "cat"], "")},
	"a statement used before": {
		"unmet": ["record"],
		"records.keys.0": fixture.key("cat", fixture.invitee("cat")), "writes.keys.0.version": 5,
	},
	"no mark": {"unmet": ["record"], "writes.workspace.recovered": check.gone},
	"a key that was not asked for": {"unmet": ["record"], "writes.workspace.recovery_key": fixture.pem("x")},
	"the old key goes on": {"unmet": ["record"], "from": rekeyed, "writes.old.state": "active"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.recover", allowed, case)
}
