# METADATA
# description: Whether a verified signature counts, by its signer's standing.
package lib.evidence

import data.lib.record

# The signer and the key are in use now. New evidence and pending approvals need this.
current(e) if {
	e.key.state == "active"
	e.signer.state == "active"
}

# Evidence that was admitted outlives rotation and retirement, but not a revocation that reaches back to it.
stands(e) if {
	record.exists(e.admission)
	e.key.state in {"active", "rotated"}
}

stands(e) if {
	record.exists(e.admission)
	e.key.state == "revoked"

	# It was admitted at the index before its record's version.
	record.at_most(e.admission.version, e.key.void_from)
}
