package fabric.fractal.remember_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {
		"process": "ack", "role": "evaluation", "cites": ["ack", "m0"], "replaces": "",
		"screening": fixture.screening, "content": {"digest": fixture.digest("text")},
	},
	"records": {"process": fixture.process(1), "chain": [fixture.remembered[0]], "memory": fixture.absent("req-1")},
})

# A memory of this role, when the process has so many.
after(n, role, cites, case) := object.union(
	{
		"records.process": fixture.process(n), "records.chain": array.slice(fixture.remembered, 0, n),
		"request.role": role, "request.cites": cites,
	},
	case,
)

replacing(memory, case) := object.union({"request.replaces": memory.id, "records.replaced": memory}, case)

older := object.union(fixture.recollection("old", "handoff", []), {"fractal": {"process": "earlier"}})

cases := fixture.once({
	"a retrieval": after(0, "retrieval", ["ack"], {"unmet": [], "expect": {"process.chain": ["req-1"]}}),
	"an evaluation": {"unmet": [], "expect": {
		"memory": fixture.new_recollection("evaluation", ["ack", "m0"]),
		"process": object.union(fixture.process(1), {"chain": ["m0", "req-1"]}), "replaced": check.gone,
	}},
	"a decision, of the most words and speakers": after(2, "decision", ["m1", "ack", "m0"], {
		"unmet": [], "request.screening.words": 600, "request.screening.speakers": 1,
		"expect": {"process.chain": ["m0", "m1", "req-1"]},
	}),
	"a note": after(2, "note", ["ack"], {"unmet": [], "expect": {"process.chain": ["m0", "m1"]}}),
	"an evaluation first": after(0, "evaluation", ["ack"], {"unmet": ["order"]}),
	"a decision second": after(1, "decision", ["ack", "m0"], {"unmet": ["order"]}),
	"a second retrieval": after(1, "retrieval", ["ack"], {"unmet": ["order"]}),
	"a second decision": after(3, "decision", ["ack", "m0", "m1"], {"unmet": ["order"]}),
	"after a retrieval that was removed": {"unmet": ["order"], "records.chain.0.state": "removed"},
	"a retrieval in place of that": after(2, "retrieval", ["ack"], {
		"unmet": [], "records.chain.0.state": "removed",
		"expect": {"process.chain": ["req-1"]},
	}),
	"on another chain": {"unmet": ["cites", "order", "record"], "records.chain.0.id": "m9"},
	"without the acknowledgment": {"unmet": ["cites"], "request.cites": ["m0"]},
	"a note without it": after(0, "note", [], {"unmet": ["cites"]}),
	"without the retrieval": {"unmet": ["cites"], "request.cites": ["ack"]},
	"a decision without the evaluation": after(2, "decision", ["ack", "m0"], {"unmet": ["cites"]}),
	"a corrected evaluation drops the decision": after(3, "evaluation", ["ack", "m0"], replacing(fixture.remembered[1], {
		"unmet": [],
		"expect": {"process.chain": ["m0", "req-1"], "replaced.state": "superseded", "memory.fractal.replaces": "m1"},
	})),
	"a note in place of the retrieval drops all": after(2, "note", ["ack"], replacing(fixture.remembered[0], {
		"unmet": [],
		"expect": {"process.chain": []},
	})),
	"in place of an earlier process's": replacing(older, {"unmet": [], "expect": {"process.chain": ["m0", "req-1"]}}),
	"in place of what it must cite": replacing(fixture.remembered[0], {"unmet": ["order"]}),
	"in place of one that was replaced": replacing(older, {"unmet": ["replaces"], "records.replaced.state": "superseded"}),
	"in place of another's": replacing(older, {"unmet": ["replaces"], "records.replaced.principal": "other"}),
	"in place of another repository's": replacing(older, {
		"unmet": ["replaces"],
		"records.replaced.about": "repository/site",
	}),
	"in place of what was taught": replacing(older, {"unmet": ["replaces"], "records.replaced.fractal": check.gone}),
	"another is replaced": replacing(older, {"unmet": ["replaces"], "records.replaced.id": "m9"}),
	"a secret": {"unmet": ["no_secrets"], "request.screening.secrets": [2]},
	"a transcript": {"unmet": ["no_transcript"], "request.screening.speakers": 2},
	"a word too many": {"unmet": ["length"], "request.screening.words": 601},
	"finished": {"unmet": ["process"], "records.process.state": "finished"},
	"another's process": {"unmet": ["process"], "records.process.principal": "other", "request.cites": []},
	"another process": {"unmet": ["process"], "request.process": "req-9"},
	"never begun": {"unmet": ["process", "record"], "records.process": fixture.absent("ack"), "records.chain": []},
	"over a memory that is there": {"unmet": ["record"], "records.memory": older},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("fractal.remember", allowed, case)
}

test_says[name] if {
	some name, [line, said] in {
		"a decision second": ["order", "next is evaluation"],
		"a second decision": ["order", "next is fractal_finish"],
		"a decision without the evaluation": ["cites", "cite ack, m0, m1"],
		"a secret": ["no_secrets", "see line 2"],
	}
	check.ask("fractal.remember", "detail", json.patch(allowed, check.patch(cases[name])), "team")[line] == said
}
