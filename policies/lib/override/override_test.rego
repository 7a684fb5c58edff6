package lib.override_test

import data.lib.approval
import data.lib.check
import data.lib.fixture

# Ann has approved her own operation, which needs two people.
alone := fixture.approved(fixture.asks(fixture.ann, {}), fixture.overriding(fixture.ann, ["req-1"]), {})

test_only_an_approval_under_an_override_suffices[name] if {
	some name, changes in spoilt
	patched := json.patch(alone, check.patch(changes))
	given := [true | approval.given(2, ["admin"], {})] with input as patched
		with data.override as fixture.options.override
		with data.profile.name as "team"
		with data.profiles as fixture.shipped.profiles
		with data.limits as fixture.shipped.limits
	count(given) == {true: 1, false: 0}[count(changes) == 0]
}

spoilt := {
	"as it is": {},
	"an action that is not listed": {"records.hold.action": "policy.activate"},
	"a request that is not on the record": {"evidence.approval.0.signer.override.approved": ["req-0"]},
	"once it has expired": {"evidence.approval.0.signer.override.expires": fixture.at(0)},
	"once it is reviewed": {"evidence.approval.0.signer.override.reviewer": "bob"},
	"no longer an admin": {"evidence.approval.0.signer.roles": ["reviewer"]},
	"a rotated key": {"evidence.approval.0.key.state": "rotated"},
	"for other arguments": {"request.digest": fixture.digest("x")},
}
