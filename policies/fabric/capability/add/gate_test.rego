package fabric.capability.add_test

import data.lib.check
import data.lib.fixture

contract := object.union(fixture.terms, {
	"name": "image.resize",
	"arguments": {"type": "object"}, "outputs": {"type": "object"},
	"postconditions": ["width"], "smoke": {"arguments": fixture.call.arguments},
})

pinned := {"digest": concat(":", ["sha256", crypto.sha256(json.marshal(contract))])}

again := fixture.asks(fixture.oli, {
	"request": {"contract": contract, "canonical": json.marshal(contract)},
	"records": {"capability": object.union(fixture.resize, pinned)},
})

candidate := object.union_n([fixture.candidate, pinned, {"author": "oli"}])

changed := object.union(again, {"writes": {"capability": candidate}})

allowed := json.patch(changed, [
	{"op": "replace", "path": "records/capability", "value": fixture.absent("image.resize")},
	{"op": "replace", "path": "writes/capability/version", "value": 0},
])

cases := {
	"a new contract": {"unmet": []},
	"a changed one": {"unmet": [], "from": changed, "records.capability.digest": fixture.digest("old")},
	"the same one": {"unmet": [], "from": again},
	"the same one, rewritten": {"unmet": ["record"], "from": changed},
	"a changed one, dropped": {"unmet": ["record"], "from": again, "request.contract.risk": "high"},
	"a write recorded as a read": {"unmet": ["record"], "writes.capability.effect": "read"},
	"the terms of another contract": {
		"unmet": ["record"],
		"request.contract.risk": "high",
		"writes.capability.risk": "high",
	},
	"straight to pilot": {"unmet": ["record"], "writes.capability.state": "pilot"},
	"under another name": {"unmet": ["record"], "both.capability.id": "file.copy"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("capability.add", allowed, case)
}
