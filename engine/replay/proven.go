package replay

import (
	"cmp"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/passkey"
	"github.com/fabric-intelligence/fabric/engine"
)

// ProofLimits are what a proof that passes does not show.
var ProofLimits = []string{
	"Only a full export shows that the values which each step read were current: that no role, key or grant had been taken away in between.",
	"Only a full export shows that each approval was used once.",
	"Only a full export shows the whole line of policy. The activation of each bundle that decided the work is here, but not that of a bundle which decided only an activation or a key's registration.",
	"Nothing here shows what happened after the checkpoint, such as a revocation. Only witnesses can show that the plane has signed no second history.",
	"Requests are not signed, and times are the plane's word. A receipt is its agent's word, and an approval its signer's.",
}

// A ProofReport says what a proof shows. Its entries are the steps.
type ProofReport struct {
	Report
	// Proven is nil unless the proof is OK, so that nothing unverified can be shown as if it were.
	Proven *Proven `json:"proven,omitzero"`
}

// Proven is an operation, or a whole run, as a sound proof tells it.
type Proven struct {
	// ProvenWork is the operation. The proof of a run has Run and Work instead, in the order in which that ended.
	*ProvenWork
	Run  *record.Run   `json:"run,omitzero"`
	Work []*ProvenWork `json:"work,omitzero"`
	// Approvals are those of each part but the keys.
	Approvals  []ProvenApproval `json:"approvals"`
	Graph      string           `json:"graph,omitzero"`
	Commission string           `json:"commission,omitzero"`
	// Plans are those that the work came of, in order, each with the digest of its Context Envelope.
	Plans []record.Plan `json:"plans,omitempty"`
	// Profiles has each under which any step was decided.
	Profiles []string     `json:"profiles"`
	Steps    []ProvenStep `json:"steps"`

	AskedBy string   `json:"asked_by"`
	AskedAt api.Time `json:"asked_at"`
	// Size and Root are the checkpoint's.
	Size   int64     `json:"size"`
	Root   tlog.Hash `json:"root"`
	Limits []string  `json:"limits"`
}

// A ProvenApproval is a sign-off that was given on a request in the chain.
type ProvenApproval struct {
	Index    int64    `json:"index"`
	Time     api.Time `json:"time"`
	By       string   `json:"by"`
	Part     Part     `json:"part"`
	Action   string   `json:"action"`
	Resource string   `json:"resource"`
	// Override means that it was given under break-glass.
	Override bool `json:"override"`
	// Passkey means that it was signed in the console, and so over what the plane's page chose.
	Passkey bool `json:"passkey"`
}

// A ProvenStep is one entry of the chain, with its gate's checklist.
type ProvenStep struct {
	api.Decision
	Part     Part         `json:"part"`
	Says     string       `json:"says"`
	Met      []api.Line   `json:"met"`
	Evidence []api.Digest `json:"evidence"`
	Bundle   api.Digest   `json:"bundle"`
	Profile  string       `json:"profile"`
	// ErasedBy has the erasures of its content. With any, it was not decided again, and nothing is known to be met.
	ErasedBy []int64 `json:"erased_by,omitempty"`
}

func provenStep(l link, bundle *engine.Bundle, erasedBy []int64) ProvenStep {
	e := bundle.Explain(l.Entry, inSlot(l.Entry, engine.SlotHold).ID)
	if erasedBy != nil {
		e.Met = nil
	}
	return ProvenStep{
		Decision: e.Decision, Part: l.part, Says: bundle.Catalogue[l.Action].Says, Met: e.Met,
		Evidence: l.Evidence, Bundle: l.Bundle, Profile: printable(bundle.Settings.Profile.Name), ErasedBy: erasedBy,
	}
}

// Operations returns the one that is proven, or those of the run.
func (p *Proven) Operations() []*ProvenWork {
	if p.ProvenWork != nil {
		return []*ProvenWork{p.ProvenWork}
	}
	return p.Work
}

// account tells the work from steps that have all been found sound.
func (v *proofVerifier) account(steps []ProvenStep) *Proven {
	p := &Proven{
		Steps: steps, AskedBy: v.asked.Principal, AskedAt: v.asked.Time, Size: v.tree.N, Root: v.tree.Hash, Limits: ProofLimits,
	}
	for i, l := range v.links {
		if !slices.Contains(p.Profiles, steps[i].Profile) {
			p.Profiles = append(p.Profiles, steps[i].Profile)
		}
		if read := inSlot(l.Entry, record.KindPlan); l.Action == (api.MakePlan{}).Action() && l.Verdict == api.Allow {
			plan := written[record.Plan](l.Entry, read.Key)
			plan.Meta = record.Meta{ID: read.ID, Version: l.Index + 1}
			p.Plans = append(p.Plans, plan)
		}
		if l.Action == approving && l.Verdict == api.Allow && l.part != PartKeys {
			held := written[record.Request](l.Entry, inSlot(l.Entry, record.KindRequest).Key)
			byPasskey := slices.ContainsFunc(l.Evidence, func(digest api.Digest) bool { return passkey.IsSeal([]byte(v.Blobs[digest])) })
			p.Approvals = append(p.Approvals, ProvenApproval{l.Index, l.Time, l.Principal, l.part, held.Action, held.Resource, underOverride(l.Entry), byPasskey})
		}
	}
	for _, read := range asksFor(v.asked) {
		p.Work = append(p.Work, v.work(read, p))
	}
	if read := inSlot(v.asked, record.KindRun); read.Version == 0 {
		p.ProvenWork, p.Work = p.Work[0], nil
	} else {
		writers := v.writers[read.Key]
		p.Run = new(written[record.Run](writers[len(writers)-1], read.Key))
		p.Run.Meta, p.Graph = record.Meta{ID: read.ID, Version: read.Version}, p.Run.Graph.Name
		slices.SortFunc(p.Work, func(a, b *ProvenWork) int { return cmp.Compare(a.Operation.Version, b.Operation.Version) })
	}
	return p
}
