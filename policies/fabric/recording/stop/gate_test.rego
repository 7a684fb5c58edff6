package fabric.recording.stop_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.station, {
	"request": {"recording": "rec-1"},
	"records": {"recording": fixture.live_recording},
})

by(caller) := object.union(allowed, {"principal": object.filter(caller, {"id", "type", "roles", "person"})})

stopped(drained) := {"recording": object.union(fixture.live_recording, {
	"state": "stopped",
	"ends": fixture.at(0), "drained": drained,
})}

unchanged(asked, recording) := {
	"unmet": [], "from": asked, "records.recording": recording,
	"expect": {"recording": check.gone},
}

cases := {
	"by its workstation": {"unmet": [], "expect": stopped(true)},
	"by any person": {"unmet": [], "from": by(fixture.rae), "expect": stopped(false)},
	"by the plane, when its time is up": {
		"unmet": [], "from": by(fixture.plane), "records.recording.ends": fixture.at(0),
		"expect": stopped(false),
	},
	"late, it ends when its time was up": {
		"unmet": [], "records.recording.ends": fixture.at(-5),
		"expect": {"recording.ends": fixture.at(-5)},
	},
	"by the plane, under an emergency stop": {
		"unmet": [], "from": by(fixture.plane), "records.workspace.stop": fixture.emergency,
		"expect": stopped(false),
	},
	"by the plane, before that": {"unmet": ["recording"], "from": by(fixture.plane)},
	"by another workstation": {"unmet": ["recording"], "principal.id": "laptop"},
	"its workstation has sent the rest": {
		"unmet": [], "records.recording": fixture.draining_recording,
		"expect": {"recording": fixture.stopped_recording},
	},
	"again": unchanged(allowed, fixture.stopped_recording),
	"again, by a person": unchanged(by(fixture.rae), fixture.draining_recording),
	"after a cancel": unchanged(allowed, object.union(fixture.tombstone("discarded"), {"drained": false})),
	"no such recording": {"unmet": ["recording"], "from": by(fixture.rae), "records.recording": fixture.absent("rec-1")},
	"another recording": {"unmet": ["recording"], "request.recording": "rec-2"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.stop", allowed, case)
}
