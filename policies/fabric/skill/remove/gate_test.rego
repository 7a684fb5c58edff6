package fabric.skill.remove_test

import data.lib.check
import data.lib.fixture

active := {
	"id": "thumbs", "version": 12, "state": "active", "principal": "oli", "since": fixture.at(-60),
	"digest": fixture.digest("folder"), "content": fixture.digest("text"),
	"steps": [{"name": "image.resize", "digest": fixture.digest("resize")}],
}

removed := {"id": "thumbs", "version": 12, "state": "removed", "principal": "oli", "steps": [], "since": fixture.at(0)}

allowed := fixture.asks_gate(fixture.ann, {"request": {"skill": "thumbs"}, "records": {"skill": active}})

cases := {
	"with a contract": {"unmet": [], "expect": {"skill": removed}, "erases": [active.content]},
	"only knowledge": {"unmet": [], "records.skill.state": "knowledge", "records.skill.steps": []},
	"removed before": {"unmet": ["skill"], "records.skill": removed},
	"never added": {"unmet": ["skill"], "records.skill": fixture.absent("thumbs")},
	"another skill": {"unmet": ["skill"], "request.skill": "icons"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("skill.remove", allowed, case)
}
