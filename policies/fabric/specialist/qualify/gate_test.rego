package fabric.specialist.qualify_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.ann, {
	"request": {"role": "reasoning", "model": "qwen", "lane": "fast", "seal": {"digest": fixture.digest("marks")}},
	"records": {
		"specialist": fixture.absent("reasoning/qwen"),
		"model": {"id": "qwen", "version": 30, "state": "active", "card": fixture.local_card},
	},
	"evidence": {"marks": [fixture.plane_seal("marks", {
		"role": "reasoning", "card": fixture.local_card, "weights": "w1", "exam": fixture.digest("exam"),
		"cases": [{"passed": passed} | some passed in [true, true, true, true, false]],
	})]},
})

cases := {
	"just enough": {"unmet": [], "expect": {
		"specialist.state": "qualified", "specialist.passed": 4, "specialist.cases": 5,
		"specialist.weights": "w1", "specialist.exam": fixture.digest("exam"), "specialist.seal": fixture.digest("marks"),
	}},
	"a failure ends an earlier pass": {
		"unmet": [], "evidence.marks.0.predicate.cases.0.passed": false,
		"records.specialist": {"id": "reasoning/qwen", "version": 33, "state": "qualified"},
		"expect": {"specialist.state": "failed", "specialist.passed": 3},
	},
	"no cases": {"unmet": ["marked"], "evidence.marks.0.predicate.cases": []},
	"another role's marks": {"unmet": ["marked"], "evidence.marks.0.predicate.role": "art"},
	"another model's marks": {"unmet": ["marked"], "evidence.marks.0.predicate.card.name": "claude"},
	"its card changed meanwhile": {"unmet": ["marked"], "records.model.card.context": 4096},
	"a retired model": {"unmet": ["marked"], "records.model.state": "retired"},
	"no seal": {"unmet": ["marked", "record"], "request.seal": check.gone, "evidence": {}},
	"marks that are not the plane's": {"unmet": ["marked", "record"], "evidence.marks.0.signer.type": "person"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("specialist.qualify", allowed, case)
}
