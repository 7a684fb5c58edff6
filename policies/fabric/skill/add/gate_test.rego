package fabric.skill.add_test

import data.lib.check
import data.lib.fixture

active := {
	"id": "thumbs", "version": 12, "state": "active", "principal": "oli", "since": fixture.at(-60),
	"digest": fixture.digest("old folder"), "content": fixture.digest("old text"),
	"steps": [{"name": "image.resize", "digest": fixture.digest("resize")}],
}

removed := {"id": "thumbs", "version": 13, "state": "removed", "principal": "oli", "steps": [], "since": fixture.at(-9)}

allowed := fixture.asks_gate(fixture.ann, {
	"request": {"skill": "thumbs", "revision": fixture.digest("folder"), "content": {"digest": fixture.digest("text")}},
	"records": {"skill": fixture.absent("thumbs")},
})

added := {
	"id": "thumbs", "version": 0, "state": "knowledge", "principal": "ann", "since": fixture.at(0),
	"digest": fixture.digest("folder"), "content": fixture.digest("text"), "steps": [],
}

cases := {
	"new": {"unmet": [], "expect": {"skill": added}, "erases": []},
	"a revision, which ends the contract": {
		"unmet": [], "records.skill": active, "erases": [active.content],
		"expect": {"skill": object.union(added, {"version": 12, "principal": "oli"})},
	},
	"removed before": {"unmet": [], "records.skill": removed, "expect": {"skill.principal": "oli"}, "erases": []},
	"unchanged": {"unmet": ["changed"], "records.skill": active, "request.revision": active.digest},
	"another skill's record": {"unmet": ["changed"], "records.skill": active, "request.skill": "icons"},
	"another skill's tombstone": {"unmet": ["changed"], "records.skill": removed, "request.skill": "icons"},
	"another name's absence": {"unmet": ["changed"], "request.skill": "icons"},
	"not read by the plane": {"unmet": ["record"], "request.content": check.gone},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("skill.add", allowed, case)
}
