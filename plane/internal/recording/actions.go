package recording

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{
	start, appendSegment, stop, cancel, remove, shred, review, startAnalysis, cancelAnalysis, endAnalysis,
	attestAdapter, attestSandbox, control, rehearse,
}

type facts struct {
	Recording transition.Row[record.Recording] `json:"recording"`
}

func (f *facts) load(d *transition.Draft, id string) error {
	f.Recording.Load(d, id)
	return nil
}

type startFacts struct {
	reservedFacts
	Agent transition.Row[record.Agent] `json:"agent"`
}

var start = transition.Action[api.StartRecording, startFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Consent{}, record.Lookup{}},
	Gather: func(d *transition.Draft, r api.StartRecording, f *startFacts) error {
		d.Cite(r.Evidence.Digest)
		f.Agent.Load(d, d.Caller.ID())
		f.Reservation.Load(d, cited[record.Lookup](d, r.SealDigest()).Identity)
		return f.load(d, cmp.Or(f.Reservation.Get().Recording, d.ID()))
	},
	Propose: func(d *transition.Draft, _ api.StartRecording, f *startFacts) {
		if !f.Recording.Found() {
			f.Recording.Edit().Ends = d.Now.Add(d.Settings.Recording.Lifetime.Duration())
		}
	},
}

type appendFacts struct {
	facts
	Adapters transition.Rows[record.Adapter] `json:"adapters"`
}

var appendSegment = transition.Action[api.AppendRecording, appendFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Consent{}, record.AdapterBuild{}},
	Gather: func(d *transition.Draft, r api.AppendRecording, f *appendFacts) error {
		f.Recording.Load(d, r.Recording)
		if d.Cite(f.Recording.Get().Consent); r.Span == nil {
			return nil
		}
		for _, build := range r.Span.Builds {
			if _, known := f.Recording.Get().Builds[build]; !known {
				d.Cite(f.Adapters.Load(d, string(build)).Get().Attestation)
			}
		}
		return nil
	},
}

var stop = transition.Action[api.StopRecording, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.StopRecording, f *facts) error {
		if f.Recording.Load(d, r.Recording); d.Caller.ID() == api.Plane && f.Recording.Get().State != record.Running {
			return transition.ErrMoot
		}
		return nil
	},
}

type reservedFacts struct {
	facts
	Reservation transition.Row[record.Reservation] `json:"reservation"`
}

func (f *reservedFacts) loadBoth(d *transition.Draft, id string) error {
	f.Recording.Load(d, id)
	f.Reservation.Load(d, f.Recording.Get().Reservation)
	return nil
}

var cancel = transition.Action[api.CancelRecording, reservedFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.CancelRecording, f *reservedFacts) error {
		return f.loadBoth(d, r.Recording)
	},
}

var remove = transition.Action[api.DeleteRecording, reservedFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.DeleteRecording, f *reservedFacts) error {
		return f.loadBoth(d, r.Recording)
	},
}

var shred = transition.Action[api.ShredPictures, facts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Shredding{}},
	Gather: func(d *transition.Draft, r api.ShredPictures, f *facts) error {
		d.Cite(r.Evidence.Digest)
		return f.load(d, r.Recording)
	},
}

var review = transition.Action[api.ReviewRecording, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.ReviewRecording, f *facts) error { return f.load(d, r.Recording) },
}

var startAnalysis = transition.Action[api.StartAnalysis, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.StartAnalysis, f *facts) error { return f.load(d, r.Recording) },
}

var cancelAnalysis = transition.Action[api.CancelAnalysis, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.CancelAnalysis, f *facts) error { return f.load(d, r.Recording) },
}

var endAnalysis = transition.Action[api.EndAnalysis, facts]{
	Unrouted: true, AsGateSays: true,
	Cites: []record.Predicate{record.Analysed{}},
	Gather: func(d *transition.Draft, r api.EndAnalysis, f *facts) error {
		f.Recording.Load(d, r.Recording)
		if a := f.Recording.Get().Analysis; a == nil || a.State != record.Running || a.Round != r.Round {
			return transition.ErrMoot
		}
		d.Cite(r.SealDigest())
		return nil
	},
}

type adapterFacts struct {
	Adapter transition.Row[record.Adapter] `json:"adapter"`
}

var attestAdapter = transition.Action[api.AttestAdapter, adapterFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.AdapterBuild{}},
	Gather: func(d *transition.Draft, r api.AttestAdapter, f *adapterFacts) error {
		f.Adapter.Load(d, string(cited[record.AdapterBuild](d, r.Evidence.Digest).Build))
		d.Cite(f.Adapter.Get().Attestation)
		return nil
	},
}

// cited cites evidence, and returns its predicate. If that is of another type, it is the zero value, and the gate denies.
func cited[P record.Predicate](d *transition.Draft, digest api.Digest) (zero P) {
	if predicate, ok := any(d.Cite(digest)).(*P); ok {
		return *predicate
	}
	return zero
}
