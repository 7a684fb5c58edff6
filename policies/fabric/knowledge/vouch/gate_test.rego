package fabric.knowledge.vouch_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.curator, {
	"request": {"source": fixture.page.id, "caller": "oli", "evidence": {"digest": fixture.digest("vouch")}},
	"records": {"source": fixture.page, "voucher": fixture.absent(id), "relier": fixture.oli},
	"evidence": {"vouch": [fixture.signed("vouch", fixture.curator, fixture.page_vouch)]},
})

id := concat("/", [fixture.page.id, "oli"])

voucher := {
	"id": id, "version": 0, "signer": "curator", "evidence": fixture.digest("vouch"),
	"revision": 3, "expires": fixture.page_vouch.expires,
}

by(who) := {
	"unmet": ["producer"], "principal": who,
	"evidence.vouch.0": fixture.signed("vouch", who, fixture.page_vouch),
}

cases := {
	"its producer": {"unmet": [], "expect": {"voucher": voucher}},
	"in place of an older one, while the source fails": {
		"unmet": [], "records.source": fixture.degraded_page,
		"records.voucher": object.union(voucher, {"version": 7, "revision": 2, "evidence": fixture.digest("older")}),
		"expect": {"voucher": object.union(voucher, {"version": 7})},
	},
	"an admin, who is no producer": by(fixture.ann),
	"a producer of other addresses": by(fixture.rae),
	"a retired producer": {"unmet": ["producer"], "principal.state": "retired"},
	"another's signature": {"unmet": ["exact"], "evidence.vouch.0.signer": fixture.rae},
	"another source": {"unmet": ["exact"], "evidence.vouch.0.predicate.source": "https://wiki.example/art/other"},
	"another revision": {"unmet": ["exact"], "evidence.vouch.0.predicate.revision": 2},
	"another digest": {"unmet": ["exact"], "evidence.vouch.0.predicate.digest": fixture.digest("other")},
	"another caller": {"unmet": ["exact"], "evidence.vouch.0.predicate.caller": "ann"},
	"a caller who has retired": {"unmet": ["relier"], "records.relier.state": "retired"},
	"the record of another caller": {"unmet": ["relier"], "records.relier": fixture.ann},
	"the record of another source": {"unmet": ["exact"], "records.source.id": "s0"},
	"a key that was rotated": {"unmet": ["exact"], "evidence.vouch.0.key.state": "rotated"},
	"a statement that was revoked": {
		"unmet": ["exact"], "evidence.vouch.0.admission": fixture.admission(voucher.evidence, "vouch", fixture.curator),
		"evidence.vouch.0.admission.state": "revoked",
	},
	"a removed source": {"unmet": ["exact"], "records.source.state": "removed"},
	"a source never read": {"unmet": ["exact"], "records.source.state": "unavailable"},
	"for a second": {"unmet": [], "evidence.vouch.0.predicate.expires": fixture.at(1)},
	"expired": {"unmet": ["lifetime"], "evidence.vouch.0.predicate.expires": fixture.at(0)},
	"the longest": {"unmet": [], "evidence.vouch.0.predicate.expires": fixture.at(90 * fixture.day)},
	"too long": {"unmet": ["lifetime"], "evidence.vouch.0.predicate.expires": fixture.at((90 * fixture.day) + 1)},
	"no statement": {"unmet": ["exact", "lifetime", "record"], "evidence": {}},
	"under another id": {"unmet": ["record"], "records.voucher.id": concat("/", [fixture.page.id, "ann"])},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.vouch", allowed, case)
}
