package fabric.capability.review_test

import data.lib.check
import data.lib.fixture

reviews(who) := fixture.asks_gate(who, {
	"request": {"name": "image.resize", "evidence": {"digest": fixture.digest("review")}},
	"records": {
		"capability": object.union(fixture.resize, {"author": "bob"}), "author": fixture.bob,
		"field": fixture.field, "casebook": fixture.casebook(2),
	},
	"evidence": {
		"judgment": [fixture.case_judgment(1), fixture.case_judgment(2)],
		"review": [fixture.signed("review", who, fixture.reviewing(2))],
	},
})

allowed := reviews(fixture.rae)

says(path, value) := {"unmet": ["signed"], concat(".", ["evidence.review.0", path]): value}

cases := {
	"it is noted, and grants nothing": {"unmet": [], "expect": {
		"casebook": object.union(fixture.casebook(2), {"review": fixture.digest("review")}),
		"capability": check.gone,
	}},
	"no cases": {"unmet": ["cases"], "records.casebook": fixture.absent(fixture.resize.digest)},
	"no such capability": {
		"unmet": ["cases"], "records.capability": fixture.absent("image.resize"),
		"records.casebook": fixture.absent(""), "records.author": fixture.absent(""),
	},
	"another capability": {"unmet": ["cases"], "request.name": "file.copy"},
	"another contract's cases": {"unmet": ["cases"], "records.casebook.id": fixture.digest("x")},
	"of fewer cases": says("predicate.cases.1", check.gone),
	"of another contract": says("predicate.of.digest", fixture.digest("x")),
	"signed by another": says("signer", fixture.ann),
	"with a rotated key": says("key.state", "rotated"),
	"by its author": {"unmet": ["independent"], "solo": [], "from": reviews(fixture.bob)},
	"by its author's sponsor": {"unmet": ["independent"], "solo": [], "records.author.person": "rae"},
	"by one who judged a case": {"unmet": ["independent"], "solo": [], "evidence.judgment.1.signer": fixture.rae},
	"another's record as the author's": {"unmet": ["independent"], "records.author": fixture.ann},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("capability.review", allowed, case)
}
