package fabric.advice.ask_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {
		"role": "reasoning", "branch": "", "budget": fixture.allowance, "about": "",
		"rules": {"open": 1, "unbound": 0, "declined": false},
		"lane": "fast", "model": "qwen", "weights": "w1", "exam": fixture.digest("exam"),
		"envelope": fixture.digest("envelope"),
	},
	"records": {
		"routing": fixture.unmuted, "advice": fixture.absent("req-1"),
		"model": {"id": "qwen", "version": 30, "state": "active", "card": card},
		"specialist": {
			"id": "reasoning/qwen", "version": 33, "state": "qualified",
			"card": card, "weights": "w1", "exam": fixture.digest("exam"), "seal": fixture.digest("marks"),
		},
	},
	"evidence": {"marks": [fixture.plane_seal("marks", {})]},
	"observed": {"locked": ""},
})

card := object.filter(fixture.local_card, {"name", "api", "url"})

# The plane first tries it so, to hear whether anything but the specialist stands in the way.
probe := json.patch(allowed, check.patch({
	"request.model": "", "request.lane": "", "request.weights": "", "request.envelope": check.gone,
	"records.model": fixture.absent(""), "records.specialist": fixture.absent("reasoning/"),
}))

cases := {
	"a choice is open": {"unmet": [], "expect": {"advice": object.union(fixture.consultation, {
		"id": "req-1", "version": 0,
		"since": fixture.at(0),
	})}},
	"an input is unbound": {"unmet": [], "request.rules.open": 0, "request.rules.unbound": 1},
	"revoked marks": {"unmet": ["specialist"], "evidence.marks.0.admission.state": "revoked"},
	"rules suffice": {"unmet": ["needed"], "request.rules.open": 0},
	"no model is wanted": {"unmet": ["needed"], "request.rules.declined": true},
	"about a review": {
		"unmet": [], "request.role": "art", "request.lane": "vision", "request.rules.open": 0, "request.about": "req-0",
		"records.specialist.id": "art/qwen", "records.advice.id": "req-0/req-1",
	},
	"switched off": {"unmet": ["enabled"], "records.routing.muted": fixture.emergency},
	"off on this plane": {"unmet": ["enabled"], "observed.muted": true},
	"stopped": {"unmet": ["running"], "records.workspace.stop": fixture.emergency},
	"for a branch": {"unmet": [], "request.branch": "art/hero", "expect": {"advice.branch": "art/hero"}},
	"the whole budget": {"unmet": [], "request.budget": fixture.shipped.advice.budget},
	"too many calls": {"unmet": ["budget"], "request.budget.calls": fixture.shipped.advice.budget.calls + 1},
	"too many tokens": {"unmet": ["budget"], "request.budget.tokens": fixture.shipped.advice.budget.tokens + 1},
	"no deadline": {"unmet": ["budget"], "request.budget.seconds": check.gone},
	"it failed its test set": {"unmet": ["specialist"], "records.specialist.state": "failed"},
	"it never sat one": {"unmet": ["specialist"], "records.specialist": fixture.absent("reasoning/qwen")},
	"another role's result": {"unmet": ["specialist"], "records.specialist.id": "art/qwen"},
	"another test set": {"unmet": ["specialist"], "request.exam": fixture.digest("other")},
	"other weights": {"unmet": ["specialist"], "request.weights": "w2"},
	"another server": {"unmet": ["specialist"], "records.model.card.url": "http://127.0.0.1:11435"},
	"a retired model": {"unmet": ["specialist"], "records.model.state": "retired"},
	"another lane": {"unmet": ["specialist"], "request.lane": "code"},
	"a probe": {"unmet": ["record", "specialist"], "from": probe},
	"a probe where rules suffice": {"unmet": ["needed", "record", "specialist"], "from": probe, "request.rules.open": 0},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("advice.ask", allowed, case)
}

test_branches[name] if {
	some name, unmet in {"": [], "art/hero": [], "art/hero/old": ["branch"], "main": ["branch"]}
	case := {"unmet": unmet, "request.branch": name}
	check.passes("advice.ask", allowed, case) with fixture.shipped.advice.branches as ["art/*"]
}
