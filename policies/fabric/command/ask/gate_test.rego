package fabric.command.ask_test

import data.lib.check
import data.lib.fixture

asked := fixture.asks_gate(fixture.coder, {
	"request": {
		"harness": "claude", "classes": ["push"], "forced": false, "command": fixture.digest("push"),
		"checkout": fixture.checkout, "lookups": lookups(["status", "query", "impact"]),
	},
	"records": {"command": fixture.absent(id)},
})

lookups(tools) := [{"tool": tool, "receipt": receipt, "state": fixture.checkout.state, "age": 5} | some tool in tools]

receipt := fixture.digest("answer")

id := concat("/", ["coder", crypto.sha256("push")])

subjects := {
	"does": "push", "forced": "false", "command": fixture.digest("push"),
	"repository": "shop", "commit": fixture.checkout.commit, "checkout": fixture.checkout.state,
}

allowed := fixture.approved(asked, fixture.rae, subjects)

grant := {
	"id": id, "version": 0, "state": "granted", "principal": "coder", "classes": ["push"],
	"checkout": fixture.checkout, "since": fixture.at(0), "approvals": [fixture.digest("approval")],
}

# The same command is asked for anew, after its approval.
again := object.union(asked, {
	"records": {"command": object.union(grant, {"version": 21, "since": fixture.at(-3599)})},
	"evidence": allowed.evidence,
})

held(from, patch) := object.union({"unmet": ["approval"], "from": from}, patch)

deletes := object.union(asked, {"request": {"classes": ["delete"], "lookups": []}})

by_sponsor := fixture.approved(asked, fixture.ann, subjects)

on_main := fixture.approved(
	object.union(asked, {"request": {"branch": "main"}}),
	fixture.rae, object.union(subjects, {"branch": "main"}),
)

unconsulted(tools) := {"unmet": ["consulted"], "request.lookups": lookups(tools)}

cases := fixture.once({
	"a push waits": held(asked, {}),
	"a release waits": held(asked, {"request.classes": ["release"]}),
	"a deploy waits": held(asked, {"request.classes": ["deploy"]}),
	"a migration waits": held(asked, {"request.classes": ["migrate"]}),
	"a delete runs": {"unmet": [], "from": deletes, "expect": {"command.state": "used", "command.approvals": []}},
	"a forced delete waits": held(deletes, {"request.forced": true}),
	"a delete with a push": {"unmet": ["approval", "consulted"], "from": deletes, "request.classes.-": "push"},
	"a class without terms": {"unmet": ["known"], "from": deletes, "request.classes": ["format"]},
	"beside one that has them": {"unmet": ["known"], "from": deletes, "request.classes.-": "format"},
	"an approval leaves a grant": {"unmet": [], "expect": {"command": grant}},
	"its sponsor's does not": held(by_sponsor, {}),
	"unless they are alone": {"unmet": [], "profile": "solo", "from": by_sponsor},
	"nor an operator's": held(fixture.approved(asked, fixture.oli, subjects), {}),
	"nor one of it unforced": held(allowed, {"request.forced": true}),
	"an approval on a branch": {"unmet": [], "from": on_main},
	"is none on another": held(on_main, {"request.branch": "release"}),
	"nor is one that names no branch": held(allowed, {"request.branch": "main"}),
	"a grant is used up, with no more lookups": {
		"unmet": [], "from": again, "request.lookups": [],
		"expect": {"command": object.union(grant, {"version": 21, "state": "used"})},
	},
	"a grant that was used": held(again, {"records.command.state": "used"}),
	"a grant of an hour ago": held(again, {"records.command.since": fixture.at(-3600)}),
	"a grant on another checkout": held(again, {"records.command.checkout": fixture.edited}),
	"a grant for other classes": held(again, {"request.classes": ["deploy", "push"]}),
	"a grant whose approval was revoked": held(again, {"evidence.approval.0.admission.state": "revoked"}),
	"a grant that nobody approved": held(again, {"records.command.approvals": []}),
	"a held request uses no grant": held(again, {"records.hold": allowed.records.hold, "records.hold.approvals": []}),
	"another command's grant": {"unmet": ["record"], "from": again, "request.command": fixture.digest("other")},
	"another assistant's grant": {"unmet": ["record"], "from": again, "principal.id": "other"},
	"a grant while stopped": {"unmet": ["running"], "from": again, "records.workspace.stop": {"by": "ann"}},
	"no status": unconsulted(["query", "impact"]),
	"no query": unconsulted(["status", "impact"]),
	"no impact": unconsulted(["status", "query"]),
	"query before status": unconsulted(["query", "status", "impact"]),
	"impact before query": unconsulted(["status", "impact", "query"]),
	"in order among others, and just in time": {
		"unmet": [], "request.lookups": lookups(["impact", "query", "status", "query", "impact", "status"]),
		"request.lookups.2.age": 1800,
	},
	"an answer that is too old": {"unmet": ["consulted"], "request.lookups.0.age": 1801},
	"an answer on another checkout": {"unmet": ["consulted"], "request.lookups.2.state": fixture.edited.state},
	"no grant without a hold": {"unmet": ["record"], "from": deletes, "records.hold": check.gone},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

legitimate := [["a grant while stopped", "/records/workspace/stop removed", "that was the stop"]]

test_a_class_that_never_needs_a_person if {
	lax := object.union(fixture.shipped, {"coding": {"commands": {"classes": {"delete": {"person": "never"}}}}})
	case := {"unmet": [], "profile": "team", "request.forced": true}
	check.passes("command.ask", deletes, case) with fixture.shipped as lax
}

test_needs_a_class if {
	check.passes("command.ask", deletes, {"unmet": ["known"], "profile": "team", "request.classes": []})
}

test_gate[name] if {
	some name, case in cases
	check.passes("command.ask", allowed, case)
}
