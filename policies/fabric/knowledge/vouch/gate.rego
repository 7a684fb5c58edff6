# METADATA
# description: A voucher counts for one revision and one caller, until it expires.
package fabric.knowledge.vouch

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.source
import data.lib.vouch

piece := evidence.among(input.evidence.vouch, input.request.evidence.digest)

requires["producer"] := {
	"says": "the caller is a registered producer of this source",
	"next": "list them, with the start of its address, under knowledge.producers in the policy's data",
}

met contains "producer" if vouch.produces(input.principal, source.now)

requires["exact"] := {
	"says": "the caller has just signed for the source's revision and digest, and for who is to rely on it",
	"next": "fabric knowledge vouch {source} --for NAME",
}

met contains "exact" if {
	source.is(input.request.source)
	piece.signer.id == input.principal.id
	evidence.current(piece)
	vouch.describes(piece.predicate, source.now, input.request.caller)
}

requires["relier"] := {"says": "who is to rely on it is an active principal", "next": "fabric get principal"}

met contains "relier" if [input.records.relier.id, input.records.relier.state] == [input.request.caller, "active"]

requires["lifetime"] := {
	"says": "it has not expired, and does within the policy's limit",
	"next": "give another --expires",
}

met contains "lifetime" if {
	clock.before(piece.predicate.expires)
	time.parse_rfc3339_ns(piece.predicate.expires) <= clock.now + (data.knowledge.voucher * 1000000000)
}

detail["lifetime"] := sprintf("the limit is %d hours", [floor(data.knowledge.voucher / 3600)]) if {
	data.knowledge.voucher < 172800
} else := sprintf("the limit is %d days", [floor(data.knowledge.voucher / 86400)])

changes := {"voucher": {
	"signer": input.principal.id, "evidence": piece.digest,
	"revision": piece.predicate.revision, "expires": piece.predicate.expires,
}} if {
	input.records.voucher.id == concat("/", [input.request.source, input.request.caller])
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
