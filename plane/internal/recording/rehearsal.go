package recording

import (
	"cmp"
	"context"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type sandboxFacts struct {
	Sandbox transition.Row[record.Sandbox] `json:"sandbox"`
	Agent   transition.Row[record.Agent]   `json:"agent"`
}

var attestSandbox = transition.Action[api.AttestSandbox, sandboxFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Disposal{}},
	Gather: func(d *transition.Draft, r api.AttestSandbox, f *sandboxFacts) error {
		found := cited[record.Disposal](d, r.Evidence.Digest)
		if err := identifiers(found.Sandbox, found.Agent); err != nil {
			return err
		}
		f.Sandbox.Load(d, found.Sandbox)
		f.Agent.Load(d, found.Agent)
		return nil
	},
	Propose: func(d *transition.Draft, _ api.AttestSandbox, f *sandboxFacts) {
		f.Sandbox.Edit().Expires = d.Now.Add(d.Settings.Recording.Sandbox.Lifetime.Duration())
	},
}

var control = transition.Action[api.ControlSandbox, sandboxFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Consent{}},
	Gather: func(d *transition.Draft, r api.ControlSandbox, f *sandboxFacts) error {
		d.Cite(r.Evidence.Digest)
		f.Sandbox.Load(d, r.Sandbox)
		f.Agent.Load(d, d.Caller.ID())
		return nil
	},
}

type rehearseFacts struct {
	facts
	sandboxFacts
	Graph        transition.Row[record.Graph]       `json:"graph"`
	Capabilities transition.Rows[record.Capability] `json:"capabilities"`
	Check        transition.Row[record.Run]         `json:"check"`
	Rests        transition.Rows[record.Evidence]   `json:"rests"`
	Keys         transition.Rows[record.Key]        `json:"keys"`
}

var rehearse = transition.Action[api.Rehearse, rehearseFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Analysed{}, record.Registration{}},
	Gather: func(d *transition.Draft, r api.Rehearse, f *rehearseFacts) error {
		f.Recording.Load(d, r.Recording)
		f.Sandbox.Load(d, r.Sandbox)
		f.Check.Load(d, r.Check)
		sandbox := f.Sandbox.Get()
		f.Agent.Load(d, sandbox.Agent)

		var analysed record.Analysed
		if a := f.Recording.Get().Analysis; a != nil {
			analysed = cited[record.Analysed](d, a.Seal)
		}
		f.Graph.Load(d, cmp.Or(analysed.Graph, new(record.Pin)).Name)
		d.Cite(f.Graph.Get().Seal)
		standing.LoadPins(d, f.Graph.Get(), &f.Capabilities)

		rests := []api.Digest{sandbox.Attestation, sandbox.Consent}
		for _, step := range analysed.Steps {
			rests = append(rests, step.Rests)
		}
		slices.Sort(rests)
		standing.LoadRests(d, slices.DeleteFunc(slices.Compact(rests), func(digest api.Digest) bool { return digest == "" }), &f.Rests, &f.Keys)
		return nil
	},
}

// prepareRehearsal lists what the dry run would write, so that a target outside the sandbox is refused before anyone approves.
func (l *Library) prepareRehearsal(ctx context.Context, _ transition.Call, r api.Rehearse) (api.Rehearse, error) {
	w := l.Workspace
	r.Targets = nil
	if err := w.Sync(ctx); err != nil {
		return r, err
	}
	check, err := transition.Get[record.Run](ctx, w, r.Check)
	if err != nil || check.Version == 0 {
		return r, err
	}
	for place, err := range w.Records(ctx, store.Query{Kind: record.KindStep, Prefix: check.ID + "/"}) {
		if err != nil {
			return r, err
		}
		step, stepErr := transition.Decode[record.Step](place)
		op, err := transition.Get[record.Operation](ctx, w, step.Operation)
		if err := cmp.Or(stepErr, err); err != nil {
			return r, err
		}
		for _, target := range op.Targets {
			r.Targets = append(r.Targets, target.Path)
		}
	}
	return r, standing.RefreshGraph(ctx, w, check.Graph.Name)
}

// identifiers refuses, from a signed statement, what cannot be part of a record's key.
func identifiers(texts ...string) error {
	if slices.ContainsFunc(texts, func(text string) bool { return len(text) > 63 || api.Printable(text) != text }) {
		return api.Invalidf("a sandbox and an agent are named with up to 63 letters and digits")
	}
	return nil
}
