package fabric.knowledge.tend_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"job": "refresh"},
	"records": {"chore": fixture.absent("refresh")},
})

asked := {"principal": "oli", "since": fixture.at(0)}

cases := {
	"a first refresh": {"unmet": [], "expect": {"chore": object.union(fixture.absent("refresh"), asked)}},
	"a rebuild, again": {
		"unmet": [], "request.job": "rebuild",
		"records.chore": {"id": "rebuild", "version": 9, "principal": "ann", "since": fixture.at(-60)},
		"expect": {"chore.principal": "oli", "chore.since": asked.since},
	},
	"an audit": {"unmet": [], "request.job": "audit", "records.chore.id": "audit"},
	"no such job": {"unmet": ["record"], "request.job": "purge", "records.chore.id": "purge"},
	"the record of another job": {"unmet": ["record"], "records.chore.id": "audit"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.tend", allowed, case)
}
