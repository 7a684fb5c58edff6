# METADATA
# description: What stands between a packet and complete evidence.
package lib.results

import data.lib.clock
import data.lib.evidence
import data.lib.packet

result(name) := evidence.among(input.evidence.check, packet.this.checks[name])

passed(name) if {
	e := result(name)
	evidence.stands(e)
	current(e)
	[e.predicate.packet, e.predicate.check, e.predicate.passed] == [packet.this.id, name, true]
}

current(e) if {
	e.predicate.checkout == packet.this.checkout
	clock.within(e.admission.admitted, data.coding.packets.fresh)
}

cause(name) := "missing" if {
	not result(name)
} else := "revoked" if {
	not evidence.stands(result(name))
} else := "stale" if {
	not current(result(name))
} else := "failed"

default blockers := [{"check": "profile", "cause": "missing"}]

blockers := [{"check": name, "cause": cause(name)} | some name in checks; not passed(name)] if {
	checks := packet.profile.checks
	checks[0]
}
