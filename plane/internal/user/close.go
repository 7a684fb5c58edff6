package user

import (
	"context"
	"errors"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// AskOnce is [User.Ask], unless the same is waiting for approval already. It then carries on with that request.
func (u *User) AskOnce(ctx context.Context, action api.Action) (api.Decision, error) {
	for _, state := range []record.State{record.Held, record.Approved} {
		open, err := All[record.Request](ctx, u, state)
		if err != nil {
			return api.Decision{}, err
		}
		for _, r := range open {
			if r.Action != action.Action() {
				continue
			}
			held, err := u.Held(ctx, r.ID)
			switch {
			case err != nil:
				return api.Decision{}, err
			case !held.is(action):
			case held.State == record.Held && held.Own && held.Requester == u.Identity.Name:
				decisions, err := u.Approve(ctx, held)
				if err != nil {
					return api.Decision{}, err
				}
				return decisions[0], nil
			default:
				return u.Outcome(ctx, r.ID, func(r record.Request) bool { return r.State != record.Approved })
			}
		}
	}
	return u.Ask(ctx, action)
}

// Close asks for the user's log to be closed. If all that policy lacks is a stop, it makes one, tells
// stopped, and gives running work a while to report before it asks again.
func (u *User) Close(ctx context.Context, request api.CloseWorkspace, stopped func(api.Decision)) (api.Decision, error) {
	d, err := u.AskOnce(ctx, request)
	if causes := d.Causes(); err != nil || len(causes) != 1 || causes[0].ID != "stopped" {
		return d, err
	}
	if d, err = u.Ask(ctx, api.StopWorkspace{Reason: request.Reason}); err != nil || d.Verdict != api.Allow {
		return d, err
	}
	stopped(d)
	if _, err := soon(ctx, func() (bool, error) {
		status, err := u.Status(ctx)
		return status.Running == 0, err
	}); err != nil {
		return d, err
	}
	return u.Ask(ctx, request)
}

// AwaitClosed waits for the plane to close a log that was condemned.
func (u *User) AwaitClosed(ctx context.Context, log string) error {
	closed, err := soon(ctx, func() (bool, error) {
		info, err := u.LogInfo(ctx, log)
		return info.Closed, err
	})
	if err == nil && !closed {
		err = errors.New(log + " is condemned, and the plane has not closed it yet; its own log says why. Run this again")
	}
	return err
}

// soon reports whether something comes true within [api.MaxWait].
func soon(ctx context.Context, so func() (bool, error)) (bool, error) {
	for began := time.Now(); ; {
		if done, err := so(); done || err != nil || time.Since(began) > api.MaxWait {
			return done, err
		}
		if err := pause(ctx); err != nil {
			return false, err
		}
	}
}
