package fabric.evidence.add_test

import data.lib.check
import data.lib.fixture

statement := object.union(fixture.signed("other", fixture.oli, {}), {
	"predicate_type": "https://slsa.dev/provenance/v1",
	"subjects": {"game.zip": fixture.digest("game")},
})

allowed := fixture.asks(fixture.oli, {
	"request": {"evidence": {"digest": statement.digest}},
	"records": {"admission": statement.admission},
	"evidence": {"other": [statement]},
})

cases := {
	"another tool's statement": {"unmet": []},
	"one of Fabric's own": {"unmet": ["signer"], "evidence": {"approval": [fixture.signed("approval", fixture.oli, {})]}},
	"not the one that is named": {"unmet": ["signer"], "request.evidence.digest": fixture.digest("x")},
	"another's record": {"unmet": ["signer"], "records.admission.id": fixture.digest("x")},
	"a rotated key": {"unmet": ["signer"], "evidence.other.0.key.state": "rotated"},
	"one that was revoked": {
		"unmet": ["signer"],
		"evidence.other.0.admission": fixture.admission(statement.digest, "other", fixture.oli),
		"evidence.other.0.admission.state": "revoked",
	},
	"a retired signer": {"unmet": ["signer"], "evidence.other.0.signer.state": "retired"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("evidence.add", allowed, case)
}
