package fabric.capability.promote_test

import data.lib.check
import data.lib.fixture

# A pilot with so many cases. oli wrote it and judged them, rae reviewed them, and ann asks.
pilot(size) := fixture.asks_gate(fixture.ann, {
	"request": {"name": "image.resize"},
	"records": {
		"capability": object.union(fixture.resize, {"author": "oli"}), "author": fixture.oli,
		"field": {"id": fixture.resize.digest, "version": 23, "attempts": size, "succeeded": size, "failed": 0, "recent": ""},
		"casebook": fixture.casebook(size),
	},
	"evidence": {
		"receipt": array.concat([fixture.passed_smoke], [fixture.case_receipt(n) | some n in numbers.range(1, size)]),
		"judgment": [fixture.case_judgment(n) | some n in numbers.range(1, size)],
	},
})

reviewed(size) := object.union(pilot(size), {
	"records": {"casebook": {"review": fixture.digest("review")}},
	"evidence": {"review": [fixture.admitted("review", fixture.rae, fixture.reviewing(size))]},
})

approved(profile, asked, approver) := fixture.approved(asked, approver, subjects) if {
	subjects := check.ask("capability.promote", "subjects", asked, profile)
}

# A case in which bob approves the report as it is after the patch, so that the approval is not what fails.
under(profile, asked, case) := object.union(object.filter(case, {"unmet", "expect"}), {
	"profile": profile,
	"from": approved(profile, json.patch(asked, check.patch(case)), fixture.bob),
})

three := pilot(3)

twenty := reviewed(20)

allowed := approved("solo", three, fixture.bob)

receipt(id, path, value) := {"unmet": [id], concat(".", ["evidence.receipt.2", path]): value}

judgment(id, path, value) := {"unmet": [id], concat(".", ["evidence.judgment.1", path]): value}

fault(state) := {
	"records.casebook.faults": [fixture.digest("fault")],
	"evidence.judgment.-": fixture.fault_found(state),
}

# One way to break each requirement, with any number of cases.
broken := {
	"not a pilot": {"unmet": ["state"], "records.capability.state": "qualified"},
	"a skipped smoke": {
		"unmet": ["smoke"],
		"records.capability.smoke.outcome": "skipped", "evidence.receipt.0.predicate.outcome": "skipped",
	},
	"a revoked receipt": receipt("evidence", "admission.state", "revoked"),
	"evidence for another digest": receipt("digest", "predicate.contracts", [fixture.digest("x")]),
	"a stand-in": receipt("real", "predicate.build", "stand-in 1.0"),
	"a manual step": judgment("unaided", "predicate.operations.op-2.manual", true),
	"a missing postcondition": receipt("postconditions", "predicate.checks.0", check.gone),
	"a changed source": receipt("sources", "predicate.checks.1.passed", false),
	"a repeated ticket": {
		"unmet": ["tickets"],
		"records.casebook.cases.1.ticket": "ART-1",
	},
	"repeated inputs": receipt("inputs", "predicate.read", {"in:copy.png": fixture.digest("picture-1")}),
	"a hidden failure": {
		"unmet": ["success"],
		"records.field.attempts": 22, "records.field.succeeded": 20, "records.field.failed": 2,
	},
	"an unknown attempt": {"unmet": ["recovered"], "records.field.attempts": 21, "records.field.succeeded": 20},
	"a fault": object.union(fault("active"), {"unmet": ["faults"]}),
}

# These are too many to spoil field by field as well.
variants := {
	"not checked since a recall": {"unmet": ["state"], "records.capability.epoch": 2},
	"another capability": {"unmet": ["state"], "request.name": "file.copy"},
	"another contract's results": {"unmet": ["state"], "records.field.id": fixture.digest("x")},
	"another contract's cases": {"unmet": ["state"], "records.casebook.id": fixture.digest("x")},
	"another's record as the author's": {"unmet": ["state"], "records.author": fixture.ann},
	"no smoke": {"unmet": ["smoke"], "records.capability.smoke": check.gone},
	"a stale smoke": {
		"unmet": ["smoke"],
		"evidence.receipt.0.admission.admitted": fixture.at(0 - fixture.shipped.limits.promotion.smoke),
	},
	"another contract's smoke": {"unmet": ["smoke"], "evidence.receipt.0.predicate.contracts": [fixture.digest("x")]},
	"a revoked judgment": judgment("evidence", "admission.state", "revoked"),
	"an agent's revoked key": receipt("evidence", "key", fixture.voided("station", 19)),
	"a person's receipt": receipt("evidence", "signer", fixture.oli),
	"another operation's receipt": receipt("evidence", "predicate.operation", "op-1"),
	"an assistant's judgment": judgment("evidence", "signer.type", "assistant"),
	"a rejection": judgment("evidence", "predicate.operations.op-2.accepted", false),
	"a judgment of another receipt": judgment("evidence", "predicate.operations.op-2.receipt", fixture.digest("x")),
	"a judge who has retired": {"unmet": [], "evidence.judgment.1.signer.state": "retired"},
	"a dry run": receipt("real", "predicate.mode", "dry_run"),
	"another provider": receipt("real", "predicate.provider", "other"),
	"no build": receipt("real", "predicate.build", check.gone),
	"a failed postcondition": receipt("postconditions", "predicate.checks.-", {
		"phase": "live", "name": "width",
		"passed": false,
	}),
	"a postcondition of a dry run": receipt("postconditions", "predicate.checks.0.phase", "dry_run"),
	"sources that nobody checked": receipt("sources", "predicate.checks.1", check.gone),
	"no ticket": {"unmet": ["tickets"], "records.casebook.cases.1.ticket": ""},
	"the same inputs, written elsewhere": object.union(broken["repeated inputs"], {
		"evidence.receipt.2.predicate.calls.0.arguments.source": "in:copy.png",
		"evidence.receipt.2.predicate.calls.0.arguments.dest": "out:copy.png",
	}),
	"the same file at another size": object.union(broken["repeated inputs"], {
		"unmet": [],
		"evidence.receipt.2.predicate.calls.0.arguments.width": 64,
	}),
	"no call of it": receipt("inputs", "predicate.calls", []),
	"95 in 100": {"unmet": [], "records.field.attempts": 100, "records.field.succeeded": 95, "records.field.failed": 5},
	"many failures of late": {"unmet": ["success"], "records.field.recent": "+-----"},
	"a fault that was revoked": object.union(fault("revoked"), {"unmet": []}),
	"more faults than are listed": object.union(fault("revoked"), {
		"unmet": ["faults"],
		"records.casebook.faults": [fixture.digest("fault") |
			some _ in numbers.range(1, fixture.shipped.limits.promotion.faults)
		],
	}),
}

# The review is of the cases as the patch leaves them.
rereviewed(case) := object.union(case, {"evidence.review.0.predicate.cases": lines}) if {
	lines := json.patch(reviewed(2), check.patch(case)).records.casebook.cases
}

review(id, path, value) := {"unmet": [id], concat(".", ["evidence.review.0", path]): value}

rests(size, others) := sort(array.concat(
	[fixture.digest(name) | some name in array.concat(["approval", "receipt"], others)],
	[digest | some line in fixture.casebook(size).cases; some digest in [line.receipt, line.judgment]],
))

promoted(grounds) := {"unmet": [], "expect": {
	"capability.state": "production", "capability.rests": grounds, "capability.epoch": 3,
	"capability.since": fixture.at(0), "workspace": check.gone,
}}

reader := json.patch(three, check.patch({
	"records.capability.effect": "read", "evidence": {"receipt": [fixture.passed_smoke]},
	"records.field": fixture.absent(fixture.resize.digest), "records.casebook": fixture.absent(fixture.resize.digest),
}))

cases := object.union({name: under("solo", three, case) | some name, case in broken}, {
	"three cases, alone": under("solo", three, promoted(rests(3, []))),
	"one's own approval, alone": {"unmet": [], "profile": "solo", "from": approved("solo", three, fixture.ann)},
	"two cases, alone": under("solo", pilot(2), {"unmet": ["cases"]}),
	"no review": under("team", pilot(20), {"unmet": ["review"]}),
	"a reviewer who is the author": under("team", twenty, {"unmet": ["independent"], "records.author.person": "rae"}),
	"a read": under("team", reader, promoted(sort([fixture.digest("approval"), fixture.digest("receipt")]))),
	"a read with a skipped smoke": under("team", reader, broken["a skipped smoke"]),
	"a read, not approved": {"unmet": ["approval"], "from": reader},
	"approved by its author": under("team", reader, {"unmet": ["approval"], "records.author.person": "bob"}),
	"approved by the requester": {"unmet": ["approval"], "solo": [], "from": approved("team", reader, fixture.ann)},
	"approved by a reviewer": {"unmet": ["approval"], "from": approved("team", reader, fixture.rae)},
	"no such capability": {"unmet": ["state"], "from": reader, "records.capability": fixture.absent("image.resize")},
	"nothing written": {"unmet": ["record"], "from": approved("team", reader, fixture.bob), "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("capability.promote", allowed, case)
}

# The same ways in a team. Two cases show as much as twenty, in a tenth of the time.
test_one_thing_wrong_in_a_team[name] if {
	some name, case in broken
	in_team := under("team", reviewed(2), rereviewed(case)) with fixture.shipped.profiles.team.cases as 2
	check.passes("capability.promote", allowed, in_team) with fixture.shipped.profiles.team.cases as 2
}

test_variants[name] if {
	some name, case in variants
	check.passes("capability.promote", allowed, under("solo", three, case))
}

test_twenty_cases if {
	check.passes("capability.promote", allowed, under("team", twenty, promoted(rests(20, ["review"]))))
}

test_nineteen_cases if check.passes("capability.promote", allowed, under("team", reviewed(19), {"unmet": ["cases"]}))

test_review[name] if {
	some name, case in {
		"of this set": {"unmet": []},
		"of another set": review("review", "predicate.cases.1", fixture.case_line(3)),
		"of fewer": review("review", "predicate.cases.1", check.gone),
		"of another contract": review("review", "predicate.of.digest", fixture.digest("x")),
		"revoked": review("review", "admission.state", "revoked"),
		"by an assistant": review("independent", "signer.type", "assistant"),
		"by one who judged a case": judgment("independent", "signer", fixture.rae),
	}
	in_team := under("team", reviewed(2), case) with fixture.shipped.profiles.team.cases as 2
	check.passes("capability.promote", allowed, in_team) with fixture.shipped.profiles.team.cases as 2
}

test_a_spare_case_makes_up_for_a_bad_one[name] if {
	some name, case in {
		"revoked": {"evidence.receipt.4.admission.state": "revoked"},
		"on no ticket": {"records.casebook.cases.3.ticket": ""},
		"on the same ticket": {"records.casebook.cases.3.ticket": "ART-1"},
		"with no inputs": {"evidence.receipt.4.predicate.calls": []},
	}
	check.passes("capability.promote", allowed, under("solo", pilot(4), object.union(case, promoted(rests(3, [])))))
}

test_inherited_cases_count if {
	revised := fixture.digest("revised")
	check.passes("capability.promote", allowed, under("solo", three, {
		"unmet": [], "evidence.receipt.0.predicate.contracts": [revised],
		"records.capability.digest": revised, "records.capability.inherits": [fixture.resize.digest],
	}))
}

test_an_approval_covers_one_report[name] if {
	some name, case in {
		"another success": {"records.field.attempts": 4, "records.field.succeeded": 4},
		"a rejection": {"records.casebook.rejected": 1},
		"another ticket": {"records.casebook.cases.0.ticket": "ART-9"},
	}
	check.passes("capability.promote", allowed, object.union(case, {"unmet": ["approval"], "profile": "solo"}))
}

test_the_scorecard if {
	asked := json.patch(three, check.patch(object.union(broken["a repeated ticket"], broken["a hidden failure"])))
	output := check.ask("capability.promote", "output", asked, "team")
	[line | some line in output.left_out] == ["tickets"]
	object.remove(output, {"report", "left_out"}) == {
		"needed": 20, "counted": 2, "accepted": 3, "rejected": 0, "faults": 0,
		"attempts": 22, "succeeded": 20, "failed": 2, "open": 0,
	}
	detail := check.ask("capability.promote", "detail", asked, "team")
	[detail.cases, detail.tickets, detail.approval] == ["3 of 20", "2 of 20", "0 of 1; ask bob"]
}

test_the_author_is_not_asked_to_approve if {
	detail := check.ask("capability.promote", "detail", object.union(reader, {"records": {"author": fixture.bob}}), "team")
	detail.approval == "0 of 1; nobody can give it until another admin joins"
}

test_attested[name] if {
	some name, case in {
		"unwatched": {"unmet": ["attested"]},
		"watched": object.union(fixture.watched, promoted(rests(3, ["attestation"]))),
	}
	in_solo := under("solo", three, case) with fixture.shipped.profiles as fixture.wary_profiles
	check.passes("capability.promote", allowed, in_solo) with fixture.shipped.profiles as fixture.wary_profiles
}
