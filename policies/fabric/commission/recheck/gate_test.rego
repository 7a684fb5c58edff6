package fabric.commission.recheck_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.plane, {
	"request": {"name": "nightly", "version": fixture.nightly.version},
	"records": object.union(fixture.grounds(fixture.nightly), {
		"commission": object.union(fixture.nightly, {"epoch": 2, "procedure": fixture.pin(fixture.sop)}),
		"graph": fixture.thumbs, "procedure": fixture.sop,
	}),
})

stands(changes) := object.union(changes, {"unmet": [], "expect": {
	"commission.state": "active",
	"commission.causes": [], "commission.epoch": 3,
}})

falls(causes, changes) := object.union(changes, {"unmet": [], "expect": {
	"commission.state": "suspended",
	"commission.causes": causes, "commission.epoch": 3,
}})

suspended(slot, cause) := {
	sprintf("records.%s.state", [slot]): "suspended",
	sprintf("records.%s.causes", [slot]): [cause],
}

# As it is checked after an activation.
regranted(bundle, unmet) := {"records.workspace.activated": 3, "request.regrant": {"bundle": bundle, "unmet": unmet}}

cases := {
	"the new policy would not grant it": falls(["policy"], regranted(fixture.workspace.bundle, ["limits"])),
	"nor at a later recall": falls(["policy"], suspended("commission", "policy")),
	"a later policy would": stands(object.union(
		suspended("commission", "policy"),
		regranted(fixture.workspace.bundle, []),
	)),
	"it stands": stands({}),
	"with no procedure": stands({"records.commission.procedure": check.gone, "records.procedure": check.gone}),
	"within the grace period": stands({"records.procedure.state": "unreachable"}),
	"a lost procedure": falls(["procedure_unreachable"], {"records.procedure.state": "lost"}),
	"the same text returns": stands(suspended("commission", "procedure_unreachable")),
	"other text returns": falls(["procedure_changed"], object.union(
		suspended("commission", "procedure_unreachable"),
		{"records.procedure.digest": fixture.digest("x")},
	)),
	"a changed procedure": falls(["procedure_changed"], {"records.procedure.digest": fixture.digest("x")}),
	"which is changed back": falls(["procedure_changed"], suspended("commission", "procedure_changed")),
	"revoked evidence": falls(["evidence"], {"records.rests.0.state": "revoked"}),
	"a revoked key": falls(["evidence"], {"records.keys.0.state": "revoked"}),
	"a suspended graph": falls(["graph"], suspended("graph", "capability")),
	"a graph that started over": falls(["graph"], {"records.graph.state": "qualified", "records.graph.epoch": 1}),
	"a revised contract": falls(["revised"], suspended("graph", "revised")),
	"which then inherits": stands(suspended("commission", "revised")),
	"before its graph": {"unmet": ["order"], "records.graph.epoch": 2},
	"another graph": {"unmet": ["order"], "records.graph.id": "other@1"},
	"another procedure": {"unmet": ["order"], "records.procedure.id": "other"},
	"a revoked one": {"unmet": ["order"], "records.commission.state": "revoked"},
	"changed since": {"unmet": ["order"], "request.version": 3},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("commission.recheck", allowed, case)
}
