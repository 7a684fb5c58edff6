package fabric.graph.resume_test

import data.lib.check
import data.lib.fixture

asked := fixture.decides(fixture.ann, {
	"request": {"graph": "thumbs@1"},
	"records": object.union(fixture.grounds(fixture.thumbs), {
		"graph": object.union(fixture.thumbs, {"state": "suspended", "causes": ["capability"], "epoch": 1}),
		"capabilities": [fixture.pinned],
	}),
})

allowed := fixture.lean(fixture.approved(asked, fixture.bob, {
	"thumbs@1": fixture.thumbs.digest,
	"suspended": fixture.thumbs.since,
}))

cases := {
	"against the policy": {"unmet": ["policy"], "records.graph.causes": ["policy"]},
	"unchecked since an activation": {"unmet": ["policy"], "records.workspace.activated": 4},
	"approved": {"unmet": [], "expect": {
		"graph.state": "published", "graph.epoch": 3, "graph.causes": [], "graph.since": fixture.at(0),
		"graph.rests": [fixture.digest("grant"), fixture.digest("approval")],
	}},
	"never published": {"unmet": ["state"], "records.graph.state": "certified"},
	"suspended again since": {"unmet": ["approval"], "records.graph.since": fixture.at(-1)},
	"no such graph": {"unmet": ["state"], "from": asked, "records.graph": fixture.absent("thumbs@1")},
	"on a pilot": {"unmet": [], "records.capabilities.0.state": "pilot"},
	"a suspended capability": {
		"unmet": ["capabilities"],
		"records.capabilities.0.state": "suspended", "records.capabilities.0.causes": ["smoke"],
	},
	"an unchecked capability": {"unmet": ["capabilities"], "records.capabilities.0.epoch": 2},
	"another contract": {"unmet": ["capabilities"], "records.capabilities.0.digest": fixture.digest("x")},
	"revoked evidence": {"unmet": ["evidence"], "records.rests.0.state": "revoked"},
	"a revoked key": {"unmet": ["evidence"], "records.keys.0.state": "revoked"},
	"before its approval": {"unmet": ["approval"], "from": asked},
	"approved by a reviewer": {"unmet": ["approval"], "evidence.approval.0.signer.roles": ["reviewer"]},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "principal.person": "bob"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

legitimate := [["against the policy", "/records/graph/causes/0 removed", "that was the cause"]]

test_gate[name] if {
	some name, case in cases
	check.passes("graph.resume", allowed, case)
}
