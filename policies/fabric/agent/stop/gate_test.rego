package fabric.agent.stop_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {"request": {"agent": "station"}, "records": {"agent": fixture.agent}})

stopped(by) := {"agent": object.union(fixture.agent, {"stop": fixture.stop_by(by)})}

cases := {
	"by one person, at once": {"unmet": [], "expect": stopped("oli")},
	"on the workstation": {"unmet": [], "principal": fixture.station, "expect": stopped("station")},
	"again": {"unmet": [], "records.agent.stop": {"by": "ann", "at": fixture.at(-60)}, "expect": stopped("oli")},
	"no such agent": {"unmet": ["agent"], "records.agent": fixture.absent("station"), "writes": {}},
	"a retired agent": {"unmet": ["agent"], "records.agent.state": "retired"},
	"another agent": {"unmet": ["agent"], "request.agent": "laptop"},
	"in another's name": {"unmet": ["record"], "writes": stopped("ann")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("agent.stop", allowed, case)
}
