# METADATA
# description: Either a capability still has all that it was granted on, or it is suspended.
package fabric.capability.recheck

import data.lib.casebook
import data.lib.field
import data.lib.lineage
import data.lib.record
import data.lib.regrant
import data.lib.rests
import data.lib.standing

capability := input.records.capability

requires["working"] := {"says": "the capability is in pilot or in production", "next": "fabric why {capability}"}

met contains "working" if {
	[capability.id, capability.version] == [input.request.name, input.request.version]
	lineage.working(capability)
	{input.records.field.id, input.records.casebook.id} == {lineage.track(capability)}
}

causes contains "evidence" if not rests.stand(capability)

causes contains "policy" if not regrant.holds(capability)

causes contains "field" if not field.above_floor(input.records.field)

# In a pilot, a person still approves each write.
causes contains "fault" if {
	not capability.state == "pilot"
	not casebook.faultless
}

changes := {"capability": {"epoch": standing.epoch}} if causes == set()

changes := object.union(recall, {"capability": lineage.suspension(capability, causes)}) if causes != set()

# If it was out of date, so is all that rests on it.
recall := standing.raised if standing.current(capability)

recall := {} if record.at_most(capability.epoch + 1, standing.epoch)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
