package user

import (
	"context"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Recording returns the Task Workspace of a recording, which is named by its id, the start of that, or its ticket.
func (u *User) Recording(ctx context.Context, name string, q api.StepQuery) (v record.TaskWorkspace, err error) {
	r, err := u.FindRecording(ctx, name)
	if err == nil {
		err = u.TaskWorkspace(ctx, r.ID, q, &v)
	}
	return v, err
}

// FindRecording is [User.Recording] for the record alone. A ticket means the recording that holds it.
func (u *User) FindRecording(ctx context.Context, name string) (r record.Recording, err error) {
	for _, state := range []record.State{record.Running, record.Stopped} {
		for r, err := range api.List[record.Recording](ctx, u.Client, record.KindRecording, string(state)) {
			if err != nil || strings.EqualFold(r.Ticket, strings.TrimSpace(name)) {
				return r, err
			}
		}
	}
	if name == "" {
		return r, api.Invalidf("name a recording; `fabric recording list` has them")
	}
	return r, u.Get(ctx, record.KindRecording, name, &r)
}

// Triage gives one verdict on some gaps. To send them, it first opens an acquisition for each, and stops at one that is refused.
func (u *User) Triage(ctx context.Context, recording string, gaps []record.RecordingGap, verdict string) (api.Decision, error) {
	review := api.ReviewRecording{Recording: recording}
	for _, gap := range gaps {
		if verdict == api.Send && gap.Need == nil {
			return api.Decision{}, api.Invalidf("the gap %q is not for the Toolsmith, which takes only capabilities that do not exist", gap.Says)
		}
		review.Gaps = append(review.Gaps, api.Triage{Gap: gap.Digest, Verdict: verdict})
	}
	for i := 0; verdict == api.Send && i < len(gaps); i++ {
		d, err := u.Do(ctx, api.OpenAcquisition{Need: *gaps[i].Need})
		if err != nil || d.Verdict != api.Allow {
			return d, err
		}
		review.Gaps[i].Acquisition = strings.TrimPrefix(d.Resource, record.KindAcquisition+"/")
	}
	return u.Do(ctx, review)
}
