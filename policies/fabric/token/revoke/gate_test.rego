package fabric.token.revoke_test

import data.lib.check
import data.lib.fixture

token := {"id": crypto.sha256("token"), "version": 8, "state": "active", "principal": "ci", "expires": fixture.at(60)}

allowed := fixture.asks(fixture.ann, {
	"request": {"token": token.id},
	"records": {"token": token},
	"writes": {"token": object.union(token, {"state": "revoked"})},
})

cases := {
	"an active token": {"unmet": []},
	"revoked before": {"unmet": ["active"], "records.token.state": "revoked"},
	"no such token": {"unmet": ["active"], "records.token": fixture.absent(token.id)},
	"another token": {"unmet": ["active"], "request.token": crypto.sha256("x")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("token.revoke", allowed, case)
}
