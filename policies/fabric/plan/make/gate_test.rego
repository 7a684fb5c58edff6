package fabric.plan.make_test

import data.lib.check
import data.lib.fixture

# A field of the plan that is made, and of the one that it follows.
made(path) := concat(".", ["evidence.plan.0.predicate", path])

earlier(path) := concat(".", ["evidence.plan.1.predicate", path])

patched(asked, changes) := json.patch(asked, check.patch(changes))

terms := {"typed": true, "author": "oli", "assisted": false, "overwrite": false}

allowed := fixture.decides(object.filter(fixture.oli, {"id", "type"}), {
	"request": {"goal": goal, "answers": {"width": "128"}, "seal": {"digest": fixture.digest("made")}},
	"records": {
		"plan": fixture.absent("req-1"),
		"capabilities": [object.remove(fixture.pinned, {"epoch", "causes"})],
		"fields": [{"id": fixture.resize.digest, "version": 23, "succeeded": 15, "failed": 0}],
	},
	"evidence": {"plan": [sealed("made", {
		"head": fixture.plan_head, "goal": goal, "lookup": {"revision": ""}, "terms": terms,
		"choices": [], "steps": [], "capabilities": [fixture.pin(fixture.resize)],
		"values": {"width": fixture.bound(128, "person", "oli")},
		"missing": [], "checks": [], "consulted": {"outcome": "rules"},
	})]},
})

goal := "shrink the secret hero"

sealed(name, predicate) := object.union(fixture.plane_seal("plan", predicate), {"digest": fixture.digest(name)})

composed := patched(allowed, {made("head.family"): "", made("steps"): [{"name": "resize"}]})

# An assistant asks in oli's name.
assisted := patched(composed, {"request.assisted": true, made("terms.assisted"): true, made("values"): {}})

ticketed := patched(allowed, {made("lookup.revision"): "2026-03-01", made("terms.typed"): false})

vouched := object.union(patched(allowed, {made("values.width"): fixture.sourced_value}), fixture.source_facts)

choice(by) := {"step": "resize", "chosen": "image.resize", "by": by, "options": ["image.resize"]}

advised := patched(composed, {
	"records.advice": {
		"id": "req-0", "version": 44, "state": "answered",
		"principal": "oli", "role": "reasoning", "envelope": fixture.plan_head.envelope,
	},
	made("consulted"): {"outcome": "answered", "advice": "req-0"},
	made("choices"): [choice("model")], made("head.advised"): true,
})

revised := patched(composed, {
	"request.follows": "plan-1", "request.goal": check.gone, "request.answers": check.gone,
	"records.former": object.union(object.remove(fixture.offered, {"confidence", "since", "graph"}), {"family": ""}),
	made("head.follows"): "plan-1",
	"evidence.plan.-": sealed("plan", {
		"goal": goal, "terms": terms,
		"values": {"width": fixture.bound(128, "person", "oli")},
	}),
})

revised_by_assistant := patched(revised, {"request.assisted": true})

confirmed := patched(revised, {
	"request.confirm": ["width"], earlier("values"): {},
	earlier("missing"): [{"name": "width", "suggestions": [{"value": 128, "from": "model"}]}],
})

outcome := {
	"run": "run-1", "state": fixture.digest("world"),
	"nodes": {"resize": "failed", "tell": "unfinished"},
}

replanned := patched(revised, {
	"request.outcome": outcome, earlier("steps"): [{"name": "resize"}],
	"records.former.state": "accepted", "records.former.run": "run-1",
	"records.run": {
		"id": "run-1", "version": 40, "state": "failed", "graph": fixture.pin(fixture.thumbs),
		"plan": {"name": "plan-1"}, "nodes": {"resize": {"state": "failed"}}, "rolled_back": false,
	},
	"records.graph": object.filter(fixture.thumbs, {"id", "version", "digest", "seal", "effect"}),
	"evidence.graph": [fixture.plane_seal("graph", {"graph": {"nodes": [{"name": "resize"}, {"name": "tell"}]}})],
	made("head.replans"): 1, made("head.replaces"): fixture.replaces(true),
	made("failure"): object.union(outcome, {"cause": "secret cause", "unknown": [], "stands": [], "changed": []}),
})

restarted := patched(replanned, {made("head.replaces.continues"): false, "records.run.rolled_back": true})

commissioned := patched(replanned, {
	made("head.commission"): "nightly", "records.former.commission": "nightly",
	"records.run.commission": {"name": "nightly"},
})

revised_replan := patched(replanned, {
	"request.outcome": check.gone, earlier("failure"): {"state": outcome.state},
	"records.former.state": "proposed", "records.former.run": check.gone,
	"records.former.replans": 1, "records.former.replaces": fixture.replaces(true),
})

valued(unmet, from, source) := {"unmet": unmet, "from": from, made("values.width.from"): source}

scored(score, course, changes) := object.union(changes, {
	"unmet": [],
	"expect": {"plan.confidence.score": score, "plan.confidence.course": course},
})

failing(ids) := {made("checks"): [{"id": id, "passed": false} | some id in ids]}

cases := object.union_n([making, values, effects, choices, confidence, revisions, replans])

making := {
	"a family, and a person's answer": {"unmet": [], "expect": {"former": check.gone, "plan": object.union(
		fixture.plan_head,
		{
			"id": "req-1", "version": 0, "state": "proposed", "seal": fixture.digest("made"), "since": fixture.at(0),
			"confidence": {
				"score": 95, "course": "proceed", "checks": 100, "coverage": 100,
				"history": 95, "weakest": "image.resize", "attempts": 15,
			},
		},
	)}},
	"nothing fits": scored(0, "stop", {
		"from": composed, "records.capabilities": [], "records.fields": [], made("head.graph"): check.gone,
		made("head.effect"): "read", made("steps"): [], made("capabilities"): [], made("values"): {},
		made("choices"): [{"chosen": "", "by": ""}], made("missing"): [{"name": "resize", "kind": "capability"}],
	}),
	"no seal": {
		"unmet": [
			"advice", "bounded", "effect", "finished", "former", "known", "proven",
			"record", "results", "scope", "sealed", "state", "values",
		],
		"request.seal": check.gone, "evidence": {},
	},
	"another's plan": {"unmet": ["sealed"], made("head.requester"): "ann"},
	"an assistant's, as if it were a person's": {"unmet": ["sealed"], "from": assisted, made("terms.assisted"): false},
	"composed of a candidate": {"unmet": ["proven"], "from": composed, "records.capabilities.0.state": "candidate"},
	"composed of another contract": {"unmet": ["proven"], "from": composed, made("capabilities.0.digest"): outcome.state},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

values := {
	"a model's value": valued(["values"], allowed, "model"),
	"a passage's value": valued(["values"], allowed, "passage"),
	"an assistant's value": valued(["values"], allowed, "assistant"),
	"an answer that nobody gave": {"unmet": ["values"], "request.answers": check.gone},
	"an assistant's answer": {"unmet": ["values"], "request.assisted": true, made("terms.assisted"): true},
	"a service's answer": {"unmet": ["values"], "principal.type": "service", made("terms.assisted"): true},
	"from an assistant's goal": {
		"unmet": ["values"], "from": assisted,
		made("values.width"): fixture.bound(128, "goal", "oli"),
	},
	"from a summary, as if it were typed": valued(["values"], ticketed, "goal"),
	"from a field": valued([], ticketed, "field"),
	"from a field of no ticket": valued(["values"], allowed, "field"),
	"a family's default": valued([], allowed, "default"),
	"a default of no family": valued(["values"], composed, "default"),
	"from a commission": object.union(valued([], allowed, "commission"), {made("head.commission"): "nightly"}),
	"from no commission": valued(["values"], allowed, "commission"),
	"from an authoritative source": {"unmet": [], "from": vouched},
	"from its revision before": {"unmet": ["values"], "from": vouched, made("values.width.revision"): 2},
	"from another's source": {"unmet": ["values"], "from": vouched, "evidence.vouch.0.predicate.caller": "ann"},
	"a suggestion is confirmed": {"unmet": [], "from": confirmed},
	"another value than was suggested": {"unmet": ["values"], "from": confirmed, made("values.width.value"): 64},
	"one of two suggestions": {"unmet": ["values"], "from": confirmed, earlier("missing.0.suggestions.-"): {"value": 64}},
	"an assistant confirms": {"unmet": ["values"], "from": confirmed, "request.assisted": true},
	"an answer changes as it is kept": {"unmet": ["values"], "from": revised, made("values.width.value"): 64},
}

external := {"records.capabilities.0.effect": "external", made("head.effect"): "external"}

raised := object.union(external, {"request.effect": "external", made("terms.ceiling"): "external"})

overwriting := {"request.overwrite": true, made("terms.overwrite"): true, made("steps.0.replace"): true}

judged(unmet, from, changes) := object.union(changes, {"unmet": unmet, "from": from})

unasked(changes) := object.remove(changes, {"request.effect", "request.overwrite"})

effects := {
	"a family's own effect": judged([], allowed, external),
	"composed beyond the policy": judged(["effect"], composed, external),
	"a step does more than the plan says": {"unmet": ["effect"], made("head.effect"): "read"},
	"more than was asked": {"unmet": ["effect"], "request.effect": "read"},
	"a person raises the ceiling": judged([], composed, raised),
	"an assistant raises it": judged(["effect"], assisted, raised),
	"nobody raised it": judged(["effect"], composed, unasked(raised)),
	"an assistant gives the policy's": judged([], assisted, {"request.effect": "write", made("terms.ceiling"): "write"}),
	"a raised one is kept": judged(
		[], revised_by_assistant,
		object.union(unasked(raised), {earlier("terms.ceiling"): "external"}),
	),
	"an assistant drops a lowered one": judged(["effect"], revised_by_assistant, {earlier("terms.ceiling"): "read"}),
	"an assistant lifts a lowered one": judged(["effect"], revised_by_assistant, {
		earlier("terms.ceiling"): "read",
		"request.effect": "write", made("terms.ceiling"): "write",
	}),
	"a person lets it overwrite": judged([], composed, overwriting),
	"an assistant does": judged(["effect"], assisted, overwriting),
	"nobody did": judged(["effect"], composed, unasked(overwriting)),
	"leave to overwrite is kept": judged(
		[], revised_by_assistant,
		object.union(unasked(overwriting), {earlier("terms.overwrite"): true}),
	),
	"a step replaces without leave": judged(["effect"], composed, {made("steps.0.replace"): true}),
}

choices := {
	"a model chose": {"unmet": [], "from": advised, "expect": {"plan.advised": true}},
	"what was no option": judged(["advice"], advised, {made("choices.0.chosen"): "file.remove"}),
	"as if rules had": judged(["advice"], advised, {made("head.advised"): false}),
	"in advice that was discarded": judged(["advice"], advised, {"records.advice.state": "discarded"}),
	"in an unusable answer": judged(["advice"], advised, {made("consulted.outcome"): "unusable"}),
	"for another envelope": judged(["advice"], advised, {"records.advice.envelope": outcome.state}),
	"for another caller": judged(["advice"], advised, {"records.advice.principal": "ann"}),
	"when it was only to verify": judged(["advice"], advised, {"records.advice.role": "verification"}),
	"a person chose": judged([], composed, {made("choices"): [choice("person"), choice("rules"), choice("history")]}),
	"an assistant chose": judged([], assisted, {made("choices"): [choice("assistant")], made("head.advised"): true}),
	"an assistant's choice, as a person's": judged(["advice"], assisted, {made("choices"): [choice("person")]}),
	"choices are kept": judged([], revised_by_assistant, {
		made("choices"): [choice("model"), choice("person")], made("head.advised"): true,
		earlier("choices"): [choice("model"), choice("person")],
	}),
	"a model's choice changes as it is kept": judged(["advice"], revised, {
		made("choices"): [choice("model")], made("head.advised"): true,
		earlier("choices"): [object.union(choice("model"), {"chosen": "image.crop"})],
	}),
}

confidence := {
	"from a goal": scored(90, "proceed", {made("values.width.from"): "goal"}),
	"from a description": scored(80, "verify", {"from": ticketed, made("values.width.from"): "description"}),
	"a capability that has never run": scored(80, "verify", {"records.fields.0": fixture.absent(fixture.resize.digest)}),
	"one that fails": scored(47, "escalate", {"records.fields.0.failed": 20}),
	"it only reads": scored(100, "proceed", {"records.capabilities.0.effect": "read", "records.fields": []}),
	"a check passes": scored(95, "proceed", {made("checks"): [{"id": "open", "passed": true}]}),
	"a specialist has a concern": scored(57, "escalate", failing(["verified"])),
	"three checks fail": scored(23, "stop", failing(["agrees", "verified", "changed"])),
	"one that the policy does not know": scored(0, "stop", failing(["other"])),
	"a value is missing": {
		"unmet": [], made("missing"): [{"name": "source", "kind": "value"}],
		"expect": {"plan.confidence.score": 0, "plan.confidence.coverage": 50},
	},
	"its results were not read": {"unmet": ["record"], "records.fields": []},
}

revisions := {
	"a revision": {
		"unmet": [], "from": revised,
		"expect": {"former.state": "superseded", "former.successor": "req-1", "plan.follows": "plan-1"},
	},
	"a person revises another's": judged([], revised, {"records.former.requester": "ann"}),
	"an assistant does, in a person's name": judged(["former"], revised_by_assistant, {"records.former.requester": "ann"}),
	"of one that was revised": judged(["former"], revised, {
		"records.former.state": "superseded",
		"records.former.successor": "plan-2",
	}),
	"of one that was accepted": judged(["former"], revised, {"records.former.state": "accepted"}),
	"in other words": judged(["sealed"], revised, {made("goal"): "shrink it to 64"}),
	"a person takes over an assistant's words": judged(["sealed"], revised, {earlier("terms.assisted"): true}),
	"a revision of a replan": {"unmet": [], "from": revised_replan, "expect": {"plan.replans": 1}},
	"that forgets it is one": judged(["former"], revised_replan, {made("head.replans"): 0}),
	"in another World State": judged(["former"], revised_replan, {made("failure.state"): fixture.digest("later")}),
}

replans := {
	"a replan goes on": {
		"unmet": [], "from": replanned,
		"expect": {"former.state": "superseded", "plan.replaces": fixture.replaces(true), "run": check.gone},
	},
	"a sibling of another replan": judged(["former"], replanned, {
		"records.former.state": "superseded",
		"records.former.successor": "plan-2",
	}),
	"the run of a sibling plan": judged(["former"], replanned, {"records.run.plan.name": "plan-2"}),
	"one that is made again": judged([], replanned, {
		"records.former.state": "proposed", "records.former.replans": 1,
		"records.former.replaces": fixture.replaces(true),
	}),
	"of a plan that has had no run": judged(["former"], replanned, {"records.former.state": "proposed"}),
	"a replan that is not counted": judged(["former"], replanned, {made("head.replans"): 0}),
	"a stale state": judged(["state"], replanned, {"request.outcome.state": fixture.digest("before")}),
	"a run that has moved on": judged(["state"], replanned, {"records.run.version": 41}),
	"a run that is stopped": judged(["state"], replanned, {"records.run.state": "stopped"}),
	"a run that was erased": judged(["state"], replanned, {"records.run.erased": true}),
	"an omitted result": judged(["results"], replanned, {"request.outcome.nodes.tell": check.gone}),
	"a false result": judged(["results"], replanned, {"request.outcome.nodes.resize": "succeeded"}),
	"an unknown write": judged(["known"], replanned, {made("failure.unknown"): ["op-1"]}),
	"the last replan": judged([], replanned, {"records.former.replans": 1, made("head.replans"): 2}),
	"one too many": judged(["bounded"], replanned, {"records.former.replans": 2, made("head.replans"): 3}),
	"its definition allows none": judged(["bounded"], replanned, {earlier("terms.replans"): 0, made("terms.replans"): 0}),
	"it drops its definition's limit": judged(["bounded"], replanned, {earlier("terms.replans"): 1}),
	"another step": judged(["scope"], replanned, {made("steps"): [{"name": "copy"}]}),
	"another ticket": judged(["scope"], replanned, {made("head.ticket"): "ART-8"}),
	"another family": judged(["scope"], replanned, {made("head.family"): "graph/other@1"}),
	"more than the run could do": judged(["scope"], replanned, {"records.graph.effect": "read"}),
	"within its commission": judged([], commissioned, {}),
	"out of its commission": judged(["scope"], commissioned, {made("head.commission"): ""}),
	"on another graph than its commission's": judged(["scope"], commissioned, {made("head.graph.name"): "other@1"}),
	"it changes what is done": judged(["finished"], replanned, {made("failure.changed"): ["resize"]}),
	"it goes on after a rollback": judged(["finished"], replanned, {"records.run.rolled_back": true}),
	"it starts anew": judged([], restarted, {made("failure.changed"): ["resize"]}),
	"it would repeat an effect": judged(["finished"], restarted, {made("failure.stands"): ["resize"]}),
}

test_gate[name] if {
	some name, case in cases
	check.passes("plan.make", allowed, case)
}

# A decision's lines and output stay in the log when its content is erased.
test_quotes_no_content[name] if {
	some name, case in cases
	asked := json.patch(object.get(case, "from", allowed), check.patch(case))
	said := [value | some rule in ["detail", "output"]; value := check.ask("plan.make", rule, asked, "team")]
	not regex.match(`secret|128`, json.marshal(said))
}

legitimate := [
	["*", "/evidence/plan/0/predicate/values/width removed", "the plan then binds no such value"],
	["*", "/evidence/plan/0/predicate/choices/0 removed", "it then makes no such choice"],
	["a step replaces *", "/evidence/plan/0/predicate/steps/0 removed", "it then has no such step"],
	["a step replaces *", "/evidence/plan/0/predicate/steps/0/replace removed", "the step then replaces nothing"],
	["an assistant * a lowered one", "/evidence/plan/1/predicate/terms/ceiling removed", "it was then never lowered"],
	["an assistant lifts *", "/request/assisted removed", "a person then asks"],
	["an assistant's, as if *", "/request/assisted removed", "likewise"],
	["another step", "/evidence/plan/0/predicate/steps/0 removed", "it then has no such step"],
	["an omitted result", "/evidence/graph/0/predicate/graph/nodes/1 removed", "the graph then has no such step"],
	["it would repeat *", "/evidence/plan/0/predicate/failure/stands/0 removed", "no effect then stands"],
]
