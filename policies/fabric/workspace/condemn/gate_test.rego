package fabric.workspace.condemn_test

import data.lib.check
import data.lib.fixture

condemns(name, log) := fixture.asks_gate(fixture.ann, {
	"request": {"name": name, "log": log},
	"records": {"workspace": {"id": "system"}, "created": object.union(fixture.created, {"id": name})},
})

signed(name, log, approver) := fixture.approved(
	condemns(name, log),
	approver,
	{"closes for good": sprintf("%s@%d", [name, log])},
)

allowed := signed("games", 1, fixture.bob)

cases := {
	"a second admin approves": {"unmet": [], "expect": {"created.condemned.by": "ann"}},
	"its second log": {"unmet": [], "from": signed("games", 2, fixture.bob), "records.created.previous": fixture.previous},
	"nobody approves": {"unmet": ["approval"], "from": condemns("games", 1)},
	"the requester approves": {"unmet": ["approval"], "solo": [], "from": signed("games", 1, fixture.ann)},
	"outside system": {"unmet": ["log"], "records.workspace.id": "default"},
	"system itself": {"unmet": ["log"], "from": signed("system", 1, fixture.bob)},
	"no such workspace": {"unmet": ["log"], "records.created": fixture.absent("games")},
	"recommissioned meanwhile": {"unmet": ["log"], "records.created.previous": fixture.previous},
	"no order is written": {"unmet": ["record"], "writes": {"created": fixture.created}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.condemn", allowed, case)
}
