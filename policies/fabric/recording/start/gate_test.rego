package fabric.recording.start_test

import data.lib.check
import data.lib.fixture

limits := fixture.shipped.recording

consent := fixture.consenting(limits.consent.recording, {"ticket": "art-7", "applications": ["mousepad", "blender"]})

allowed := fixture.lean(fixture.asks(fixture.station, {
	"request": {"evidence": {"digest": consent.digest}, "seal": {"digest": fixture.digest("lookup")}},
	"records": {
		"recording": fixture.absent("req-1"), "reservation": fixture.absent("ART-7"),
		"agent": fixture.workstation,
	},
	"evidence": {
		"consent": [consent],
		"lookup": [fixture.plane_seal("lookup", {"asked": "art-7", "identity": "ART-7", "jira": ""})],
	},
	"writes": {
		"reservation": {"id": "ART-7", "version": 0, "recording": "req-1"},
		"recording": object.union(fixture.live_recording, {
			"id": "req-1", "version": 0, "consent": consent.digest,
			"started": fixture.at(0), "ends": fixture.at(limits.lifetime), "count": 0, "segments": [], "revision": 0,
		}),
	},
}))

patched(asked, changes) := json.patch(asked, check.patch(changes))

again := patched(allowed, {
	"records.recording": fixture.live_recording,
	"records.reservation": fixture.reservation, "writes": {},
})

freed(moment) := patched(allowed, {
	"both.reservation.version": 61, "both.reservation.freed": moment,
	"records.reservation.recording": "",
})

pictured := patched(allowed, {
	"evidence.consent.0.predicate.accepted.pictures": fixture.digest("pictures"),
	"writes.recording.pictures": true,
})

given(unmet, path, value) := {"unmet": unmet, concat(".", ["evidence.consent.0", path]): value}

picks(unmet, names) := object.union(
	given(unmet, "predicate.applications", names),
	{"writes.recording.applications": sort({name | some name in names})},
)

many(n) := [sprintf("app%d", [i]) | some i in numbers.range(1, n)]

taken(path, value) := {"unmet": ["free"], "from": again, concat(".", ["records.recording", path]): value}

cases := {
	"on a person's consent": {"unmet": []},
	"on an admin's": given([], "signer.roles", ["admin"]),
	"with pictures": {"unmet": [], "from": pictured},
	"pictures that were not accepted": {"unmet": ["record"], "writes.recording.pictures": true},
	"no consent": {"unmet": ["consent"], "evidence": {}, "writes": {}},
	"by the plane": {"unmet": ["consent"], "principal.type": "plane"},
	"an auditor's consent": given(["consent"], "signer.roles", ["auditor"]),
	"an assistant's": given(["consent"], "signer.type", "assistant"),
	"a retired person's": given(["consent"], "signer.state", "retired"),
	"under a revoked key": given(["consent"], "key.state", "revoked"),
	"given on another workstation": given(["consent"], "predicate.agent", "laptop"),
	"given for a rehearsal": given(["consent"], "predicate.sandbox", "FOLDER01"),
	"a disclosure left out": given(["consent"], "predicate.accepted.sensitive", check.gone),
	"used before": given(["consent"], "admission", fixture.admission(consent.digest, "consent", fixture.oli)),
	"nearly too old": given([], "predicate.at", fixture.at(1 - limits.consent.fresh)),
	"too old": given(["consent"], "predicate.at", fixture.at(0 - limits.consent.fresh)),
	"dated ahead": given(["consent"], "predicate.at", fixture.at(limits.consent.fresh + 1)),
	"a ticket that was freed": {"unmet": [], "from": freed(consent.predicate.at)},
	"a consent from before it was freed": {"unmet": ["consent"], "from": freed(fixture.at(-4))},
	"no application": picks(["applications"], []),
	"one named twice": picks([], ["blender", "blender"]),
	"a path for an application": picks(["applications"], ["../blender"]),
	"sixteen applications": picks([], many(16)),
	"seventeen": picks(["applications"], many(17)),
	"a stopped workspace": {"unmet": ["unstopped"], "records.workspace.stop": fixture.emergency},
	"a stopped workstation": {"unmet": ["unstopped"], "records.agent.stop": fixture.emergency},
	"a workstation that has never run": {"unmet": [], "records.agent": fixture.absent("station")},
	"no such ticket": {
		"unmet": ["ticket"], "evidence.lookup.0.predicate.identity": "",
		"both.reservation.id": "", "writes.recording.reservation": "",
	},
	"another ticket's lookup": {"unmet": ["ticket"], "evidence.lookup.0.predicate.asked": "art-8"},
	"another ticket's reservation": {"unmet": ["ticket"], "evidence.lookup.0.predicate.identity": "ART-8"},
	"a lookup in another Jira": {"unmet": ["ticket"], "evidence.lookup.0.predicate.jira": "https://other.example"},
	"a lookup of the agent's own": {"unmet": ["ticket"], "evidence.lookup.0.signer.type": "agent"},
	"again, after a crash": {"unmet": [], "from": again},
	"another person's recording": taken("requester", "ann"),
	"another workstation's": taken("agent", "laptop"),
	"one of other applications": taken("applications", ["blender", "unity"]),
	"one with pictures": taken("pictures", true),
	"one that is stopped": taken("state", "stopped"),
	"one whose time is up": taken("ends", fixture.at(0)),
	"for too long": {"unmet": ["record"], "writes.recording.ends": fixture.at(limits.lifetime + 1)},
	"its ticket left free": {"unmet": ["record"], "writes.reservation": check.gone},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.start", allowed, case)
}
