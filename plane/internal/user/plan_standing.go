package user

import (
	"cmp"
	"context"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// startsSearched is among how many of a plan's latest decisions its dry run and its held request are looked for.
const startsSearched = 20

// Attempts are how far the acceptance of a plan has come. One that there is not has version 0.
type Attempts struct {
	// Rehearsal is its latest dry run.
	Rehearsal record.Run
	// Waiting is a request to run it that is still held.
	Waiting record.Request
}

// AttemptsAt finds them in the log, by the decisions that cite the plan's seal.
func (u *User) AttemptsAt(ctx context.Context, plan record.Plan) (found Attempts, err error) {
	actions := []api.Action{api.StartRun{}}
	if plan.Replaces != nil && plan.Replaces.Continues {
		actions = append(actions, api.ResumeRun{})
	}
	for _, action := range actions {
		page, err := u.Search(ctx, api.Query{Action: action.Action(), Digest: plan.Seal, Newest: true}, "", startsSearched)
		if err != nil && !Unseen(err) {
			return found, err
		}
		for _, d := range page.Items {
			if err := found.note(ctx, u, plan, d.Decision); err != nil {
				return found, err
			}
		}
	}
	return found, nil
}

func (a *Attempts) note(ctx context.Context, u *User, plan record.Plan, d api.Decision) error {
	switch {
	case d.Verdict == api.Allow && a.Rehearsal.Version == 0:
		run, err := Exactly[record.Run](ctx, u, api.ParseKey(d.Resource).ID)
		if run.Mode == record.DryRun && run.Plan != nil && run.Plan.Name == plan.ID {
			a.Rehearsal = run
		}
		return err
	case d.Verdict == api.Hold && a.Waiting.Version == 0:
		request, err := Exactly[record.Request](ctx, u, d.Request)
		if request.State == record.Held || request.State == record.Approved {
			a.Waiting = request
		}
		return err
	}
	return nil
}

// Plan returns the id of the plan that a request would carry out, if there is one.
func (h Held) Plan() string {
	start, _ := Asks[api.StartRun](h)
	resume, _ := Asks[api.ResumeRun](h)
	return cmp.Or(start.Plan, resume.Plan)
}

// PlanOf returns that plan as the plane made it, from the seal that an approval would sign.
func (u *User) PlanOf(ctx context.Context, held Held) (record.PlanView, error) {
	plan, err := Named[record.Plan](ctx, u, held.Plan())
	if err != nil {
		return record.PlanView{}, err
	}
	made, err := Sealed[record.Planning](ctx, u, cmp.Or(api.Digest(held.Subjects["values"]), plan.Seal))
	if err != nil {
		return record.PlanView{}, err
	}
	plan.PlanHead = made.Head
	return record.PlanView{Plan: plan, PlanBody: &made.PlanBody}, nil
}
