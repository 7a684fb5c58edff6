package fabric.workspace.create_test

import data.lib.check
import data.lib.fixture

founders := [{"name": name, "key": fixture.pem(name)} | some name in ["cat", "dan"]]

allowed := fixture.asks(fixture.ann, {
	"request": {"name": "games", "founders": founders},
	"records": {"workspace": {"id": "system"}, "roster": {"id": "system"}, "created": fixture.absent("games")},
	"writes": {"created": object.union(fixture.workspace, {
		"id": "games", "version": 0,
		"origin": "", "log_key": "", "epoch": 0, "founders": founders,
	})},
})

founded(path, value) := {
	"unmet": ["founders"],
	concat(".", ["request.founders", path]): value,
	concat(".", ["writes.created.founders", path]): value,
}

cases := {
	"two founders": {"unmet": []},
	"one founder": object.union(founded("1", check.gone), {"solo": []}),
	"one name twice": founded("1.name", "cat"),
	"one key twice": founded("1.key", fixture.pem("cat")),
	"the plane as a founder": founded("1.name", "plane"),
	"outside system": {"unmet": ["system"], "records.workspace.id": "default"},
	"a name that is taken": {"unmet": ["name"], "both.created.version": 3},
	"another name": {"unmet": ["name"], "request.name": "films"},
	"another bundle": {"unmet": ["record"], "writes.created.bundle": fixture.digest("x")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.create", allowed, case)
}
