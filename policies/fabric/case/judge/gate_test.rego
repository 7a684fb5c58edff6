package fabric.case.judge_test

import data.lib.check
import data.lib.fixture

line := {
	"operation": "op-1", "ticket": "ART-7",
	"receipt": fixture.digest("receipt"), "judgment": fixture.digest("judgment"),
}

done := object.union(fixture.queued, {"state": "succeeded", "fence": 1, "ticket": "art-7", "receipt": line.receipt})

judges(accepted, fault) := fixture.asks_gate(fixture.rae, {
	"request": {
		"operation": "op-1", "capability": "image.resize",
		"evidence": {"digest": line.judgment}, "seal": {"digest": fixture.digest("lookup")},
	},
	"records": {
		"operation": done, "capability": fixture.resize,
		"case": fixture.absent("op-1/image.resize"), "casebook": fixture.absent(fixture.resize.digest),
	},
	"evidence": {
		"judgment": [fixture.signed("judgment", fixture.rae, fixture.verdict_on(line, accepted, fault))],
		"lookup": [fixture.signed("lookup", fixture.plane, {
			"asked": "art-7", "identity": "ART-7",
			"jira": "", "revision": "", "salt": "JBSWY3DP",
		})],
	},
})

allowed := judges(true, "")

rejects(fault) := json.remove(judges(false, fault), ["request/seal", "evidence/lookup"])

book(accepted, rejected, lines, faults) := {
	"casebook.accepted": accepted, "casebook.rejected": rejected,
	"casebook.cases": lines, "casebook.faults": faults,
}

# What oli made of it before.
earlier(asked, state, fault) := json.patch(asked, check.patch({
	"records.case": {
		"id": "op-1/image.resize", "version": 24, "state": state, "capability": "image.resize",
		"operation": "op-1", "ticket": "art-7", "judge": "oli", "judgment": fixture.digest("earlier"),
	},
	"records.casebook": object.union(fixture.casebook(1), {
		"accepted": {},
		"rejected": {"accepted": 0, "rejected": 1, "cases": []},
	}[state]),
	"evidence.judgment.-": fixture.piece("earlier", "judgment", fixture.oli, fixture.verdict_on(
		line,
		state == "accepted", fault,
	)),
}))

in_run := json.patch(allowed, check.patch({
	"records.operation.step": {"run": "run-1", "node": "resize", "item": 0, "rollback": false},
	"records.run": {"id": "run-1", "version": 25, "state": "succeeded"},
	"records.case.id": "run-1/image.resize",
}))

full := object.union(fixture.casebook(1), {
	"accepted": 40,
	"cases": [fixture.case_line(n + 1) | some n in numbers.range(1, fixture.shipped.limits.promotion.window)],
})

cases := {
	"accepted, under the ticket's one spelling": {"unmet": [], "expect": object.union(book(1, 0, [line], []), {
		"case.state": "accepted", "case.judge": "rae", "case.judgment": line.judgment,
		"capability": check.gone,
	})},
	"a step of a run": {"unmet": [], "from": in_run, "expect": {"case.id": "run-1/image.resize"}},
	"an inherited contract": {
		"unmet": [],
		"records.capability.digest": fixture.digest("revised"), "records.capability.inherits": [fixture.resize.digest],
	},
	"a failure with no ticket, rejected": {
		"unmet": [], "from": rejects(""), "records.operation.state": "failed", "records.operation.ticket": "",
		"expect": object.union(book(0, 1, [], []), {"case.state": "rejected", "workspace": check.gone}),
	},
	"a fault": {
		"unmet": [], "from": rejects("unauthorised_write"),
		"expect": object.union(book(0, 1, [], [line.judgment]), {"workspace.epoch": 4}),
	},
	"an acceptance overruled": {
		"unmet": [], "from": earlier(rejects(""), "accepted", ""),
		"expect": book(0, 1, [], []),
	},
	"overruling a case on which it was promoted": {
		"unmet": [], "from": earlier(rejects(""), "accepted", ""),
		"records.capability.state": "production", "records.capability.rests": [fixture.case_line(1).receipt],
		"expect": {"capability.state": "suspended", "capability.causes": ["overruled"], "workspace.epoch": 4},
	},
	"a fault found after a plain rejection": {
		"unmet": [], "from": earlier(rejects("false_completion"), "rejected", ""),
		"expect": book(0, 1, [], [line.judgment]),
	},
	"a rejection that was revoked": {
		"unmet": [], "from": earlier(allowed, "rejected", ""), "evidence.judgment.1.admission.state": "revoked",
		"expect": book(1, 0, [line], []),
	},
	"an acceptance by a key that is void": {
		"unmet": [], "from": earlier(allowed, "accepted", ""), "evidence.judgment.1.key": fixture.voided("oli", 19),
		"expect": book(1, 0, [line], []),
	},
	"no such operation": {"unmet": ["operation"], "records.operation": fixture.absent("op-1")},
	"no such capability": {"unmet": ["operation"], "records.capability": fixture.absent("image.resize")},
	"another operation": {"unmet": ["operation"], "request.operation": "op-9"},
	"a dry run": {"unmet": ["operation"], "records.operation.mode": "dry_run"},
	"a read": {"unmet": ["operation"], "records.capability.effect": "read"},
	"an earlier contract": {"unmet": ["operation"], "records.operation.capabilities.0.digest": fixture.digest("x")},
	"another contract's cases": {"unmet": ["operation"], "records.casebook.id": fixture.digest("x")},
	"not yet settled": {"unmet": ["operation"], "from": rejects(""), "records.operation.state": "unknown"},
	"a verdict on another receipt": {"unmet": ["signed"], "records.operation.receipt": fixture.digest("x")},
	"accepted with a fault": {"unmet": ["signed"], "from": judges(true, "false_completion")},
	"an unknown fault": {"unmet": ["signed"], "from": rejects("ugly")},
	"another's verdict": {"unmet": ["signed", "record"], "evidence.judgment.0.signer": fixture.oli},
	"a failure, accepted": {"unmet": ["pilot"], "records.operation.state": "failed"},
	"nobody approved it": {"unmet": ["pilot"], "records.operation.approvals": []},
	"settled by hand": {"unmet": ["pilot"], "records.operation.settled_by": "oli"},
	"a step of a run that failed": {"unmet": ["pilot"], "from": in_run, "records.run.state": "failed"},
	"a rollback": {"unmet": ["pilot"], "from": in_run, "records.operation.step.rollback": true},
	"no ticket": {
		"unmet": ["ticket"],
		"records.operation.ticket": "", "request.seal": check.gone, "evidence.lookup": check.gone,
	},
	"a ticket that does not exist": {"unmet": ["ticket"], "evidence.lookup.0.predicate.identity": ""},
	"another ticket": {"unmet": ["ticket"], "evidence.lookup.0.predicate.asked": "ART-8"},
	"another Jira": {"unmet": ["ticket"], "evidence.lookup.0.predicate.jira": "https://jira.example"},
	"a person's word on the ticket": {"unmet": ["ticket"], "evidence.lookup.0.signer": fixture.rae},
	"accepted twice": {"unmet": ["once"], "from": earlier(allowed, "accepted", "")},
	"rejected twice": {"unmet": ["once"], "from": earlier(rejects(""), "rejected", "")},
	"a fault found twice": {
		"unmet": ["once"],
		"from": earlier(rejects("false_completion"), "rejected", "false_completion"),
	},
	"a rejection overruled": {"unmet": ["once"], "from": earlier(allowed, "rejected", "")},
	"a rejection from before its key was void": {
		"unmet": ["once"], "from": earlier(allowed, "rejected", ""),
		"evidence.judgment.1.key": fixture.voided("oli", 20),
	},
	"a step as a case of its own": {"unmet": ["once"], "from": in_run, "records.case.id": "op-1/image.resize"},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("case.judge", allowed, case)
}

test_the_oldest_case_leaves_a_full_window if {
	lines := array.concat(array.slice(full.cases, 1, count(full.cases)), [line])
	check.passes("case.judge", allowed, {"unmet": [], "records.casebook": full, "expect": book(41, 0, lines, [])})
}

test_jira_is_asked_if_the_policy_names_one[name] if {
	some name, case in {
		"not asked": {"unmet": ["ticket"]},
		"asked": {
			"unmet": [], "expect": {"casebook.cases.0.ticket": "jira:10007"},
			"evidence.lookup.0.predicate.jira": "https://jira.example", "evidence.lookup.0.predicate.identity": "jira:10007",
		},
	}
	check.passes("case.judge", allowed, case) with fixture.shipped.sources.jira as "https://jira.example"
}

legitimate := [["a step as a case of its own", "/records/operation/step removed", "it is then no step"]]
