package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// planFacts are read only for a request that carries out a plan.
type planFacts struct {
	Plan      transition.Row[record.Plan] `json:"plan"`
	Rehearsal transition.Row[record.Run]  `json:"rehearsal"`
	Replaced  transition.Row[record.Run]  `json:"replaced"`
	SourceFacts
}

func (f *planFacts) loadPlan(d *transition.Draft, r api.Planned) *record.Planning {
	if r.Plan == "" {
		return nil
	}
	f.Plan.Load(d, r.Plan)
	if r.Rehearsal != "" {
		f.Rehearsal.Load(d, r.Rehearsal)
	}
	if replaced := f.Plan.Get().Replaces; replaced != nil {
		f.Replaced.Load(d, replaced.Run)
	}
	made, _ := d.Cite(f.Plan.Get().Seal).(*record.Planning)
	if made != nil {
		f.LoadSources(d, made)
	}
	return made
}

// SourceFacts show whether the sources of a plan's values are authoritative for its requester.
type SourceFacts struct {
	Sources  transition.Rows[record.Source]  `json:"sources"`
	Vouchers transition.Rows[record.Voucher] `json:"vouchers"`
}

// LoadSources reads them.
func (f *SourceFacts) LoadSources(d *transition.Draft, made *record.Planning) {
	for _, name := range slices.Sorted(maps.Keys(made.Values)) {
		if value := made.Values[name]; value.From == record.FromSource {
			id := record.SourceID(value.By)
			f.Sources.Include(d, id)
			f.Vouchers.Include(d, record.VoucherID(id, made.Head.Requester))
		}
	}
	for _, voucher := range f.Vouchers {
		d.Cite(voucher.Get().Evidence)
	}
}

// planned returns a plan, which must have a graph.
func (s *Supervisor) planned(ctx context.Context, id string) (*record.Planning, error) {
	plan, err := transition.Get[record.Plan](ctx, s.workspace, id)
	switch {
	case err != nil:
		return nil, err
	case plan.Version == 0:
		return nil, api.Problemf(http.StatusNotFound, "there is no plan %.63q; `fabric plan list` has them", id)
	case plan.Graph == nil:
		return nil, api.Invalidf("plan %s has steps that are not chosen; see `fabric plan show %[1]s`", id)
	}
	return transition.Statement[record.Planning](ctx, s.workspace, plan.Seal)
}

// planInputs returns a plan's values as a run's inputs, with its ticket as that is now.
func (s *Supervisor) planInputs(ctx context.Context, requester, id string, made *record.Planning) (record.Inputs, error) {
	ticket, _, err := s.sources.Ticket(ctx, made.Head.Ticket)
	in := record.Inputs{
		Scope: s.workspace.Scope(), Graph: *made.Head.Graph, Requester: requester, Ticket: ticket, Values: map[string]record.Given{}, Salt: rand.Text(),
	}
	for name, value := range made.Values {
		in.Values[name] = record.Given{Value: value.Value, From: record.KindPlan, By: id}
	}
	for _, lack := range made.Missing {
		in.Missing = append(in.Missing, lack.Name)
	}
	return in, err
}

// prepareReplan seals the inputs with which a run goes on.
func (s *Supervisor) prepareReplan(ctx context.Context, call transition.Call, r api.ResumeRun) (api.ResumeRun, error) {
	w := s.workspace
	if r.Seal = nil; r.Plan == "" {
		return r, nil
	}
	if err := w.Sync(ctx); err != nil {
		return r, err
	}
	made, err := s.planned(ctx, r.Plan)
	if err != nil {
		return r, err
	}
	inputs, err := s.planInputs(ctx, call.Principal, r.Plan, made)
	if err := cmp.Or(err, standing.RefreshGraph(ctx, w, inputs.Graph.Name)); err != nil {
		return r, err
	}
	r.PlaneSealed, err = w.Seal(inputs, inputs.Graph.Name, inputs.Graph.Digest)
	return r, err
}

// rehearses reports whether a run is the dry run of a replan, and a node is one whose files the failed run has written.
func (k *walk) rehearses(ctx context.Context, node string) (bool, error) {
	if k.run.Plan == nil {
		return false, nil
	}
	made, err := k.planned(ctx, k.run.Plan.Name)
	return err == nil && made.Failure != nil && made.Head.Replaces.Continues && slices.Contains(made.Failure.Stands, node), err
}
