package fabric.capability.qualify_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks(fixture.oli, {
	"request": {"name": "image.resize"},
	"records": {"capability": fixture.smoked},
	"evidence": {"receipt": [fixture.admitted("receipt", fixture.station, fixture.smoke_receipt)]},
	"writes": {"capability": object.union(fixture.smoked, {"state": "qualified"})},
})

ended(outcome) := {
	"unmet": ["smoke"],
	"both.capability.smoke.outcome": outcome,
	"evidence.receipt.0.predicate.outcome": outcome,
}

revoked(index) := object.union(fixture.key("station", "station"), {"state": "revoked", "void_from": index})

cases := {
	"a smoke that passed": {"unmet": []},
	"qualified before": {"unmet": ["state"], "records.capability.state": "qualified"},
	"no such capability": {"unmet": ["state"], "records.capability": fixture.absent("image.resize"), "evidence": {}},
	"another capability": {"unmet": ["state"], "request.name": "file.copy"},
	"no smoke": {"unmet": ["smoke"], "both.capability.smoke": check.gone, "evidence": {}},
	"a failure": ended("failed"),
	"a skip": ended("skipped"),
	"not the latest": {"unmet": ["smoke"], "both.capability.smoke.receipt": fixture.digest("later")},
	"no checks": {"unmet": ["smoke"], "evidence.receipt.0.predicate.checks": []},
	"no live run": {"unmet": ["smoke"], "evidence.receipt.0.predicate.checks.1": check.gone},
	"a failed check": {"unmet": ["smoke"], "evidence.receipt.0.predicate.checks.1.passed": false},
	"no build": {"unmet": ["smoke"], "evidence.receipt.0.predicate.build": ""},
	"not a smoke": {"unmet": ["smoke"], "evidence.receipt.0.predicate.mode": "dry_run"},
	"another contract": {"unmet": ["smoke"], "both.capability.digest": fixture.digest("x")},
	"a person's word": {"unmet": ["smoke"], "evidence.receipt.0.signer": fixture.oli},
	"too old": {"unmet": ["smoke"], "evidence.receipt.0.admission.admitted": fixture.at(0 - data.limits.smoke)},
	"never admitted": {"unmet": ["smoke"], "evidence.receipt.0.admission": fixture.absent(fixture.digest("receipt"))},
	"the agent retired since": {"unmet": [], "evidence.receipt.0.signer.state": "retired"},
	"its key was rotated since": {"unmet": [], "evidence.receipt.0.key.state": "rotated"},
	"its key is void from the next entry": {"unmet": [], "evidence.receipt.0.key": revoked(20)},
	"its key is void from that entry": {"unmet": ["smoke"], "evidence.receipt.0.key": revoked(19)},
}

test_gate[name] if {
	some name, case in cases
	check.passes("capability.qualify", allowed, case)
}
