package fabric.skill.deactivate_test

import data.lib.check
import data.lib.fixture

active := {
	"id": "thumbs", "version": 12, "state": "active", "principal": "oli", "since": fixture.at(-60),
	"digest": fixture.digest("folder"), "content": fixture.digest("text"),
	"steps": [{"name": "image.resize", "digest": fixture.digest("resize")}],
}

allowed := fixture.asks_gate(fixture.oli, {"request": {"skill": "thumbs"}, "records": {"skill": active}})

cases := {
	"with a contract": {
		"unmet": [],
		"expect": {"skill": object.union(active, {"state": "knowledge", "steps": [], "since": fixture.at(0)})},
	},
	"only knowledge": {"unmet": ["active"], "records.skill.state": "knowledge"},
	"removed": {"unmet": ["active"], "records.skill.state": "removed"},
	"never added": {"unmet": ["active"], "records.skill": fixture.absent("thumbs")},
	"another skill": {"unmet": ["active"], "request.skill": "icons"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("skill.deactivate", allowed, case)
}
