package approval

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// An override is kept on its admin's record, which every gate sees beside that admin's approval.
type overrideFacts struct {
	Principal transition.Row[record.Principal] `json:"principal"`
}

var openOverride = transition.Action[api.OpenOverride, overrideFacts]{
	Gather: func(d *transition.Draft, _ api.OpenOverride, f *overrideFacts) error {
		f.Principal.Load(d, d.Caller.ID())
		return nil
	},
	Propose: func(d *transition.Draft, r api.OpenOverride, f *overrideFacts) {
		f.Principal.Edit().Override = &record.Override{Request: d.Digest(), Opened: d.Now, Expires: d.Now.Add(r.Lifetime.Duration())}
	},
}

var reviewOverride = transition.Action[api.ReviewOverride, overrideFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.ReviewOverride, f *overrideFacts) error {
		f.Principal.Load(d, r.Name)
		return nil
	},
}
