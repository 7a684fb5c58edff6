package fabric.definition.disable_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {"definition": "thumbs@1"},
	"records": {"definition": {
		"id": "thumbs@1", "version": 30, "state": "active", "digest": fixture.digest("thumbs"),
		"seal": fixture.digest("definition"), "author": "ann", "since": fixture.at(-60),
	}},
})

cases := {
	"an enabled one": {"unmet": [], "expect": {"definition.state": "disabled", "definition.since": fixture.at(0)}},
	"a draft": {"unmet": ["state"], "records.definition.state": "draft"},
	"disabled before": {"unmet": ["state"], "records.definition.state": "disabled"},
	"no such definition": {"unmet": ["state"], "records.definition": fixture.absent("thumbs@1")},
	"another one": {"unmet": ["state"], "request.definition": "thumbs@2"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("definition.disable", allowed, case)
}
