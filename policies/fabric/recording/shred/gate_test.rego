package fabric.recording.shred_test

import data.lib.check
import data.lib.fixture

receipt := fixture.signed("shredding", fixture.station, {"recording": "rec-1", "frames": 4, "cause": "expired"})

allowed := fixture.decides(fixture.station, {
	"request": {"recording": "rec-1", "evidence": {"digest": receipt.digest}},
	"records": {"recording": fixture.stopped_recording},
	"evidence": {"shredding": [receipt]},
})

says(path, value) := {"unmet": ["receipt"], concat(".", ["evidence.shredding.0", path]): value}

cases := {
	"it is noted": {
		"unmet": [],
		"expect": {"recording": object.union(fixture.stopped_recording, {"shredded": receipt.digest})},
	},
	"on a tombstone": {
		"unmet": [], "records.recording": fixture.tombstone("deleted"),
		"expect": {"recording.state": "deleted", "recording.shredded": receipt.digest},
	},
	"again": {
		"unmet": [], "records.recording.shredded": receipt.digest,
		"evidence.shredding.0.admission": fixture.admission(receipt.digest, "shredding", fixture.station),
	},
	"no receipt": {"unmet": ["receipt"], "evidence": {}},
	"another recording's": says("predicate.recording", "rec-2"),
	"another workstation's word": says("signer.id", "laptop"),
	"a revoked key": says("key.state", "revoked"),
	"brought by another workstation": {"unmet": ["receipt"], "principal.id": "laptop"},
	"no such recording": {"unmet": ["receipt"], "records.recording": fixture.absent("rec-1")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.shred", allowed, case)
}
