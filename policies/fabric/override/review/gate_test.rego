package fabric.override.review_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.rae, {
	"request": {"name": "ann", "override": fixture.override.request, "approved": ["req-0"], "reason": "It was needed."},
	"records": {"principal": fixture.overriding(fixture.ann, ["req-0"])},
})

cases := {
	"while it is open": {"unmet": [], "expect": {
		"principal.override.reviewer": "rae",
		"principal.override.approved": ["req-0"],
	}},
	"after the admin has left": {"unmet": [], "records.principal.state": "retired"},
	"reviewed before": {"unmet": ["unreviewed"], "records.principal.override.reviewer": "bob"},
	"never opened": {"unmet": ["unreviewed"], "records.principal": fixture.ann},
	"another admin's": {"unmet": ["unreviewed"], "request.name": "bob"},
	"by the admin, under another name": {"unmet": ["other"], "principal.person": "ann"},
	"by an assistant": {"unmet": ["other"], "principal.type": "assistant"},
	"of an earlier one": {"unmet": ["seen"], "request.override": fixture.digest("x")},
	"more was approved since": {"unmet": ["seen"], "request.approved": []},
	"no finding": {"unmet": ["reason"], "request.reason": " "},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("override.review", allowed, case)
}
