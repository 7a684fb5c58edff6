package fabric.definition.add_test

import data.lib.check
import data.lib.fixture

digest := fixture.digest("thumbs")

allowed := fixture.decides(fixture.oli, {
	"request": {"file": "thumbs.yaml", "source": "text", "pin": false, "seal": {"digest": fixture.digest("definition")}},
	"records": {"definition": fixture.absent("thumbs@1")},
	"evidence": {"definition": [fixture.plane_seal("definition", {
		"source": fixture.digest("text"), "digest": digest,
		"definition": {"name": "thumbs", "version": 1},
	})]},
})

known(state, content) := {
	"id": "thumbs@1", "version": 30, "state": state, "digest": content,
	"seal": fixture.digest("earlier"), "author": "ann", "since": fixture.at(-60),
}

cases := {
	"a new one": {"unmet": [], "expect": {"definition": {
		"id": "thumbs@1", "version": 0, "state": "draft", "digest": digest,
		"seal": fixture.digest("definition"), "author": "oli", "since": fixture.at(0),
	}}},
	"a changed draft": {
		"unmet": [], "records.definition": known("draft", fixture.digest("x")),
		"expect": {"definition.digest": digest, "definition.author": "oli", "definition.state": "draft"},
	},
	"the same enabled one": {
		"unmet": [], "records.definition": known("active", digest),
		"expect": {"definition": check.gone},
	},
	"a changed enabled one": {"unmet": ["version"], "records.definition": known("active", fixture.digest("x"))},
	"a changed disabled one": {"unmet": ["version"], "records.definition": known("disabled", fixture.digest("x"))},
	"another file": {"unmet": ["read"], "request.source": "other"},
	"another version": {"unmet": ["read"], "records.definition.id": "thumbs@2"},
	"not the plane's seal": {"unmet": ["read", "record"], "evidence.definition.0.signer.type": "person"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("definition.add", allowed, case)
}
