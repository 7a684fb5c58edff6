# METADATA
# description: A capability answers to its own digest, and to those of the contracts that it inherited from.
package lib.lineage

digests(capability) := array.concat(capability.inherits, [capability.digest])

# The id of its field record and its casebook.
track(capability) := digests(capability)[0]

answers(capability, pin) if {
	capability.id == pin.name
	pin.digest in digests(capability)
}

working(capability) if capability.state in {"pilot", "production"}

# What it would go back to.
former(capability) := {"state": capability.state, "digest": capability.digest, "inherits": capability.inherits}

suspension(capability, causes) := {
	"state": "suspended",
	"causes": sort(causes),
	"since": input.now,
	"former": former(capability),
}
