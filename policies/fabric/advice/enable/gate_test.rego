package fabric.advice.enable_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.ann, {"records": {"routing": muted}})

muted := object.union(fixture.routing, {"muted": fixture.emergency})

cases := {
	"it was off": {"unmet": [], "expect": {"routing": fixture.routing}},
	"it is on": {"unmet": ["off"], "records.routing": fixture.routing},
	"there is no model yet": {"unmet": ["off"], "records.routing": fixture.absent("default")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("advice.enable", allowed, case)
}
