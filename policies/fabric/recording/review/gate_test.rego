package fabric.recording.review_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {
		"recording": "rec-1", "content": {"digest": fixture.digest("more reviews")},
		"steps": [{"step": fixture.digest("step"), "verdict": "confirm"}],
	},
	"records": {"recording": fixture.stopped_recording},
})

later := object.union(allowed, {
	"request": {"replaces": fixture.digest("reviews")},
	"records": {"recording": fixture.analysed_recording},
})

cases := {
	"the first": {"unmet": [], "erases": [], "expect": {"recording": object.union(
		fixture.stopped_recording,
		{"reviews": fixture.digest("more reviews"), "revision": 2},
	)}},
	"a later one takes its place": {
		"unmet": [], "from": later, "erases": [fixture.digest("reviews")],
		"expect": {"recording.revision": 2, "recording.analysis": fixture.analysis},
	},
	"the triage of gaps outdates no analysis": {
		"unmet": [], "from": later, "request.steps": check.gone,
		"request.gaps": [{"gap": fixture.digest("gap"), "verdict": "dismiss"}], "expect": {"recording.revision": 1},
	},
	"by an assistant": {"unmet": ["person"], "principal.type": "assistant"},
	"by an assistant, as a person": {"unmet": ["person"], "request.assisted": true},
	"while it runs": {"unmet": ["stopped"], "records.recording": fixture.live_recording},
	"after its deletion": {"unmet": ["stopped"], "records.recording": fixture.tombstone("deleted")},
	"no such recording": {"unmet": ["stopped"], "records.recording": fixture.absent("rec-1")},
	"another recording": {"unmet": ["stopped"], "request.recording": "rec-2"},
	"someone has reviewed it meanwhile": {"unmet": ["current"], "records.recording.reviews": fixture.digest("x")},
	"someone has again": {"unmet": ["current"], "from": later, "records.recording.reviews": fixture.digest("x")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.review", allowed, case)
}
