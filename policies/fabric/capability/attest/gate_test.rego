package fabric.capability.attest_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.watcher, {
	"request": {"name": "image.resize", "evidence": {"digest": fixture.digest("attestation")}},
	"records": {"capability": fixture.smoked},
	"evidence": {
		"receipt": [fixture.passed_smoke],
		"attestation": [fixture.signed("attestation", fixture.watcher, fixture.attesting)],
	},
})

says(path, value) := {"unmet": ["attestation"], concat(".", ["evidence.attestation.0", path]): value}

cases := {
	"it is noted, and grants nothing": {"unmet": [], "expect": {
		"capability": object.union(fixture.smoked, {"smoke": {"attestation": fixture.digest("attestation")}}),
		"workspace": check.gone,
	}},
	"no such capability": {"unmet": ["attestation"], "records.capability": fixture.absent("image.resize")},
	"another capability": {"unmet": ["attestation"], "request.name": "file.copy"},
	"no smoke": {"unmet": ["attestation"], "records.capability": fixture.candidate},
	"a later smoke": {"unmet": ["attestation"], "records.capability.smoke.receipt": fixture.digest("later")},
	"another attestor's word": says("signer.id", "other"),
	"a person's word": says("signer.type", "person"),
	"a revoked key": says("key.state", "revoked"),
	"another job": says("predicate.operation", "op-9"),
	"another contract": says("predicate.contract", fixture.digest("x")),
	"another receipt": says("predicate.receipt", fixture.digest("x")),
	"no clean-up": says("predicate.checked.4", check.gone),
	"past its own lifetime": says("predicate.lifetime", 60),
	"past the policy's": {
		"unmet": ["attestation"], "evidence.attestation.0.predicate.lifetime": fixture.day,
		"evidence.receipt.0.admission.admitted": fixture.at(0 - fixture.shipped.limits.attestation),
	},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("capability.attest", allowed, case)
}
