package fabric.token.create_test

import data.lib.check
import data.lib.fixture

id := crypto.sha256("token")

service := object.union(fixture.principal("ci", "service"), {
	"keys": [],
	"person": "ann", "sponsor": "ann", "inviter": "ann",
})

allowed := fixture.asks(fixture.ann, {
	"request": {"service": "ci", "hash": fixture.digest("token"), "lifetime": fixture.day},
	"records": {"token": fixture.absent(id), "principal": fixture.absent("ci")},
	"writes": {
		"token": {"id": id, "version": 0, "state": "active", "principal": "ci", "expires": fixture.at(fixture.day)},
		"principal": object.union(service, {"version": 0}),
	},
})

second := object.union(json.remove(allowed, ["writes/principal"]), {"records": {"principal": service}})

cases := {
	"a new service": {"unmet": []},
	"a second token": {"unmet": [], "from": second},
	"a person": {"unmet": ["service"], "from": second, "records.principal.type": "person"},
	"a retired service": {"unmet": ["service"], "from": second, "records.principal.state": "retired"},
	"another service": {"unmet": ["service"], "from": second, "records.principal.id": "cd"},
	"a new service as an admin": {"unmet": ["service"], "writes.principal.roles": ["admin"]},
	"too long": {
		"unmet": ["lifetime"],
		"request.lifetime": fixture.shipped.limits.token + 1,
		"writes.token.expires": fixture.at(fixture.shipped.limits.token + 1),
	},
	"another hash": {"unmet": ["record"], "request.hash": fixture.digest("x")},
	"a hash that was used": {"unmet": ["record"], "both.token.version": 8},
}

test_gate[name] if {
	some name, case in cases
	check.passes("token.create", allowed, case)
}
