package fabric.fractal.begin_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {"checkout": fixture.checkout},
	"records": {"process": fixture.absent("req-1")},
})

cases := fixture.once({
	"a new process": {"unmet": [], "expect": {"process": {
		"id": "req-1", "version": 0, "state": "open", "principal": "coder",
		"checkout": fixture.checkout, "since": fixture.at(0), "chain": [],
	}}},
	"under another id": {"unmet": ["record"], "records.process.id": "req-0"},
	"over one that is there": {"unmet": ["record"], "records.process": fixture.process(3), "request.id": "ack"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("fractal.begin", allowed, case)
}
