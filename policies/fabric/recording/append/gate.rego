# METADATA
# description: |
#   Observations come in order, from the workstation, and only of what the person consented to.
#   What a segment holds is the plane's word, since the gate never sees it.
package fabric.recording.append

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.recording

this := recording.this

span := input.request.span

requires["recording"] := {
	"says": "the recording is this workstation's, and was going on when these were observed",
	"next": "fabric-agent record status",
}

met contains "recording" if {
	recording.named
	recording.open
	clock.after(this.ends, span.latest, 0 - data.recording.late)
}

detail["recording"] := sprintf("it ends at %s, and the last of these is of %s", [this.ends, span.latest]) if {
	recording.named
	recording.open
} else := recording.problem

# One line is enough for an id that names nothing.
met contains id if {
	recording.unknown
	some id in (object.keys(requires) - {"recording"})
}

requires["sequence"] := {"says": "the observations follow the last one, with no gap", "next": "send from the next one"}

met contains "sequence" if {
	span.first == this.count + 1
	record.at_most(span.first, span.last)
}

detail["sequence"] := sprintf("the last is %d", [this.count])

requires["consented"] := {
	"says": "they are of the applications that the person picked, and of pictures only under that consent",
	"next": "start another recording, with --app or --pictures",
}

met contains "consented" if {
	is_array(span.applications)
	is_string(span.sources[0])
	every application in span.applications {
		application in this.applications
	}
	every source in span.sources {
		permitted(source)
	}
}

permitted(source) if record.differ(source, "pictures")

permitted("pictures") if this.pictures == true

requires["consent"] := {"says": "the consent stands, and its person is active", "next": "fabric-agent record stop"}

met contains "consent" if {
	e := evidence.among(input.evidence.consent, this.consent)
	evidence.stands(e)
	e.signer.state == "active"
}

requires["room"] := {"says": "the recording has room", "next": "fabric-agent record stop"}

met contains "room" if record.at_most(count(segments), data.recording.segments)

segments := array.concat(this.segments, [input.request.content.digest])

# A build counts for what is observed after its attestation, and never for an earlier segment. So no grade rises.
known := object.get(this, "builds", {})

attested[adapter.id] := {
	"application": adapter.application, "attestation": e.digest,
	"from": span.first, "since": e.admission.admitted,
} if {
	some adapter in input.records.adapters
	adapter.id in span.builds
	e := evidence.among(input.evidence.adapter, adapter.attestation)
	evidence.stands(e)
}

added := object.remove(attested, known)

builds["builds"] := object.union(known, added) if {
	added != {}
	record.at_most(count(known) + count(added), data.recording.builds)
}

changes := {"recording": object.union(builds, {
	"count": span.last, "segments": segments,
	"revision": this.revision + 1,
})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
