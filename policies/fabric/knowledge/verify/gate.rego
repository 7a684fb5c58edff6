# METADATA
# description: Search asks this gate of each source that has a voucher for its caller. It writes nothing.
package fabric.knowledge.verify

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.source
import data.lib.vouch

piece := evidence.among(input.evidence.vouch, input.records.voucher.evidence)

requires["source_authority_unverified"] := {
	"says": "a registered producer has vouched, unexpired, for this revision of the source and for the caller",
	"next": "have its producer run: fabric knowledge vouch {source} --for NAME",
}

met contains "source_authority_unverified" if {
	source.is(input.request.source)
	input.records.voucher.id == concat("/", [input.request.source, input.principal.id])
	vouch.holds(piece, source.now, input.principal.id)
}

detail["source_authority_unverified"] := "the source is not there, or is removed" if {
	not source.is(input.request.source)
} else := "nobody has vouched for it to the caller" if {
	not record.exists(input.records.voucher)
} else := "the voucher's statement is gone" if {
	not piece
} else := "the voucher is for another revision" if {
	not vouch.describes(piece.predicate, source.now, input.principal.id)
} else := "the voucher has expired" if {
	clock.reached(piece.predicate.expires)
} else := "the voucher was revoked" if {
	not evidence.stands(piece)
} else := "its signer is no longer a producer of it" if {
	not vouch.produces(piece.signer, source.now)
}
