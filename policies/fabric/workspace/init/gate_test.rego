package fabric.workspace.init_test

import data.lib.check
import data.lib.fixture

founds(names) := fixture.asks(fixture.absent("plane"), {
	"request": object.union(object.remove(fixture.workspace, {"id", "version", "epoch"}), {
		"name": "default",
		"founders": [{"name": name, "key": fixture.pem(name)} | some name in names],
	}),
	"writes": {
		"workspace": object.union(fixture.workspace, {"version": 0, "epoch": 0}),
		"roster": {"id": "default", "version": 0, "members": []},
		"plane": object.union(fixture.plane, {"version": 0, "keys": [fixture.key_id("seal")]}),
		"seal": fixture.new_key("seal", "plane"),
		"recovery": object.union(fixture.recovery, {"version": 0}),
		"recovery_key": fixture.new_key("recovery", "recovery"),
		"policy": object.union(fixture.absent(fixture.workspace.bundle), first_policy),
		"invitations": [fixture.founder(name, "plane") | some name in names],
		"keys": [fixture.new_key(name, fixture.invitee(name)) | some name in names],
	},
})

first_policy := {"state": "active", "since": fixture.at(0), "requester": "plane"}

empty(names) := {
	"workspace": fixture.absent("default"),
	"roster": fixture.absent("default"),
	"hold": fixture.absent("req-1"),
	"plane": fixture.absent("plane"),
	"seal": fixture.absent(fixture.key_id("seal")),
	"recovery": fixture.absent("recovery"),
	"recovery_key": fixture.absent(fixture.key_id("recovery")),
	"policy": fixture.absent(fixture.workspace.bundle),
	"invitations": [fixture.absent(fixture.key_id(name)) | some name in names],
	"keys": [fixture.absent(fixture.key_id(name)) | some name in names],
}

first(names) := json.patch(founds(names), [{"op": "replace", "path": "records", "value": empty(names)}])

allowed := first(["ann", "bob"])

cases := {
	"two founders": {"unmet": []},
	"one founder": {"unmet": ["founders"], "solo": [], "from": first(["ann"])},
	"no founders": {"unmet": ["founders"], "from": first([])},
	"the plane as a founder": {"unmet": ["founders"], "from": first(["ann", "plane"])},
	"recovery as a founder": {"unmet": ["founders"], "from": first(["ann", "recovery"])},
	"an unknown profile": {"unmet": ["founders", "profile"], "profile": "duo"},
	"a second time": {"unmet": ["record"], "both.workspace.version": 1},
	"another name": {"unmet": ["record"], "request.name": "games"},
	"the plane as an admin": {"unmet": ["record"], "writes.plane.roles": ["admin"]},
	"a seal that is not the pinned key": {"unmet": ["record"], "writes.seal.public": fixture.pem("x")},
	"a founder who was not named": {"unmet": ["record"], "request.founders.1.name": "eve"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.init", allowed, case)
}
