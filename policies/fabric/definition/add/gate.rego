# METADATA
# description: Any definition may be a draft, which the planner does not see.
package fabric.definition.add

import data.lib.evidence
import data.lib.record

this := input.records.definition

defined := evidence.sealed(input.evidence.definition, input.request.seal.digest)

requires["read"] := {"says": "the plane read this very file", "next": "fabric definition add FILE"}

met contains "read" if {
	defined.source == concat(":", ["sha256", crypto.sha256(input.request.source)])
	this.id == sprintf("%s@%d", [defined.definition.name, defined.definition.version])
}

requires["version"] := {
	"says": "a version does not change once it has been enabled",
	"next": "raise the version in the file",
}

met contains "version" if record.absent(this, this.id)

met contains "version" if this.state == "draft"

met contains "version" if this.digest == defined.digest

changes := {} if {
	this.digest == defined.digest
} else := {"definition": {
	"state": "draft", "digest": defined.digest, "seal": input.request.seal.digest,
	"author": input.principal.id, "since": input.now,
}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
