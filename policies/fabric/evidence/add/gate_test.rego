package fabric.evidence.add_test

import data.lib.check
import data.lib.fixture

game := fixture.digest("game")

adds(kind, piece) := fixture.asks_gate(fixture.oli, {
	"request": {"evidence": {"digest": piece.digest}, "from": 0},
	"records": {
		"admission": fixture.absent(piece.digest),
		"statement": fixture.absent(piece.statement),
		"subjects": [fixture.absent(game)],
	},
	"evidence": {kind: [object.union(object.remove(piece, {"admission"}), {"admission": fixture.absent(piece.digest)})]},
})

allowed := adds("other", fixture.scan(fixture.oli, game))

built := adds("keyless", fixture.build("build", game))

line(name, signer) := {"evidence": fixture.digest(name), "signer": signer}

listing(lines) := {"id": game, "version": 9, "statements": lines}

cases := {
	"another tool's statement": {"unmet": [], "expect": {"statement.evidence": fixture.digest("other"), "subjects": []}},
	"by a principal whom the data names": {
		"unmet": [], "from": adds("other", fixture.scan(fixture.principal("scanner", "service"), game)),
		"expect": {"subjects.0.statements": [line("other", "scans")]},
	},
	"a keyless one": {"unmet": [], "from": built, "expect": {"subjects.0.statements": [line("build", "ci")]}},
	"it pushes out only its signer's oldest": {
		"unmet": [], "from": built,
		"records.subjects.0": listing([line("a", "scans"), line("b", "ci"), line("c", "ci"), line("d", "unnamed")]),
		"expect": {"subjects.0.statements": [line("a", "scans"), line("c", "ci"), line("build", "ci")]},
	},
	"the same bundle again": {
		"unmet": [], "from": built,
		"records.statement": {"id": fixture.digest("build says"), "version": 9, "evidence": fixture.digest("build")},
		"records.subjects.0": listing([line("build", "ci"), line("b", "ci")]),
		"expect": {"subjects.0.statements": [line("b", "ci"), line("build", "ci")]},
	},
	"one of Fabric's own": {"unmet": ["signer"], "evidence": {"approval": [fixture.signed("approval", fixture.oli, {})]}},
	"not the one that is named": {
		"unmet": ["identity", "once", "record", "signer"],
		"request.evidence.digest": fixture.digest("x"),
	},
	"another's record": {"unmet": ["signer"], "records.admission.id": fixture.digest("x")},
	"a rotated key": {"unmet": ["signer"], "evidence.other.0.key.state": "rotated"},
	"one that was revoked": {"unmet": ["signer"], "evidence.other.0.admission": revoked("other")},
	"a keyless one that was revoked": {
		"unmet": ["signer"], "from": built,
		"evidence.keyless.0.admission": revoked("build"),
	},
	"a retired signer": {"unmet": ["signer"], "evidence.other.0.signer.state": "retired"},
	"another issuer": {"unmet": ["identity"], "from": built, "evidence.keyless.0.identity.issuer": "https://example.org"},
	"another name": {
		"unmet": ["identity"], "from": built,
		"evidence.keyless.0.identity.san": "https://ci.example/tools/fork/build",
	},
	"another branch": {
		"unmet": ["identity"], "from": built,
		"evidence.keyless.0.identity.extensions.sourceRepositoryRef": "refs/heads/x",
	},
	"spelt another way": {
		"unmet": ["once"],
		"records.statement": {"id": fixture.digest("other says"), "version": 9, "evidence": fixture.digest("x")},
	},
	"listed under another subject": {"unmet": ["record"], "from": built, "records.subjects.0.id": fixture.digest("x")},
}

revoked(name) := {"id": fixture.digest(name), "version": 20, "state": "revoked"}

test_gate[name] if {
	some name, case in cases
	check.passes("evidence.add", allowed, case)
}
