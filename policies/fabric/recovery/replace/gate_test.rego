package fabric.recovery.replace_test

import data.lib.check
import data.lib.fixture

asked := object.union(
	fixture.asks(fixture.ann, {"request": {"key": fixture.pem("new")}, "writes": {"workspace": fixture.workspace}}),
	fixture.replacement,
)

subjects := {"old key": fixture.key_id("recovery"), "new key": fixture.key_id("new")}

allowed := fixture.approved(asked, fixture.bob, subjects)

cases := {
	"a second admin approves": {"unmet": []},
	"nobody approves": {"unmet": ["approval"], "from": asked},
	"the requester approves": {"unmet": ["approval"], "solo": [], "from": fixture.approved(asked, fixture.ann, subjects)},
	"a reviewer approves": {"unmet": ["approval"], "from": fixture.approved(asked, fixture.rae, subjects)},
	"a key that is in use": {"unmet": ["key"], "records.key": fixture.key("new", "ann"), "writes.key.version": 5},
	"another key is pinned": {"unmet": ["record"], "writes.workspace.recovery_key": fixture.pem("x")},
	"the old key goes on": {"unmet": ["record"], "writes.old.state": "active"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recovery.replace", allowed, case)
}
