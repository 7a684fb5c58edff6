package fabric.invitation.withdraw_test

import data.lib.check
import data.lib.fixture

invitation := fixture.invitation("cat", "operator")

allowed := fixture.asks(fixture.ann, {
	"request": {"invitation": invitation.id},
	"records": {"invitation": invitation},
	"writes": {"invitation": object.union(invitation, {"state": "withdrawn"})},
})

cases := {
	"an open invitation": {"unmet": []},
	"a used one": {"unmet": ["open"], "records.invitation.state": "used"},
	"no such invitation": {"unmet": ["open"], "records.invitation": fixture.absent(invitation.id)},
	"another invitation": {"unmet": ["open"], "request.invitation": fixture.key_id("x")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("invitation.withdraw", allowed, case)
}
