package fabric.knowledge.verify_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks(fixture.oli, {
	"request": {"source": fixture.page.id},
	"records": {"source": fixture.page, "voucher": voucher},
	"evidence": {"vouch": [fixture.admitted("vouch", fixture.curator, fixture.page_vouch)]},
})

voucher := {
	"id": concat("/", [fixture.page.id, "oli"]), "version": 20, "signer": "curator",
	"evidence": fixture.digest("vouch"), "revision": 3, "expires": fixture.page_vouch.expires,
}

unverified := ["source_authority_unverified"]

cases := {
	"vouched for": {"unmet": []},
	"while it fails": {"unmet": [], "records.source": fixture.degraded_page},
	"nobody has vouched": {"unmet": unverified, "records.voucher": fixture.absent(voucher.id), "evidence": {}},
	"the statement is gone": {"unmet": unverified, "evidence": {}},
	"a statement that was replaced": {"unmet": unverified, "records.voucher.evidence": fixture.digest("newer")},
	"the voucher of another caller": {"unmet": unverified, "records.voucher.id": concat("/", [fixture.page.id, "ann"])},
	"no producer": {"unmet": unverified, "evidence.vouch.0.signer": fixture.ann},
	"a producer of other addresses": {"unmet": unverified, "evidence.vouch.0.signer": fixture.rae},
	"a retired producer": {"unmet": unverified, "evidence.vouch.0.signer.state": "retired"},
	"another source": {"unmet": unverified, "evidence.vouch.0.predicate.source": "https://wiki.example/art/other"},
	"the record of another source": {"unmet": unverified, "records.source.id": "s0"},
	"the same text at a later revision": {"unmet": unverified, "records.source.revision": 5},
	"another digest": {"unmet": unverified, "records.source.digest": fixture.digest("other")},
	"another caller": {"unmet": unverified, "evidence.vouch.0.predicate.caller": "ann"},
	"its last second": {"unmet": [], "now": fixture.at(fixture.day - 1)},
	"expired": {"unmet": unverified, "now": fixture.at(fixture.day)},
	"revoked": {"unmet": unverified, "evidence.vouch.0.admission.state": "revoked"},
	"its key was rotated": {"unmet": [], "evidence.vouch.0.key.state": "rotated"},
	"its key is void from later": {
		"unmet": [],
		"evidence.vouch.0.key.state": "revoked", "evidence.vouch.0.key.void_from": 20,
	},
	"its key is void from then": {
		"unmet": unverified,
		"evidence.vouch.0.key.state": "revoked", "evidence.vouch.0.key.void_from": 19,
	},
	"a removed source": {"unmet": unverified, "records.source.state": "removed"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.verify", allowed, case)
}

reasons := {
	"a removed source": "the source is not there, or is removed",
	"nobody has vouched": "nobody has vouched for it to the caller",
	"the statement is gone": "the voucher's statement is gone",
	"another digest": "the voucher is for another revision",
	"expired": "the voucher has expired",
	"revoked": "the voucher was revoked",
	"a retired producer": "its signer is no longer a producer of it",
}

test_detail[name] if {
	some name, reason in reasons
	asked := json.patch(allowed, check.patch(cases[name]))
	check.ask("knowledge.verify", "detail", asked, "team").source_authority_unverified == reason
}
