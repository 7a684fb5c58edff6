package fabric.fractal.finish_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {"process": "ack", "screening": fixture.screening, "content": {"digest": fixture.digest("text")}},
	"records": {"process": fixture.process(3), "chain": fixture.remembered, "memory": fixture.absent("req-1")},
})

closure := "durable_closure_path_unavailable"

only(n) := {
	"unmet": [closure], "records.process": fixture.process(n),
	"records.chain": array.slice(fixture.remembered, 0, n),
}

cases := fixture.once({
	"the shortest hand-off": {"unmet": [], "request.screening.words": 150, "expect": {
		"memory": fixture.new_recollection("handoff", ["ack", "m0", "m1", "m2"]),
		"process": object.union(fixture.process(3), {"state": "finished", "handoff": "req-1"}),
	}},
	"the longest": {"unmet": [], "request.screening.words": 600},
	"a word too few": {"unmet": ["length"], "request.screening.words": 149},
	"a word too many": {"unmet": ["length"], "request.screening.words": 601},
	"no sections": {"unmet": ["sections"], "request.screening.sections": []},
	"sections out of order": {"unmet": ["sections"], "request.screening.sections": ["Anchors", "Delta", "Next"]},
	"a secret": {"unmet": ["no_secrets"], "request.screening.secrets": [2, 5]},
	"a transcript": {"unmet": ["no_transcript"], "request.screening.speakers": 2},
	"no memories": only(0),
	"no decision": only(2),
	"a removed evaluation": {"unmet": [closure], "records.chain.1.state": "removed"},
	"a decision that another process replaced": {"unmet": [closure], "records.chain.2.state": "superseded"},
	"a note for a decision": {"unmet": [closure], "records.chain.2.fractal.role": "note"},
	"another process's retrieval": {"unmet": [closure], "records.chain.0.fractal.process": "earlier"},
	"the acknowledgment is not cited": {"unmet": [closure], "records.chain.0.fractal.cites": []},
	"the evaluation is not cited": {"unmet": [closure], "records.chain.2.fractal.cites": ["ack", "m0"]},
	"a second time": {"unmet": ["process"], "records.process.state": "finished"},
	"another's process": {"unmet": ["process", closure], "records.process.principal": "other"},
	"never begun": {
		"unmet": ["process", closure, "record"],
		"records.process": fixture.absent("ack"), "records.chain": [],
	},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("fractal.finish", allowed, case)
}

test_says_what_it_lacks[name] if {
	some name, said in {
		"no memories": "it lacks: retrieval, evaluation, decision",
		"a removed evaluation": "it lacks: evaluation, decision",
	}
	check.ask("fractal.finish", "detail", json.patch(allowed, check.patch(cases[name])), "team")[closure] == said
}

test_says_no_more_if_it_lacks_none if {
	asked := json.patch(allowed, check.patch(cases["a note for a decision"]))
	details := check.ask("fractal.finish", "detail", asked, "team")
	not details[closure]
}
