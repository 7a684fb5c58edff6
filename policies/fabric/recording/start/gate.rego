# METADATA
# description: |
#   Only a workstation can ask to be recorded, and only with the consent that a person gave there.
#   A ticket has one recording. Asking again on the same terms changes nothing, and lets a recorder go on
#   after a crash.
package fabric.recording.start

import data.lib.clock
import data.lib.consent
import data.lib.evidence
import data.lib.record

this := input.records.recording

reservation := input.records.reservation

requires["consent"] := {
	"says": "a person has just accepted each disclosure, on this workstation",
	"next": "fabric-agent record start --ticket TICKET --app NAME",
}

met contains "consent" if {
	consent.given(data.recording.consent.recording)
	consent.terms.sandbox == ""
	unspent
}

# A seal can be encoded anew, under another digest. So it is by its time that a consent ends with its recording.
unspent if record.lacks(reservation, {"freed"})

unspent if clock.after(consent.terms.at, reservation.freed, 0)

detail["consent"] := problem if {
	problem := consent.problem(data.recording.consent.recording)
} else := "it is for a rehearsal" if {
	consent.terms.sandbox != ""
} else := "it was given before the ticket's last recording was discarded or deleted" if {
	not unspent
}

# One line is enough for a request that brings no consent.
met contains id if {
	not consent.signed
	some id in (object.keys(requires) - {"consent"})
}

requires["applications"] := {"says": "the person has picked from 1 to 16 applications", "next": "add --app NAME"}

met contains "applications" if {
	is_string(consent.terms.applications[0])
	record.at_most(count(consent.terms.applications), 16)
	every name in consent.terms.applications {
		regex.match(`^[a-z][a-z0-9_.-]{0,62}$`, name)
	}
}

requires["unstopped"] := {"says": "neither the workspace nor the workstation is stopped", "next": "fabric status"}

met contains "unstopped" if consent.unstopped

requires["ticket"] := {
	"says": "it is for a ticket, which Jira has if the policy names a Jira",
	"next": "check the ticket, and that the plane's Jira account may see it",
}

lookup := evidence.sealed(input.evidence.lookup, input.request.seal.digest)

met contains "ticket" if {
	[lookup.asked, lookup.jira] == [consent.terms.ticket, data.sources.jira]
	record.differ(lookup.identity, "")
	reservation.id == lookup.identity
}

requires["free"] := {
	"says": "the ticket has no other recording",
	"next": "use another ticket, or free this one: fabric recording delete RECORDING",
}

met contains "free" if free

met contains "free" if again

detail["free"] := sprintf("it has %s, which is %s", [this.id, this.state])

free if record.absent(reservation, reservation.id)

free if reservation.recording == ""

default pictures := false

pictures if consent.accepted("pictures")

terms := {
	"state": "running", "requester": consent.signed.signer.id, "agent": input.principal.id,
	"applications": sort({name | some name in consent.terms.applications}), "pictures": pictures,
}

again if {
	this.id == reservation.recording
	object.filter(this, terms) == terms
	clock.before(this.ends)
}

changes := {} if record.differ(reservation.recording, "")

changes := {
	"reservation": {"recording": input.request.id},
	"recording": object.union(terms, {
		"ticket": consent.terms.ticket, "reservation": reservation.id, "consent": consent.signed.digest,
		"started": input.now, "ends": input.writes.recording.ends, "drained": false,
		"count": 0, "segments": [], "revision": 0,
	}),
} if {
	free
	record.absent(this, input.request.id)
	clock.ahead(input.writes.recording.ends, data.recording.lifetime)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
