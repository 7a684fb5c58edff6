package fabric.key.revoke_test

import data.lib.check
import data.lib.fixture

key := fixture.key("oli", "oli")

allowed := fixture.asks(fixture.ann, {
	"request": {"key": key.id, "from": 40},
	"records": {"key": key},
	"writes": {"key": object.union(key, {"state": "revoked", "void_from": 40})},
})

cases := {
	"an active key": {"unmet": []},
	"a rotated key": {"unmet": [], "records.key.state": "rotated"},
	"further back": {"unmet": [], "records.key.state": "revoked", "records.key.void_from": 41},
	"as far back": {"unmet": ["key"], "records.key.state": "revoked", "records.key.void_from": 40},
	"less far back": {"unmet": ["key"], "records.key.state": "revoked", "records.key.void_from": 10},
	"before the log": {"unmet": ["key"], "request.from": -1, "writes.key.void_from": -1},
	"no such key": {"unmet": ["key"], "records.key": fixture.absent(key.id)},
	"another key": {"unmet": ["key"], "request.key": fixture.key_id("x")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("key.revoke", allowed, case)
}
