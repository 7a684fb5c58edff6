# METADATA
# description: |
#   Delays. Until each of them ends an operation does not start, and until a queue's time after that
#   it does not expire. A file that is added to this package may name more:
#
#     ends["NAME"] := TIME if CONDITION
#
#   Both operation.start and operation.expire ask, so of the records it can read only the
#   operation, the workspace and the roster. Let the condition go on holding after that time.
package lib.delay

import data.lib.clock

ends[name] := freeze.until if {
	input.records.operation.effect != "read"
	some name, freeze in data.freezes
	clock.reached(freeze.from)
}

pending[name] := moment if {
	some name, moment in ends
	clock.before(moment)
}

# When the last of them ends.
until := max({[time.parse_rfc3339_ns(moment), moment] | some moment in pending})[1]

recent if {
	some moment in ends
	clock.within(moment, data.limits.operation.queue)
}
