# METADATA
# description: Other tools' statements, by the signers that the data names, and which of them a capability needs.
package lib.provenance

import data.lib.evidence

# The names under which the data knows whoever signed a piece.
signers(e) := {name |
	some name, signer in data.provenance.signers
	signed(e, signer)
}

signed(e, signer) if e.signer.id == signer.principal

signed(e, signer) if {
	e.identity.issuer == signer.issuer
	glob.match(signer.san, ["/"], e.identity.san)
	every name, value in object.get(signer, "extensions", {}) {
		e.identity.extensions[name] == value
	}
}

standing contains e if {
	some e in input.evidence.keyless
	e.admission.state == "active"
}

standing contains e if {
	some e in input.evidence.other
	evidence.stands(e)
}

# The statements of a type that a named signer has made about a digest, and that stand.
about(digest, signer, predicate_type) := {e |
	some e in standing
	e.predicate_type == predicate_type
	some subject in e.about
	subject.digest == digest
	signer in signers(e)
}

requirement := {
	"says": "where the data asks for it, a named signer has vouched for this exact contract",
	"next": "fabric evidence add FILE, with a statement about the digest in fabric get capability {capability}",
}

shown(capability) if {
	every rule in data.provenance.required {
		satisfied(capability, rule)
	}
}

satisfied(capability, rule) if {
	every pattern in rule.capabilities {
		glob.match(pattern, null, capability.id) == false
	}
}

satisfied(capability, rule) if {
	some e in about(capability.digest, rule.signer, rule.type)

	# When a grant is decided again under a new rule, one that it does not rest on may have been revoked since.
	e.digest in object.get(input.writes, ["capability", "rests"], [e.digest])
}

problem(capability) := concat("; ", {sprintf("no %s by %s stands for %s", [rule.type, rule.signer, capability.digest]) |
	some rule in data.provenance.required
	not satisfied(capability, rule)
})

# A grant rests on the latest statement that meets each rule, and on none that nobody asked for.
rests(capability) := {latest[1] |
	some rule in data.provenance.required
	some pattern in rule.capabilities
	glob.match(pattern, null, capability.id)
	latest := max({[e.admission.version, e.digest] | some e in about(capability.digest, rule.signer, rule.type)})
}
