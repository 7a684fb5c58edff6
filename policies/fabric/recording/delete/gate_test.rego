package fabric.recording.delete_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {"recording": "rec-1"},
	"records": {"recording": fixture.analysed_recording, "reservation": fixture.reservation},
})

unchanged(state) := {
	"unmet": [], "records.recording": fixture.tombstone(state), "records.reservation.recording": "rec-2",
	"expect": {"recording": check.gone, "reservation": check.gone}, "erases": [],
}

cases := {
	"all of its content goes": {
		"unmet": [],
		"expect": {
			"recording": fixture.tombstone("deleted"),
			"reservation.recording": "", "reservation.freed": fixture.at(0),
		},
		"erases": [fixture.digest("segment"), fixture.digest("reviews"), fixture.digest("findings")],
	},
	"one that is running": {
		"unmet": [], "records.recording": fixture.live_recording,
		"expect": {"recording.state": "deleted", "recording.ends": fixture.at(0)}, "erases": [fixture.digest("segment")],
	},
	"one that is being analysed": {
		"unmet": [], "records.recording.analysis": fixture.analysing,
		"expect": {"recording.analysis": check.gone}, "erases": [fixture.digest("segment"), fixture.digest("reviews")],
	},
	"the receipt for its pictures stays": {
		"unmet": [], "records.recording.shredded": fixture.digest("shredding"),
		"expect": {"recording.shredded": fixture.digest("shredding")},
	},
	"again, when its ticket has another": unchanged("deleted"),
	"after a cancel": unchanged("discarded"),
	"no such recording": {
		"unmet": ["recording"],
		"records.recording": fixture.absent("rec-1"), "records.reservation": fixture.absent(""),
	},
	"another recording": {"unmet": ["recording"], "request.recording": "rec-2"},
	"another ticket would be freed": {"unmet": ["record"], "records.reservation.id": "ART-8"},
	"another recording's ticket would be": {"unmet": ["record"], "records.reservation.recording": "rec-2"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.delete", allowed, case)
}
