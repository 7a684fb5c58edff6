# METADATA
# description: Admitting a statement grants nothing. Fabric's own types come only with the actions that use them.
package fabric.evidence.add

import data.lib.evidence

requires["signer"] := {
	"says": "it is a statement of another tool's type, signed with a current key of an active principal",
	"next": "sign it with a current key; receipts and approvals are admitted with their own actions, not here",
}

met contains "signer" if {
	some e in input.evidence.other
	e.digest == input.request.evidence.digest
	e.digest == input.records.admission.id
	evidence.current(e)
}
