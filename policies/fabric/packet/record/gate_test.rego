package fabric.packet.record_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {"packet": "req-0", "profile": "tracked", "checkout": fixture.edited},
	"records": {"packet": fixture.tested},
})

new := {"request.packet": "", "request.id": "req-0", "records.packet": fixture.absent("req-0")}

cases := fixture.once({
	"a new one": object.union(new, {"unmet": [], "request.profile": "governed", "expect": {"packet": object.union(
		fixture.packet("governed", fixture.edited, []),
		{"version": 0},
	)}}),
	"moved, with its results": {"unmet": [], "expect": {"packet": fixture.packet("tracked", fixture.edited, ["tests"])}},
	"a profile that the policy lacks": object.union(new, {"unmet": ["profile"], "request.profile": "easy"}),
	"a new one, under another id": object.union(new, {"unmet": ["packet"], "request.id": "req-1"}),
	"to an easier profile": {"unmet": ["packet"], "records.packet.profile": "governed"},
	"to another repository": {"unmet": ["packet"], "request.checkout.repository": "site"},
	"another's": {"unmet": ["packet"], "records.packet.principal": "other"},
	"another packet": {"unmet": ["packet"], "request.packet": "req-9"},
	"never opened": {"unmet": ["packet"], "records.packet": fixture.absent("req-0")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("packet.record", allowed, case)
}

test_a_profile_needs_a_check if {
	empty := json.patch(fixture.shipped, [{"op": "add", "path": "coding/packets/profiles/tracked/checks", "value": []}])
	check.passes("packet.record", allowed, {"unmet": ["profile"], "profile": "team"}) with fixture.shipped as empty
}
