package fabric.audit.prove_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks(fixture.principal("aud", "auditor"), {
	"request": {"operation": fixture.unknown.id},
	"records": {"operation": fixture.unknown},
})

cases := {
	"unknown": {"unmet": []},
	"succeeded": {"unmet": [], "records.operation.state": "succeeded"},
	"running": {"unmet": ["ended"], "records.operation": fixture.running},
	"no such operation": {"unmet": ["ended"], "records.operation": fixture.absent("op-1")},
	"another operation": {"unmet": ["ended"], "request.operation": "op-9"},
	"a service": {"unmet": ["person"], "principal": fixture.principal("ci", "service")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("audit.prove", allowed, case)
}
