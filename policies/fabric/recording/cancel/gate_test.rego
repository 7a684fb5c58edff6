package fabric.recording.cancel_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.station, {
	"request": {"recording": "rec-1"},
	"records": {"recording": fixture.live_recording, "reservation": fixture.reservation},
})

unchanged(state) := {
	"unmet": [], "records.recording": fixture.tombstone(state), "records.reservation.recording": "rec-2",
	"expect": {"recording": check.gone, "reservation": check.gone}, "erases": [],
}

cases := {
	"by its workstation": {"unmet": [], "erases": [fixture.digest("segment")], "expect": {
		"recording": object.union(fixture.live_recording, {"state": "discarded", "ends": fixture.at(0), "segments": []}),
		"reservation.recording": "", "reservation.freed": fixture.at(0),
	}},
	"by a person": {"unmet": [], "principal": fixture.oli, "expect": {"recording.state": "discarded"}},
	"before it is drained": {
		"unmet": [], "records.recording": object.union(fixture.analysed_recording, {"drained": false}),
		"expect": {"recording.ends": fixture.at(-60), "recording.reviews": check.gone, "recording.analysis": check.gone},
		"erases": [fixture.digest("segment"), fixture.digest("reviews"), fixture.digest("findings")],
	},
	"again, when its ticket has another": unchanged("discarded"),
	"after its deletion": unchanged("deleted"),
	"one that has finished": {"unmet": ["recording"], "records.recording": fixture.stopped_recording},
	"by another workstation": {"unmet": ["recording"], "principal.id": "laptop"},
	"no such recording": {
		"unmet": ["recording"],
		"records.recording": fixture.absent("rec-1"), "records.reservation": fixture.absent(""),
	},
	"another recording": {"unmet": ["recording"], "request.recording": "rec-2"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.cancel", allowed, case)
}
