# METADATA
# description: One admin, or the holder, can revoke at once. It can later reach further back, but never less far.
package fabric.key.revoke

import data.lib.record

key := input.records.key

requires["key"] := {"says": "the key exists, and this voids more than is void already", "next": "fabric get key"}

met contains "key" if {
	key.id == input.request.key
	record.at_most(0, input.request.from)
	widens
	record.sets(key, input.writes.key, {"state": "revoked", "void_from": input.request.from})
}

widens if key.state in {"active", "rotated"}

widens if {
	key.state == "revoked"
	record.at_most(input.request.from + 1, key.void_from)
}

detail["key"] := "there is no such key" if key.version == 0

detail["key"] := sprintf("its evidence is void from index %d on", [key.void_from]) if key.state == "revoked"
