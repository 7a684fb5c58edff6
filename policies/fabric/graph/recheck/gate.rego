# METADATA
# description: Either a graph still has all that it was published on, or it is suspended.
package fabric.graph.recheck

import data.lib.lineage
import data.lib.pins
import data.lib.record
import data.lib.regrant
import data.lib.rests
import data.lib.standing

this := input.records.graph

requires["order"] := {
	"says": "the graph is published or suspended, and its capabilities were checked first",
	"next": "fabric why {graph}",
}

met contains "order" if {
	[this.id, this.version] == [input.request.graph, input.request.version]
	this.state in {"published", "suspended"}
	pins.loaded(this)
	every capability in input.records.capabilities {
		settled(capability)
	}
}

settled(capability) if capability.state in {"candidate", "qualified", "suspended"}

settled(capability) if standing.current(capability)

causes contains "evidence" if not rests.stand(this)

causes contains "policy" if not regrant.holds(this)

causes contains cause(pin) if {
	some pin in this.capabilities
	not pins.fits(pin, {"pilot", "production"})
}

cause(pin) := "revised" if {
	some capability in input.records.capabilities
	capability.id == pin.name
	capability.state in {"candidate", "qualified"}
	pin.digest in lineage.digests(capability.former)
} else := "capability"

changes := {"graph": standing.checked(this, "published", causes)} if is_array(this.capabilities)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
