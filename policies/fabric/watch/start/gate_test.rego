package fabric.watch.start_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {
		"repository": "shop", "consent": fixture.watch.consent, "deliver": true, "each_turn": false,
		"sizes": {
			"digest": fixture.watch.brief, "goal": 2000,
			"checks": 16, "shortest": 1, "longest": 300, "instructions": 4000,
		},
	},
	"records": {"watch": fixture.absent("coder"), "model": fixture.assessor},
})

started := object.union(fixture.watch, {
	"watch": "req-1", "since": fixture.at(0),
	"input": "", "assessments": 0, "tokens": 0, "step": "",
})

ended := object.union(fixture.watch, {"state": "stopped", "steered": fixture.at(-9), "verifying": true, "spoken": true})

cases := fixture.once({
	"the longest brief": {"unmet": [], "expect": {"watch": object.union(started, {"version": 0, "served": []})}},
	"the shortest, at each turn, and only recorded": {
		"unmet": [], "request.deliver": false, "request.each_turn": true,
		"request.sizes.goal": 1, "request.sizes.checks": 1, "request.sizes.longest": 1, "request.sizes.instructions": 0,
		"expect": {"watch.deliver": false, "watch.each_turn": true},
	},
	"no goal": {"unmet": ["goal"], "request.sizes.goal": 0},
	"a goal too long": {"unmet": ["goal"], "request.sizes.goal": 2001},
	"no checks": {"unmet": ["checks"], "request.sizes.checks": 0},
	"a check too many": {"unmet": ["checks"], "request.sizes.checks": 17},
	"a blank check": {"unmet": ["checks"], "request.sizes.shortest": 0},
	"a check too long": {"unmet": ["checks"], "request.sizes.longest": 301},
	"instructions too long": {"unmet": ["instructions"], "request.sizes.instructions": 4001},
	"after one, keeping only what it served": {"unmet": [], "records.watch": ended, "expect": {"watch": started}},
	"while one runs": {"unmet": ["alone"], "records.watch": fixture.watch, "records.watch.since": fixture.at(-899)},
	"once its time is up": {"unmet": [], "records.watch": fixture.watch, "records.watch.since": fixture.at(-900)},
	"over another's": {"unmet": ["record"], "records.watch": ended, "records.watch.id": "other"},
	"a model on two servers": {
		"unmet": [], "request.consent.urls": ["http://a", "http://b"], "records.model.card.url": check.gone,
		"records.model.card.nodes": [{"url": "http://a"}, {"url": "http://b"}],
	},
	"consent to another model": {"unmet": ["consent"], "request.consent.model": "claude"},
	"consent to another server": {"unmet": ["consent"], "records.model.card.url": "http://b"},
	"consent to a local model, which is in the cloud": {"unmet": ["consent"], "records.model.card.location": "cloud"},
	"a model of other lanes": {"unmet": ["consent"], "records.model.card.capabilities": {"code": 0.9}},
	"a retired model": {"unmet": ["consent"], "records.model.state": "retired"},
	"no such model": {"unmet": ["consent"], "records.model": fixture.absent("qwen")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("watch.start", allowed, case)
}
