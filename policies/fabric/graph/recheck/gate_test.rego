package fabric.graph.recheck_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.plane, {
	"request": {"graph": "thumbs@1", "version": fixture.thumbs.version},
	"records": object.union(fixture.grounds(fixture.thumbs), {
		"graph": object.union(fixture.thumbs, {"epoch": 2}),
		"capabilities": [fixture.pinned],
	}),
})

falls(causes, changes) := object.union(changes, {"unmet": [], "expect": {
	"graph.state": "suspended",
	"graph.causes": causes, "graph.epoch": 3,
}})

revised := object.union(fixture.pinned, {
	"state": "candidate", "digest": fixture.digest("x"),
	"former": {"state": "production", "digest": fixture.resize.digest, "inherits": []},
})

# As it is checked after an activation.
regranted(bundle, unmet) := {"records.workspace.activated": 3, "request.regrant": {"bundle": bundle, "unmet": unmet}}

cases := {
	"the new policy would not publish it": falls(["policy"], regranted(fixture.workspace.bundle, ["approval"])),
	"it stands": {
		"unmet": [],
		"expect": {"graph.state": "published", "graph.epoch": 3, "graph.since": fixture.thumbs.since},
	},
	"a signer has retired": {"unmet": [], "records.keys.0.state": "rotated", "expect": {"graph.state": "published"}},
	"a key was revoked from later on": {
		"unmet": [], "records.keys.0.state": "revoked", "records.keys.0.void_from": 20,
		"expect": {"graph.state": "published"},
	},
	"a revoked key": falls(["evidence"], {"records.keys.0.state": "revoked", "records.keys.0.void_from": 19}),
	"revoked evidence": falls(["evidence"], {"records.rests.0.state": "revoked"}),
	"a suspended capability": falls(["capability"], {"records.capabilities.0.state": "suspended"}),
	"another contract": falls(["capability"], {"records.capabilities.0.digest": fixture.digest("x")}),
	"a revised contract": falls(["revised"], {"records.capabilities": [revised]}),
	"which then inherits": {
		"unmet": [], "records.graph.state": "suspended", "records.graph.causes": ["revised"],
		"records.capabilities.0.digest": fixture.digest("x"), "records.capabilities.0.inherits": [fixture.resize.digest],
		"expect": {"graph.state": "published", "graph.causes": [], "graph.since": fixture.at(0)},
	},
	"other causes wait for a person": falls(["capability"], {
		"records.graph.state": "suspended",
		"records.graph.causes": ["capability"],
	}),
	"before its capabilities": {"unmet": ["order"], "records.capabilities.0.epoch": 2},
	"never published": {"unmet": ["order"], "records.graph.state": "certified"},
	"changed since": {"unmet": ["order"], "request.version": 3},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("graph.recheck", allowed, case)
}
