// Package audit admits and revokes evidence, and searches, exports and proves the log.
package audit

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{addEvidence, revokeEvidence, prove, transition.Action[api.ExportAudit, struct{}]{}}

type evidenceFacts struct {
	Admission transition.Row[record.Evidence] `json:"admission"`
}

// addEvidence proposes nothing: the engine admits what any allowed decision cites.
var addEvidence = transition.Action[api.AddEvidence, evidenceFacts]{
	Cites: []record.Predicate{nil},
	Gather: func(d *transition.Draft, r api.AddEvidence, f *evidenceFacts) error {
		f.Admission.Load(d, string(r.Evidence.Digest))
		d.Cite(r.Evidence.Digest)
		return nil
	},
}

var revokeEvidence = transition.Action[api.RevokeEvidence, evidenceFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.RevokeEvidence, f *evidenceFacts) error {
		f.Admission.Load(d, string(r.Evidence))
		return nil
	},
}
