package fabric.model.route_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {
		"lane": "code", "prefer": "", "only": "", "exclude": [], "local": false,
		"images": false, "least": 20, "most": 100, "output": 50,
	},
	"records": {
		"routing": object.union(object.remove(fixture.routing, {"pins"}), {"pins": {}}),
		"models": [fixture.carded(fixture.cloud_card), fixture.local_model],
		"workspace_budget": fixture.absent("workspace"),
		"caller_budget": fixture.absent("principal:oli"),
		"lessons": [],
		"call": fixture.absent("req-1"),
	},
	"observed": {"locked": "", "routing": 31, "ready": {"claude": "ready", "qwen": "ready"}},
})

# One model is all that the lane has, so each case shows what drops it.
alone(model) := json.patch(allowed, [
	{"op": "add", "path": "/records/models", "value": [model]},
	{"op": "add", "path": "/records/routing/lanes", "value": {"code": [model.id]}},
])

cloud := alone(fixture.carded(fixture.cloud_card))

near := alone(fixture.local_model)

# The cloud model could cost 1050 millionths, and 74000 are spent or reserved.
budgeted := json.patch(cloud, [{"op": "add", "path": "/records/workspace_budget", "value": fixture.budget}])

own := object.union(fixture.budget, {"id": "principal:oli", "principal": "oli", "limit": {"tokens": 9650, "money": -1}})

cases := {
	"no budget": {"unmet": [], "expect": {"call.state": "open", "call.principal": "oli", "call.reserved": check.gone}},
	"the last of a budget": {
		"unmet": [], "from": budgeted, "records.workspace_budget.limit.money": 75050, "records.caller_budget": own,
		"expect": {
			"workspace_budget.reserved": {"tokens": 650, "money": 5050}, "caller_budget.reserved.tokens": 650,
			"call.reserved.workspace": {"tokens": 150, "money": 1050},
		},
	},
	"last month's spend": {
		"unmet": [], "from": budgeted,
		"records.workspace_budget.limit.money": 5050, "records.workspace_budget.window": "2026-02",
	},
	"a local model, on an overspent budget": {
		"unmet": [], "from": near, "records.workspace_budget": object.union(fixture.budget, {"limit": {"money": 1}}),
		"expect": {"workspace_budget": check.gone},
	},
	"last month's reservations": {
		"unmet": ["pool"], "from": budgeted,
		"records.workspace_budget.limit.money": 5049, "records.workspace_budget.window": "2026-02",
	},
	"too little money": {"unmet": ["pool"], "from": budgeted, "records.workspace_budget.limit.money": 75049},
	"too few of one's own tokens": {
		"unmet": ["pool"], "from": cloud,
		"records.caller_budget": object.union(own, {"limit": {"tokens": 9649}}),
	},
	"a budget that counts local models": {
		"unmet": ["pool"], "from": near,
		"records.caller_budget": object.union(own, {"local": true, "limit": {"tokens": 9649}}),
	},
	"another's budget": {"unmet": ["pool"], "from": cloud, "records.caller_budget.id": "principal:ann"},
	"no price": {"unmet": ["pool"], "from": budgeted, "records.models.0.card.price": check.gone},
	"the cloud, in local mode": {"unmet": ["pool"], "from": cloud, "records.routing.mode": "local"},
	"the cloud, pinned in local mode": {
		"unmet": ["pool"], "from": cloud,
		"records.routing.mode": "local", "records.routing.pins": {"code": "claude"},
	},
	"the cloud, with local mode locked": {"unmet": ["pool"], "from": cloud, "observed.locked": "local"},
	"the cloud, against the caller's wish": {"unmet": ["pool"], "from": cloud, "request.local": true},
	"a local model, in cloud mode": {"unmet": ["pool"], "from": near, "records.routing.mode": "cloud"},
	"too weak": {"unmet": ["pool"], "from": near, "records.models.0.card.capabilities.code": 0.59},
	"retired": {"unmet": ["pool"], "from": near, "records.models.0.state": "retired"},
	"the author": {"unmet": ["pool"], "from": near, "request.exclude": ["qwen"]},
	"only another": {"unmet": ["pool"], "from": near, "request.only": "claude"},
	"images": {"unmet": ["pool"], "from": near, "request.images": true},
	"images for a cloud model that is not pinned": {
		"unmet": ["pool"], "from": cloud,
		"request.images": true, "records.models.0.card.capabilities.vision": 0.9,
	},
	"images for one that is": {
		"unmet": [], "from": cloud, "records.routing.pins": {"vision": "claude"},
		"request.images": true, "records.models.0.card.capabilities.vision": 0.9,
	},
	"too long": {"unmet": ["pool"], "from": near, "request.least": 32769},
	"forwarded": {"unmet": ["pool"], "from": near, "observed.ready.qwen": "remote"},
	"seen to forward": {"unmet": ["pool"], "from": near, "records.models.0.forwards": true},
	"some of the lane": {"unmet": ["pool"], "records.routing.lanes.code.-": "other"},
	"stopped": {"unmet": ["running"], "records.workspace.stop": {"by": "ann"}},
	"the plane's prompt": {"unmet": [], "from": near, "request.advice": true},
	"the plane's prompt, with advice off": {
		"unmet": ["advice"], "from": near,
		"request.advice": true, "records.routing.muted": fixture.emergency,
	},
	"the plane's prompt, with advice off on this plane": {
		"unmet": ["advice"], "from": near,
		"request.advice": true, "observed.muted": true,
	},
	"a caller's own, with advice off": {"unmet": [], "from": near, "records.routing.muted": fixture.emergency},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

legitimate := [
	["the author", "/request/exclude/0 removed", "the caller then excludes nobody"],
	["*off on this plane", "/request/advice removed", "the prompt is then the caller's own"],
]

test_gate[name] if {
	some name, case in cases
	check.passes("model.route", allowed, case)
}

order(patch) := [m.name | some m in output.models] if {
	output := check.ask("model.route", "output", json.patch(allowed, patch), "team")
}

put(path, value) := {"op": "add", "path": path, "value": value}

level := put("/records/models/1/card/capabilities/code", 0.9)

learnt(fields) := put("/records/models/1/merit/code", object.union(data.lib.merit.none, fields))

orders := {
	"by score": [[], ["claude", "qwen"]],
	"a pin": [[put("/records/routing/pins/code", "qwen"), put("/request/prefer", "claude")], ["qwen", "claude"]],
	"a preference": [[put("/request/prefer", "qwen")], ["qwen", "claude"]],
	"loaded": [[level, put("/observed/ready/qwen", "loaded")], ["qwen", "claude"]],
	"failing": [[put("/observed/ready/claude", "failing")], ["qwen", "claude"]],
	"a benchmark": [[level, learnt({"tasks": 4, "passed": 3, "latency": 900})], ["qwen", "claude"]],
	"a slow benchmark": [[level, learnt({"tasks": 4, "passed": 2, "latency": 3000})], ["claude", "qwen"]],
	"a mark": [[level, learnt({"helpful": 1})], ["qwen", "claude"]],
	"marks are bounded": [[learnt({"helpful": 1000})], ["claude", "qwen"]],
	"a lesson": [[level, learnt({"lessons": 1})], ["qwen", "claude"]],
	"a failure": [[level, put("/records/models/0/failures/-", fixture.at(-599))], ["qwen", "claude"]],
	"an old failure": [[level, put("/records/models/0/failures/-", fixture.at(-600))], ["claude", "qwen"]],
}

test_order[name] if {
	some name, [patch, want] in orders
	order(patch) == want
}

clouds := [
	put("/records/models", array.concat(
		[fixture.carded(object.union(fixture.cloud_card, {"name": name})) | some name in ["a", "b", "c", "d"]],
		[fixture.local_model],
	)),
	put("/records/routing/lanes/code", ["a", "b", "c", "d", "qwen"]),
	put("/observed/ready", {name: "ready" | some name in ["a", "b", "c", "d", "qwen"]}),
]

test_the_cloud_leaves_room_for_a_local_model if order(clouds) == ["a", "b", "qwen"]

test_a_budget_holds_every_listed_model if {
	budget := object.union(fixture.budget, {"limit": {"money": 76099}})
	order(array.concat(clouds, [put("/records/workspace_budget", budget)])) == ["a", "qwen"]
}

test_an_outage_is_no_overflow if {
	long := json.patch(allowed, [put("/request/least", 40000), put("/observed/ready/claude", "no_key")])
	output := check.ask("model.route", "output", long, "team")
	[output.models, object.get(output, "overflow", false)] == [[], false]
}

test_a_model_that_was_not_surveyed_has_its_real_reason if {
	asked := json.patch(allowed, [put("/records/routing/mode", "cloud"), put("/observed/ready", {"claude": "ready"})])
	output := check.ask("model.route", "output", asked, "team")
	startswith(output.dropped.qwen, "the mode")
}
