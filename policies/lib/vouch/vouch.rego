# METADATA
# description: Whether a source is authoritative. A statement for another workspace does not verify.
package lib.vouch

import data.lib.clock
import data.lib.evidence

# A principal is a registered producer of a source.
produces(signer, source) if {
	signer.state == "active"
	strings.any_prefix_match(source.address, data.knowledge.producers[signer.id])
}

# A statement is about a source as it is now, and is for this caller.
describes(said, source, caller) if {
	source.state in {"active", "degraded"}
	[said.source, said.revision, said.digest, said.caller] == [source.address, source.revision, source.digest, caller]
}

# By this evidence, the source is authoritative for the caller.
holds(e, source, caller) if {
	evidence.stands(e)
	produces(e.signer, source)
	describes(e.predicate, source, caller)
	clock.before(e.predicate.expires)
}
