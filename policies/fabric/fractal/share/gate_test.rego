package fabric.fractal.share_test

import data.lib.check
import data.lib.fixture

asked := fixture.asks_gate(fixture.coder, {"request": {"memory": "m0"}, "records": {"memory": fixture.remembered[0]}})

subjects := {"memory": "m0", "about": "repository/shop", "text": fixture.digest("text")}

allowed := fixture.approved(asked, fixture.rae, subjects)

refused := {"unmet": ["memory"], "from": asked}

by_sponsor := fixture.approved(asked, fixture.ann, subjects)

cases := fixture.once({
	"a reviewer approves": {"unmet": [], "expect": {"memory": object.union(fixture.remembered[0], {"private": false})}},
	"nobody has": {"unmet": ["approval"], "from": asked},
	"its sponsor has": {"unmet": ["approval"], "from": by_sponsor},
	"its sponsor has, who is alone": {"unmet": [], "profile": "solo", "from": by_sponsor},
	"an operator has": {"unmet": ["approval"], "from": fixture.approved(asked, fixture.oli, subjects)},
	"another text was approved": {"unmet": ["approval"], "records.memory.content": fixture.digest("other")},
	"replaced since": {"unmet": ["memory"], "records.memory.state": "superseded"},
	"another's": object.union(refused, {"records.memory.principal": "other"}),
	"shared before": object.union(refused, {"records.memory.private": false}),
	"what was taught": object.union(refused, {"records.memory.fractal": check.gone}),
	"another memory": object.union(refused, {"request.memory": "m1"}),
	"never written": object.union(refused, {"records.memory": fixture.absent("m0")}),
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("fractal.share", allowed, case)
}
