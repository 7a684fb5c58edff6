package fabric.run.stop_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.rae, {"request": {"run": "run-1"}, "records": {"run": fixture.attended_run}})

cases := {
	"a running one": {"unmet": [], "expect": {"run.state": "stopped", "run.stop": fixture.stop_by("rae")}},
	"again, which voids an approval to resume": {
		"unmet": [], "records.run.state": "stopped", "records.run.stop": fixture.emergency,
		"expect": {"run.stop.at": fixture.at(0)},
	},
	"one that is over": {"unmet": ["running"], "records.run.state": "succeeded"},
	"another run": {"unmet": ["running"], "request.run": "run-9"},
	"no such run": {"unmet": ["running"], "records.run": fixture.absent("run-1")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("run.stop", allowed, case)
}
