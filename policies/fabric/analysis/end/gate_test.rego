package fabric.analysis.end_test

import data.lib.check
import data.lib.fixture

ends(request, evidence) := fixture.decides(fixture.plane, {
	"request": object.union({"recording": "rec-1", "round": 1}, request),
	"records": {"recording": object.union(fixture.stopped_recording, {"analysis": fixture.analysing})},
	"evidence": evidence,
})

allowed := ends(
	{"seal": {"digest": fixture.analysis.seal}, "content": {"digest": fixture.analysis.content}},
	{"analysis": [fixture.analysed]},
)

failed := ends({"cause": "it was late"}, {})

sealed(unmet, path, value) := {"unmet": unmet, concat(".", ["evidence.analysis.0.predicate", path]): value}

# It has one more step, which a person has confirmed.
graded(unmet, grade) := sealed(unmet, "steps.-", {"name": "click", "grade": grade, "reviewed": true})

late := fixture.at(0 - fixture.analysing.deadline)

cases := {
	"whole": {"unmet": [], "expect": {"recording.analysis": fixture.analysis}},
	"no step can run": sealed([], "steps", []),
	"an observed step": graded([], "exact_provider_observed"),
	"a visual one": graded(["exact"], "visual_observed"),
	"one from context": graded(["exact"], "context_only"),
	"an unobserved one": graded(["exact"], "unobserved"),
	"reviewed meanwhile, it is out of date": {
		"unmet": [], "records.recording.revision": 2,
		"expect": {"recording.analysis.revision": 1},
	},
	"it took that review in": {
		"unmet": [], "records.recording.revision": 2, "evidence.analysis.0.predicate.revision": 2,
		"expect": {"recording.analysis.revision": 2},
	},
	"of a revision to come": sealed(["whole"], "revision", 2),
	"of one before it began": sealed(["whole"], "revision", 0),
	"of another recording": sealed(["whole"], "recording", "rec-2"),
	"with other content": sealed(["whole"], "content", fixture.digest("x")),
	"not the plane's seal": {"unmet": ["whole", "exact", "record"], "evidence.analysis.0.signer.type": "person"},
	"past its deadline": {"unmet": ["whole"], "records.recording.analysis.started": late},
	"a failure": {
		"unmet": [], "from": failed, "records.recording.analysis.started": late,
		"expect": {"recording.analysis.state": "failed", "recording.analysis.cause": "it was late"},
	},
	"a failure with no cause": {"unmet": ["whole", "exact", "record"], "from": failed, "request.cause": check.gone},
	"a failure that keeps a part": {
		"unmet": ["whole", "exact", "record"], "from": failed, "request.content": allowed.request.content,
		"records.recording.analysis.started": late,
	},
	"after a cancel": {"unmet": ["running"], "records.recording.analysis.state": "cancelled"},
	"an earlier round": {"unmet": ["running"], "records.recording.analysis.round": 2},
	"no such recording": {"unmet": ["running"], "records.recording": fixture.absent("rec-1")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("analysis.end", allowed, case)
}
