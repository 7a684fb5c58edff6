package fabric.watch.assess_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {
		"watch": "req-0", "input": "first", "settled": true, "events": 10, "delivered": false,
		"truncated": false, "age": 0, "seen": fixture.checkout.state, "state": fixture.checkout.state,
		"assessment": {
			"brief": fixture.watch.brief, "turns": 4, "longest": 4096,
			"tokens": 2000, "call": "call-1", "took": 0, "probabilities": calm,
		},
	},
	"records": {"watch": fixture.watch, "model": fixture.assessor},
})

# These call for no step, and each that has a threshold is as near to one as they can be.
calm := {
	"needs_human": 0.79, "worker_stuck": 0.79, "work_off_track": 0.79, "agents_md_drift": 0.79,
	"implementation_complete": 0.75, "requirements_satisfied": 0.8, "tests_sufficient": 0.75,
	"ready_to_finish": 0.84, "needs_verification": 0.64, "meaningful_progress": 0.5,
}

counted := object.union(fixture.watch, {"assessments": 4, "tokens": 8000})

# Which step is picked is in steps_test.rego.
cases := fixture.once({
	"the most turns, and the longest": {"unmet": [], "expect": {"watch": counted}},
	"a steer, at the first assessment": {
		"unmet": [], "records.watch.input": "", "request.assessment.probabilities.worker_stuck": 0.8,
		"expect": {"watch": object.union(counted, {
			"step": "steer", "steered": fixture.at(0),
			"spoken": true, "served": ["earlier", "first"],
		})},
	},
	"a turn too many": {"unmet": ["turns"], "request.assessment.turns": 5},
	"a turn too long": {"unmet": ["turns"], "request.assessment.longest": 4097},
	"another brief": {"unmet": ["brief"], "request.assessment.brief": fixture.digest("other")},
	"before it settles": {"unmet": ["moment"], "request.settled": false},
	"at a turn's end, if it was asked to": {"unmet": [], "request.settled": false, "records.watch.each_turn": true},
	"a limit, before it settles": {
		"unmet": [], "request.settled": false, "request.events": 120,
		"expect": {"watch": object.union(fixture.watch, {"state": "stopped", "step": "limit"})},
	},
	"ended": {"unmet": ["watch"], "records.watch.state": "stopped"},
	"an earlier watch": {"unmet": ["watch"], "request.watch": "req-9", "request.assessment.turns": 5},
	"another's": {"unmet": ["watch"], "records.watch.id": "other"},
	"never started": {"unmet": ["record", "watch"], "records.watch": fixture.absent("coder")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("watch.assess", allowed, case)
}

test_a_denial_has_no_step[name] if {
	some name in ["a turn too many", "another brief", "before it settles", "ended"]
	not check.ask("watch.assess", "output", json.patch(allowed, check.patch(cases[name])), "team")
}
