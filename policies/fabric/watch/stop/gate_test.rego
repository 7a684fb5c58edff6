package fabric.watch.stop_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {"principal": "", "watch": "req-0", "retired": false},
	"records": {"watch": fixture.watch},
})

cases := fixture.once({
	"one's own": {"unmet": [], "expect": {"watch": object.union(fixture.watch, {"state": "stopped", "step": "stop"})}},
	"for new input": {"unmet": [], "request.retired": true, "expect": {"watch.state": "stopped", "watch.step": "retire"}},
	"by a person": {"unmet": [], "principal": fixture.oli, "request.principal": "coder"},
	"one that has ended": {"unmet": [], "records.watch.state": "stopped", "expect": {"watch": check.gone}},
	"an earlier watch": {"unmet": ["watch"], "request.watch": "req-9"},
	"another's, for one's own": {"unmet": ["watch"], "principal": fixture.oli},
	"one's own, for another's": {"unmet": ["watch"], "request.principal": "other"},
	"never started": {"unmet": ["record", "watch"], "records.watch": fixture.absent("coder")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("watch.stop", allowed, case)
}
