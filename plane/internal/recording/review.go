package recording

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/candidate"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// maxRemarks is three for each step that a graph can have. They fit in one blob.
const maxRemarks = 10_000

// prepareReview finds the steps and gaps that a review names, and adds its verdicts to those so far.
func (l *Library) prepareReview(ctx context.Context, call transition.Call, r api.ReviewRecording) (api.ReviewRecording, error) {
	w := l.Workspace
	if r.Replaces, r.Content = "", nil; !w.MayAsk(ctx, call, r) {
		return r, nil
	}
	if len(r.Steps)+len(r.Gaps) == 0 {
		return r, api.Invalidf("name at least one step or gap")
	}
	recording, err := l.current(ctx, r.Recording)
	if err != nil {
		return r, err
	}
	o, err := l.open(ctx, recording)
	if err != nil {
		return r, err
	}
	remarks := o.remarks
	if o.recording.State == record.Stopped { // otherwise the gate says why not
		steps, stepsErr := l.onSteps(ctx, o, r.Steps)
		gaps, err := l.onGaps(ctx, o, r.Gaps)
		if err := cmp.Or(stepsErr, err); err != nil {
			return r, err
		}
		for _, remark := range append(steps, gaps...) {
			remark.Number, remark.By, remark.At = len(remarks)+1, call.Principal, w.Now()
			remarks = append(remarks, remark)
		}
	}
	if len(remarks) > maxRemarks {
		return r, api.Invalidf("a recording takes %d verdicts in all, and has %d; record the work in shorter parts", maxRemarks, len(o.remarks))
	}
	r.Replaces = o.recording.Reviews
	r.Kept, err = keep(record.Reviews{Salt: rand.Text(), Reviews: remarks})
	return r, err
}

func (l *Library) current(ctx context.Context, id string) (record.Recording, error) {
	syncErr := l.Workspace.Sync(ctx)
	r, err := transition.Get[record.Recording](ctx, l.Workspace, id)
	return r, cmp.Or(syncErr, err)
}

func (l *Library) onSteps(ctx context.Context, o opened, reviews []api.StepReview) (remarks []record.Remark, err error) {
	steps := make(map[api.Digest]*task.Step, len(o.Steps))
	for _, step := range o.Steps {
		steps[step.Digest()] = step
	}
	for _, review := range reviews {
		step := steps[review.Step]
		if step == nil {
			return nil, api.Problemf(http.StatusConflict,
				"%s is not a step as it now stands, or is named twice; someone may have revised it, so look at it again", review.Step.Short())
		}
		_, contract, _, err := shelf{l.Workspace}.Capability(ctx, step.CapabilityAs(review.Verb))
		if err != nil {
			return nil, err
		}
		if err = step.Check(review); err == nil && contract != nil {
			err = candidate.Fits(contract, review.Arguments)
		}
		if err != nil {
			return nil, api.Invalidf("step %d: %v", step.Number, err)
		}
		delete(steps, review.Step)
		remarks = append(remarks, record.Remark{Of: step.ID, Step: &review})
	}
	return remarks, nil
}

func (l *Library) onGaps(ctx context.Context, o opened, verdicts []api.Triage) (remarks []record.Remark, err error) {
	for _, triage := range verdicts {
		i := slices.IndexFunc(o.findings.Gaps, func(g record.RecordingGap) bool { return g.Digest == triage.Gap })
		if i < 0 {
			return nil, api.Problemf(http.StatusConflict, "the latest analysis has no gap %s; `fabric recording gaps %s` lists them", triage.Gap.Short(), o.recording.ID)
		}
		acquisition, err := transition.Get[record.Acquisition](ctx, l.Workspace, triage.Acquisition)
		switch sent := triage.Verdict == api.Send; {
		case err != nil:
			return nil, err
		case sent && o.findings.Gaps[i].Need == nil:
			return nil, api.Invalidf("gap %s is not for the Toolsmith: %s", triage.Gap.Short(), o.findings.Gaps[i].Says)
		case sent != (acquisition.Version != 0):
			return nil, api.Invalidf("a gap that is sent, and no other, names the acquisition that was opened for it")
		}
		remarks = append(remarks, record.Remark{Gap: &triage})
	}
	return remarks, nil
}
