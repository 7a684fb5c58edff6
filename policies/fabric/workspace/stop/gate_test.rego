package fabric.workspace.stop_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {})

stopped := {"workspace": object.union(fixture.workspace, {"stop": fixture.stop_by("oli")})}

cases := {
	"by one person, at once": {"unmet": [], "expect": stopped},
	"again": {"unmet": [], "records.workspace.stop": {"by": "ann", "at": fixture.at(-60)}, "expect": stopped},
	"in another's name": {"unmet": ["record"], "writes": stopped, "writes.workspace.stop.by": "ann"},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.stop", allowed, case)
}
