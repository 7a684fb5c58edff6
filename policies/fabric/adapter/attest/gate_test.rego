package fabric.adapter.attest_test

import data.lib.check
import data.lib.fixture

signed := object.union(fixture.signed("adapter", fixture.watcher, fixture.adapter_build), {
	"digest": fixture.digest("new"),
	"admission": fixture.absent(fixture.digest("new")),
})

allowed := fixture.decides(fixture.watcher, {
	"request": {"evidence": {"digest": signed.digest}},
	"records": {"adapter": fixture.absent(fixture.adapter.id)},
	"evidence": {"adapter": [signed]},
})

again := fixture.lean(object.union(allowed, {
	"records": {"adapter": fixture.adapter},
	"evidence": {"adapter": [signed, fixture.admitted("adapter", fixture.watcher, fixture.adapter_build)]},
}))

says(path, value) := {"unmet": ["attestation"], concat(".", ["evidence.adapter.0", path]): value}

cases := {
	"a new build": {"unmet": [], "expect": {"adapter.application": "blender", "adapter.attestation": signed.digest}},
	"again": {"unmet": [], "from": again, "expect": {"adapter": check.gone}},
	"after its attestor's key was revoked": {
		"unmet": [], "from": again, "evidence.adapter.1.key.state": "revoked",
		"expect": {"adapter.attestation": signed.digest},
	},
	"a build that was revoked": {"unmet": ["unrevoked"], "from": again, "evidence.adapter.1.admission.state": "revoked"},
	"another application's": {"unmet": ["unrevoked"], "from": again, "records.adapter.application": "unity"},
	"no attestation": {"unmet": ["attestation"], "evidence": {}, "records.adapter": fixture.absent("")},
	"another attestor's word": says("signer.id", "other"),
	"a person's word": says("signer.type", "person"),
	"a revoked key": says("key.state", "revoked"),
	"of another build": says("predicate.build", fixture.digest("x")),
	"of no application": says("predicate.application", "../blender"),
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("adapter.attest", allowed, case)
}
