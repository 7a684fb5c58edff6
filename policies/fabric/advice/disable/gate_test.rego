package fabric.advice.disable_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {"records": {"routing": fixture.routing}})

muted := {"routing": object.union(fixture.routing, {"muted": fixture.stop_by("oli")})}

cases := {
	"by one person, at once": {"unmet": [], "expect": muted},
	"again": {"unmet": [], "records.routing.muted": fixture.emergency, "expect": muted},
	"before there is any model": {
		"unmet": [], "records.routing": fixture.absent("default"),
		"expect": {"routing.muted.by": "oli", "routing.mode": "local"},
	},
	"in another's name": {"unmet": ["record"], "writes": muted, "writes.routing.muted.by": "ann"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("advice.disable", allowed, case)
}
