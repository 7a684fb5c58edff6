package fabric.content.erase_test

import data.fabric.content.erase
import data.lib.check
import data.lib.fixture

receipt := fixture.admission(fixture.digest("receipt"), "receipt", fixture.station)

cover := {"action": "test.finish", "verdict": "allow", "count": 2, "first": 7, "last": 9, "latest": fixture.at(-100)}

content := {
	"request": {"decisions": [9], "blobs": [receipt.id]},
	"records": {
		"admissions": [receipt],
		"requests": [{"id": "op-1", "version": 8, "state": "granted"}],
		"operations": [{"id": "op-1", "version": 10, "state": "succeeded"}],
		"runs": [{"id": "run-1", "version": 12, "state": "failed"}],
	},
	"observed": {"current": true, "covers": [cover], "kept": [], "uses": [use("commission", "revoked")]},
}

use(kind, state) := {"kind": kind, "state": state, "id": "it", "count": 1}

asked := fixture.asks_gate(fixture.ann, object.union(content, {"request": {"reason": "a customer asked"}}))

subjects := {"test.finish allow": "2, from decision 7 to 9"}

allowed := fixture.approved(asked, fixture.bob, subjects)

sweep := {"action": "test.finish", "version": 0, "next": 5, "kept": 3}

swept := fixture.asks_gate(fixture.plane, object.union(content, {
	"request": {"sweep": sweep},
	"records": {"retention": fixture.absent("test.finish")},
}))

cases := {
	"the evidence is void, and the run is closed": {"unmet": [], "expect": {
		"admissions.0": object.union(receipt, {"state": "erased"}),
		"runs.0.erased": true,
	}},
	"evidence that was never admitted": {
		"unmet": [], "records.admissions.0": fixture.absent(receipt.id),
		"expect": {"admissions.0.state": "erased"},
	},
	"unapproved": {"unmet": ["approval"], "from": asked},
	"approved by the requester": {
		"unmet": ["approval"], "solo": [],
		"from": fixture.approved(asked, fixture.ann, subjects),
	},
	"approved by a reviewer": {"unmet": ["approval"], "from": fixture.approved(asked, fixture.rae, subjects)},
	"more decisions than were approved": {"unmet": ["approval"], "observed.covers.0.count": 3},
	"no reason": {"unmet": ["reason"], "request.reason": " "},
	"a person moves retention on": {"unmet": ["reason"], "request.sweep": sweep},
	"other blobs": {"unmet": ["content"], "observed.current": false},
	"a change of roles": {"unmet": ["erasable"], "observed.kept": ["principal.update"]},
	"an approval": {"unmet": ["erasable"], "records.admissions.0.type": "approval"},
	"evidence that is not to go": {"unmet": ["erasable"], "request.blobs": [fixture.digest("other")]},
	"a held request": {"unmet": ["unused"], "records.requests.0.state": "held"},
	"an unknown write": {"unmet": ["unused"], "records.operations.0.state": "unknown"},
	"a stopped run": {"unmet": ["unused"], "records.runs.0.state": "stopped"},
	"a capability": {"unmet": ["unused"], "observed.uses.-": use("capability", "suspended")},
	"a pilot's case": {"unmet": ["unused"], "observed.uses.-": use("casebook", "pilot")},
	"a promoted lesson": {"unmet": ["unused"], "observed.uses.-": use("lesson", "promoted")},
	"a candidate lesson": {"unmet": [], "observed.uses.-": use("lesson", "candidate"), "expect": {"runs.0.erased": true}},
	"a dismissed lesson": {"unmet": [], "observed.uses.-": use("lesson", "dismissed"), "expect": {"runs.0.erased": true}},
	"a plan, which grants nothing": {"unmet": [], "observed.uses.-": use("plan", "proposed")},
	"advice that has ended": {"unmet": [], "observed.uses.-": use("advice", "answered")},
	"advice that is awaited": {"unmet": ["unused"], "observed.uses.-": use("advice", "open")},
	"a stop": {"unmet": ["unused"], "observed.uses.-": use("workspace", "")},
	"the plane, with no term": {"unmet": ["term"], "from": swept},
	"the evidence still counts": {"unmet": ["record"], "writes": {"admissions": [receipt]}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("content.erase", allowed, case)
}

retained := {"unmet": [], "from": swept, "expect": {"retention.next": 5, "retention.kept": 3}}

early := {"unmet": ["term"], "from": swept}

test_terms[name] if {
	some name, [terms, case] in {
		"by action": [{"test.finish": 100}, retained],
		"by noun": [{"test": 100}, retained],
		"a second too young": [{"test": 101}, early],
		"the action's own comes first": [{"test": 1, "test.finish": 101}, early],
		"another action's": [{"test.submit": 1}, early],
		"one of two actions": [{"test": 1}, object.union(early, {"observed.covers.-": {"action": "other.do"}})],
	}
	check.passes("content.erase", allowed, case) with fixture.shipped.retention as terms
}

test_says_what_needs_it if {
	uses := [object.union(use("operation", "queued"), {"count": 3}), use("run", "failed"), use("agent", "active")]
	said := erase.detail.unused with input.observed.uses as uses
	said == "it is needed by operation it (queued) and 2 more; the stop on agent it"
}

legitimate := [
	["*", "/records/requests/0 removed", "the erasure is then of other decisions"],
	["*", "/records/operations/0 removed", "likewise"],
]
