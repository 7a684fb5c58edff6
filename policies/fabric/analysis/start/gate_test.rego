package fabric.analysis.start_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {"recording": "rec-1", "name": "thumbs"},
	"records": {"recording": fixture.stopped_recording},
})

running := object.union(allowed, {"records": {"recording": {"analysis": fixture.analysing}}})

begun(n) := object.union(fixture.analysing, {
	"round": n, "started": fixture.at(0),
	"deadline": fixture.shipped.recording.analysis,
})

cases := {
	"the first": {
		"unmet": [], "erases": [],
		"expect": {"recording": object.union(fixture.stopped_recording, {"analysis": begun(1)})},
	},
	"the next keeps nothing of the last": {
		"unmet": [], "records.recording": fixture.analysed_recording,
		"expect": {"recording.analysis": begun(2)}, "erases": [fixture.digest("findings")],
	},
	"after one was cancelled": {
		"unmet": [], "from": running, "records.recording.analysis.state": "cancelled",
		"expect": {"recording.analysis": begun(2)},
	},
	"again, while it runs": {"unmet": [], "from": running, "expect": {"recording": check.gone}, "erases": []},
	"under another name": {
		"unmet": [], "from": running, "request.name": "icons",
		"expect": {"recording.analysis.round": 2, "recording.analysis.name": "icons"},
	},
	"after a review": {
		"unmet": [], "from": running, "records.recording.revision": 2,
		"expect": {"recording.analysis.round": 2, "recording.analysis.revision": 2},
	},
	"while it is recorded": {"unmet": ["stopped"], "records.recording": fixture.live_recording},
	"after its deletion": {"unmet": ["stopped"], "records.recording": fixture.tombstone("deleted")},
	"no such recording": {"unmet": ["stopped"], "records.recording": fixture.absent("rec-1")},
	"another recording": {"unmet": ["stopped"], "request.recording": "rec-2"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("analysis.start", allowed, case)
}
