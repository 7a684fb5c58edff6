# METADATA
# description: |
#   Admitting a statement grants nothing. Fabric's own types come only with the actions that use them.
#   One by a signer whom the data names is also listed under its subjects, where other gates find it.
package fabric.evidence.add

import data.lib.evidence
import data.lib.provenance
import data.lib.record

digest := input.request.evidence.digest

keyed := evidence.among(input.evidence.other, digest)

keyless := evidence.among(input.evidence.keyless, digest)

piece := evidence.among(input.evidence[kind], digest) if some kind in {"other", "keyless"}

requires["signer"] := {
	"says": "it is an unrevoked statement of another tool's type, keyless or by a current key of an active principal",
	"next": "sign it with a current key; receipts and approvals are admitted with their own actions, not here",
}

met contains "signer" if {
	input.records.admission.id == digest
	sound
}

sound if evidence.current(keyed)

sound if evidence.unrevoked(keyless.admission)

detail["signer"] := sprintf("it was %s", [input.records.admission.state]) if {
	input.records.admission.state in {"revoked", "erased"}
}

# One line is enough for one of Fabric's own.
met contains id if {
	record.lacks(input.evidence, {"other", "keyless"})
	some id in (object.keys(requires) - {"signer"})
}

# Anyone can get a certificate, so a valid one alone says nothing.
requires["identity"] := {
	"says": "a keyless signer is one that the policy names",
	"next": "add it under provenance.signers in the policy's data",
}

met contains "identity" if is_object(keyed)

met contains "identity" if count(provenance.signers(keyless)) > 0

detail["identity"] := sprintf("it is %.300s, by the word of %.300s", [keyless.identity.san, keyless.identity.issuer])

# Or else a revoked statement could come back, and copies of one could crowd the others out.
requires["once"] := {
	"says": "the statement has not been admitted in another bundle",
	"next": "use that one; if it was revoked, sign a new statement",
}

met contains "once" if record.absent(input.records.statement, piece.statement)

met contains "once" if [input.records.statement.id, input.records.statement.evidence] == [piece.statement, digest]

detail["once"] := sprintf("it is %s", [input.records.statement.evidence])

# An entry has room for a few subjects, so a statement about many is added again for each batch.
digests := sort({about.digest | some about in piece.about; regex.match(`^sha256:[0-9a-f]{64}$`, about.digest)})

next := input.request.from + count(input.records.subjects)

output := {"next": next} if {
	count(provenance.signers(piece)) > 0
	next < count(digests)
}

changes := {"statement": {"evidence": digest}, "subjects": [{"statements": listed(subject)} |
	count(provenance.signers(piece)) > 0
	some subject in input.records.subjects
]}

# Each signer has places of its own, so none can push out another's statements.
listed(subject) := [line |
	some i, line in lines
	line.signer in object.keys(data.provenance.signers)
	newer := [other | some j, other in lines; j > i; other.signer == line.signer]
	count(newer) < data.provenance.kept
] if {
	lines := array.concat(
		record.without(record.or_else(subject, {"statements": []}).statements, "evidence", digest),
		[{"evidence": digest, "signer": name} | some name in sort(provenance.signers(piece))],
	)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	[subject.id | some subject in input.records.subjects] == array.slice(digests, input.request.from, next)
	record.follows(changes)
}
