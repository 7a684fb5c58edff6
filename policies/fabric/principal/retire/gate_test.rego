package fabric.principal.retire_test

import data.lib.check
import data.lib.fixture

retires(who) := fixture.asks(fixture.ann, {
	"request": {"name": who.id},
	"records": {"principal": who, "agent": fixture.absent(who.id)},
	"writes": {"principal": object.union(who, {"state": "retired"})},
})

allowed := retires(fixture.oli)

admin := object.union(retires(fixture.bob), {"writes": {"roster": object.union(
	fixture.roster,
	{"members": [fixture.member(fixture.ann), fixture.member(fixture.rae)]},
)}})

third := fixture.member(fixture.principal("cat", "admin"))

agent := object.union(retires(fixture.station), {"records": {"agent": fixture.agent}})

cases := {
	"an operator": {"unmet": []},
	"an agent": {"unmet": [], "from": agent, "writes.agent": fixture.agent, "writes.agent.state": "retired"},
	"an agent that stays on offer": {"unmet": ["record"], "from": agent},
	"one of three admins": {"unmet": [], "from": admin, "both.roster.members.-": third},
	"one of two admins": {"unmet": ["admins"], "solo": [], "from": admin},
	"one of three admins who are two people": {
		"unmet": ["admins"], "solo": [], "from": admin,
		"both.roster.members.-": object.union(third, {"person": "ann"}),
	},
	"the last admin": {"unmet": ["admins"], "from": admin, "both.roster.members.0.roles": ["reviewer"]},
	"a reviewer who stays on the roster": {"unmet": ["record"], "from": retires(fixture.rae)},
	"the plane": {"unmet": ["principal"], "from": retires(fixture.plane)},
	"the recovery key": {"unmet": ["principal"], "from": retires(fixture.recovery)},
	"retired before": {"unmet": ["principal"], "records.principal.state": "retired"},
	"no such principal": {"unmet": ["principal"], "records.principal": fixture.absent("oli")},
	"another principal": {"unmet": ["principal"], "request.name": "rae"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("principal.retire", allowed, case)
}

legitimate := [[
	"a reviewer who stays on the roster", "/records/roster/members/2 removed",
	"the reviewer is then off it",
]]
