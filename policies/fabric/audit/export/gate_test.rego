package fabric.audit.export_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks(fixture.principal("aud", "auditor"), {})

cases := {
	"an auditor": {"unmet": []},
	"a service": {"unmet": ["person"], "principal": fixture.principal("ci", "service")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("audit.export", allowed, case)
}
