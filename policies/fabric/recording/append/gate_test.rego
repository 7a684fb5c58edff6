package fabric.recording.append_test

import data.lib.check
import data.lib.fixture

limits := fixture.shipped.recording

allowed := fixture.decides(fixture.station, {
	"request": {"recording": "rec-1", "content": {"digest": fixture.digest("next")}, "span": {
		"first": 11, "last": 15, "latest": fixture.at(-1),
		"applications": ["blender"], "sources": ["adapter"], "builds": [],
	}},
	"records": {"recording": fixture.live_recording, "adapters": []},
	"evidence": {"consent": [fixture.piece("first consent", "consent", fixture.oli, {})]},
})

patched(asked, changes) := json.patch(asked, check.patch(changes))

draining := patched(allowed, {
	"records.recording": fixture.draining_recording,
	"request.span.latest": fixture.at(limits.late - 60),
})

attested := fixture.lean(patched(allowed, {
	"request.span.builds": [fixture.adapter.id], "records.adapters": [fixture.adapter],
	"evidence.adapter": [fixture.admitted("adapter", fixture.watcher, fixture.adapter_build)],
}))

since(first) := {
	"application": "blender", "attestation": fixture.adapter.attestation,
	"from": first, "since": fixture.at(-60),
}

uncounted(path, value) := {"unmet": [], "from": attested, path: value, "expect": {"recording.builds": check.gone}}

segments(n) := [fixture.digest("segment") | some _ in numbers.range(1, n)]

crowded[fixture.digest(sprintf("%d", [i]))] := since(1) if some i in numbers.range(1, limits.builds)

cases := {
	"the next segment": {"unmet": [], "expect": {"recording": object.union(fixture.live_recording, {
		"count": 15, "revision": 2,
		"segments": [fixture.digest("segment"), fixture.digest("next")],
	})}},
	"no such recording": {"unmet": ["recording"], "records.recording": fixture.absent("rec-1")},
	"its consent is revoked": {"unmet": ["consent"], "evidence.consent.0.admission.state": "revoked"},
	"its person has left": {"unmet": ["consent"], "evidence.consent.0.signer.state": "retired"},
	"another recording": {"unmet": ["recording"], "request.recording": "rec-2"},
	"another workstation's": {"unmet": ["recording"], "principal.id": "laptop"},
	"what was seen before someone stopped it": {"unmet": [], "from": draining},
	"what was seen later": {"unmet": ["recording"], "from": draining, "request.span.latest": fixture.at(limits.late - 59)},
	"once it is drained": {"unmet": ["recording"], "from": draining, "records.recording.drained": true},
	"after a cancel": {"unmet": ["recording"], "records.recording.state": "discarded"},
	"past its time, before the plane has stopped it": {"unmet": ["recording"], "records.recording.ends": fixture.at(-60)},
	"a replay": {"unmet": ["sequence"], "request.span.first": 10},
	"a gap": {"unmet": ["sequence"], "request.span.first": 12},
	"one observation": {"unmet": [], "request.span.last": 11},
	"none": {"unmet": ["sequence"], "request.span.last": 10},
	"of no application": {"unmet": [], "request.span.applications": [], "request.span.sources": ["recorder"]},
	"of one that was not picked": {"unmet": ["consented"], "request.span.applications.-": "mail"},
	"pictures, without that consent": {"unmet": ["consented"], "request.span.sources.-": "pictures"},
	"pictures, with it": {"unmet": [], "request.span.sources.-": "pictures", "records.recording.pictures": true},
	"its last segment": {"unmet": [], "records.recording.segments": segments(limits.segments - 1)},
	"one too many": {"unmet": ["room"], "records.recording.segments": segments(limits.segments)},
	"a build counts from here": {
		"unmet": [], "from": attested,
		"expect": {"recording.builds": {fixture.adapter.id: since(11)}},
	},
	"one that counted before keeps its place": {
		"unmet": [], "from": attested, "records.recording.builds": {fixture.adapter.id: since(3)},
		"expect": {"recording.builds": {fixture.adapter.id: since(3)}},
	},
	"a revoked build loses no observation": uncounted("evidence.adapter.0.admission.state", "revoked"),
	"nor does one whose key was revoked": uncounted("evidence.adapter.0.key.state", "revoked"),
	"nor does one too many": {
		"unmet": [], "from": attested, "records.recording.builds": crowded,
		"expect": {"recording.builds": crowded},
	},
	"a build that the segment lacks": uncounted("request.span.builds", []),
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.append", allowed, case)
}
