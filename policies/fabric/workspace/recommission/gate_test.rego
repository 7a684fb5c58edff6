package fabric.workspace.recommission_test

import data.lib.check
import data.lib.fixture

asked := fixture.asks_gate(fixture.ann, {
	"request": {
		"name": "games", "log": 1, "keep_policy": false, "founders": [{"name": "eve", "key": fixture.pem("eve")}],
		"found": {"previous": fixture.previous, "bundle": fixture.workspace.bundle, "refusal": ""},
	},
	"records": {"workspace": {"id": "system"}, "created": fixture.created},
})

subjects := {
	"follows": fixture.previous.origin,
	"manifest": fixture.previous.manifest,
	"bundle": fixture.workspace.bundle,
}

allowed := fixture.approved(asked, fixture.bob, subjects)

cases := {
	"a second admin approves": {"unmet": [], "expect": {"created.previous.log": 1, "created.founders.0.name": "eve"}},
	"once it was condemned": {
		"unmet": [],
		"records.created.condemned": {"by": "ann", "at": fixture.at(-60), "request": fixture.digest("order")},
		"expect": {"created.condemned": check.gone},
	},
	"nobody approves": {"unmet": ["approval"], "from": asked},
	"the requester approves": {"unmet": ["approval"], "solo": [], "from": fixture.approved(asked, fixture.ann, subjects)},
	"outside system": {"unmet": ["log"], "records.workspace.id": "default"},
	"a second time": {"unmet": ["log"], "records.created.previous": fixture.previous},
	"a log that is open": {"unmet": ["closed"], "request.found": check.gone},
	"a first entry that would be refused": {"unmet": ["founders"], "request.found.refusal": "it requires more"},
	"system's policy changed": {"unmet": ["bundle"], "records.workspace.bundle": fixture.digest("x")},
	"the old policy is kept": {"unmet": [], "records.workspace.bundle": fixture.digest("x"), "request.keep_policy": true},
	"the old founders stay": {"unmet": ["record"], "writes": {"created": fixture.created}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.recommission", allowed, case)
}
