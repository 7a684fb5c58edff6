package fabric.definition.enable_test

import data.lib.check
import data.lib.fixture

skill := {"id": "cards", "version": 8, "state": "knowledge", "digest": fixture.digest("cards")}

asks := {"name": "ask", "approval": "Go on?"}

tells := {"name": "tell", "notify": "Done."}

work := {"name": "resize", "uses": "image.resize"}

allowed := fixture.decides(fixture.oli, {
	"request": {"definition": "thumbs@1"},
	"records": {
		"definition": {
			"id": "thumbs@1", "version": 30, "state": "draft", "digest": fixture.digest("thumbs"),
			"seal": fixture.digest("definition"), "author": "ann", "since": fixture.at(-60),
		},
		"capabilities": [fixture.pinned],
		"graphs": [object.filter(fixture.thumbs, {"id", "version", "digest"})],
		"skills": [skill],
	},
	"evidence": {"definition": [fixture.plane_seal("definition", {
		"definition": {"stages": [asks, work, tells]},
		"capabilities": [fixture.pin(fixture.resize)],
		"graphs": [fixture.pin(fixture.thumbs)],
		"skills": [fixture.pin(skill)],
	})]},
})

stages := "evidence.definition.0.predicate.definition.stages"

cases := {
	"a draft": {"unmet": [], "expect": {"definition.state": "active", "definition.since": fixture.at(0)}},
	"a disabled one": {"unmet": [], "records.definition.state": "disabled"},
	"enabled before": {"unmet": ["state"], "records.definition.state": "active"},
	"another one": {"unmet": ["state"], "request.definition": "thumbs@2"},
	"no such definition": {"unmet": ["state"], "records.definition": fixture.absent("thumbs@1"), "evidence": {}},
	"a choice of handlers": {"unmet": [], stages: [{"name": "resize", "one_of": [{"uses": "image.resize"}]}]},
	"a graph": {"unmet": [], stages: [{"name": "resize", "graph": "thumbs@1"}]},
	"no handler between an approval and a notice": {"unmet": ["handlers"], stages: [asks, {"name": "paint"}, tells]},
	"no handler beside other work": {"unmet": ["handlers"], stages: [work, {"name": "paint"}]},
	"it only asks and tells": {"unmet": ["handlers"], stages: [asks, tells]},
	"on a pilot": {"unmet": [], "records.capabilities.0.state": "pilot"},
	"on a candidate": {"unmet": ["capabilities"], "records.capabilities.0.state": "candidate"},
	"on a suspended capability": {"unmet": ["capabilities"], "records.capabilities.0.state": "suspended"},
	"another contract": {"unmet": ["capabilities"], "records.capabilities.0.digest": fixture.digest("x")},
	"an inherited contract": {
		"unmet": [],
		"records.capabilities.0.digest": fixture.digest("x"), "records.capabilities.0.inherits": [fixture.resize.digest],
	},
	"a changed graph": {"unmet": ["pins"], "records.graphs.0.digest": fixture.digest("x")},
	"a changed skill": {"unmet": ["pins"], "records.skills.0.digest": fixture.digest("x")},
	"a removed skill": {"unmet": ["pins"], "records.skills.0.digest": check.gone},
	"not the plane's seal": {"unmet": ["capabilities", "handlers", "pins"], "evidence.definition.0.signer.type": "person"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

legitimate := [
	["no handler beside other work", "/evidence/definition/0/predicate/definition/stages/1 removed", "the rest have one"],
	["*", "/evidence/definition/0/predicate/*/0 removed", "the plane's seal then pins no such thing"],
]

test_gate[name] if {
	some name, case in cases
	check.passes("definition.enable", allowed, case)
}
