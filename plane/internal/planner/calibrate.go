package planner

import (
	"context"
	"math"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// band is the width of one, in points of confidence.
const band = 10

// Calibrate compares the latest plans' confidence with how they ended. A plan whose last dry run failed, and one that was replanned, failed.
func (p *Planner) Calibrate(ctx context.Context) (c record.Calibration, err error) {
	bundle, err := p.Workspace.Bundle(ctx)
	if err != nil {
		return c, err
	}
	window := bundle.Settings.Planning.Window
	plans, err := latest[record.Plan](ctx, p.Workspace, window)
	if err != nil {
		return c, err
	}
	runs, err := latest[record.Run](ctx, p.Workspace, 2*window) // a plan may have a dry run too
	rehearsed := map[string]record.State{}
	for _, run := range runs {
		if run.Plan != nil && run.Mode == record.DryRun && rehearsed[run.Plan.Name] == "" {
			rehearsed[run.Plan.Name] = run.State
		}
	}
	var bands [100 / band]record.CalibrationBand
	for i := 0; i < len(plans) && err == nil; i++ {
		plan, run := plans[i], record.Run{}
		if plan.Run != "" {
			run, err = transition.Get[record.Run](ctx, p.Workspace, plan.Run)
		}
		b, outcome := &bands[min(plan.Confidence.Score/band, len(bands)-1)], 0.0
		switch {
		case run.State == record.Failed, plan.Run != "" && plan.State == record.Superseded, plan.Run == "" && rehearsed[plan.ID] == record.Failed:
		case run.State == record.Succeeded:
			b.Succeeded, outcome = b.Succeeded+1, 1
		default:
			continue
		}
		c.Plans, c.Brier = c.Plans+1, c.Brier+math.Pow(float64(plan.Confidence.Score)/100-outcome, 2)
		b.Plans, b.Mean = b.Plans+1, b.Mean+float64(plan.Confidence.Score)
	}
	for i, b := range bands {
		if b.Plans > 0 {
			b.Least, b.Most, b.Mean = i*band, (i+1)*band-1+(i+1)/len(bands), b.Mean/float64(b.Plans)
			c.Bands = append(c.Bands, b)
		}
	}
	c.Brier /= float64(max(c.Plans, 1))
	return c, err
}

// latest returns the newest records of a kind whose ids are in order of time.
func latest[T record.Value](ctx context.Context, w *transition.Workspace, n int) (all []T, err error) {
	for r, err := range w.Records(ctx, store.Query{Kind: (*new(T)).Kind(), Reverse: true}) {
		if err != nil || len(all) == n {
			return all, err
		}
		value, err := transition.Decode[T](r)
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, nil
}
