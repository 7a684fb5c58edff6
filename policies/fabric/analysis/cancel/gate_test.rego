package fabric.analysis.cancel_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {"recording": "rec-1"},
	"records": {"recording": object.union(fixture.stopped_recording, {"analysis": fixture.analysing})},
})

unchanged(path, value) := {"unmet": [], path: value, "expect": {"recording": check.gone}}

cases := {
	"one that is running": {
		"unmet": [],
		"expect": {"recording.analysis": object.union(fixture.analysing, {"state": "cancelled"})},
	},
	"again": unchanged("records.recording.analysis.state", "cancelled"),
	"one that has succeeded stays": unchanged("records.recording.analysis", fixture.analysis),
	"there has been none": unchanged("records.recording", fixture.stopped_recording),
	"no such recording": {"unmet": ["recording"], "records.recording": fixture.absent("rec-1")},
	"another recording": {"unmet": ["recording"], "request.recording": "rec-2"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("analysis.cancel", allowed, case)
}
