package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// ask has the plane ask for something, once in this round whichever plane does, and waits
// out a hold. It returns the request's id if that is allowed, and a fault if it is not.
func (k *walk) ask(ctx, wanted context.Context, occasion string, build func() (api.Action, error)) (string, error) {
	w := k.workspace
	result, err := w.Once(ctx, fmt.Sprint(k.run.ID, "@", k.run.Round, " ", occasion), func() (api.Action, error) {
		action, err := build()
		if _, ends := action.(api.AdvanceRun); wanted.Err() != nil && !ends {
			return nil, context.Cause(wanted)
		}
		return action, err
	})
	switch {
	case api.StatusOf(err) == http.StatusUnprocessableEntity:
		return "", faultf("%v", err)
	case err != nil:
		return "", err
	case result.Failure == api.FailTimeout:
		return "", result.Err()
	case result.Verdict == api.Deny:
		return "", k.denial(ctx, wanted, result)
	case result.Verdict == api.Hold:
		return result.ID, k.granted(ctx, wanted, result.ID)
	}
	return result.ID, nil
}

// granted waits for people to decide a held request, and withdraws one that is no longer wanted.
func (k *walk) granted(ctx, wanted context.Context, id string) error {
	w := k.workspace
	closed := func(r record.Request) bool { return r.State != record.Held && r.State != record.Approved }
	held, err := transition.Await(wanted, w, id, closed)
	if errors.Is(err, errHalted) || errors.Is(err, errOver) {
		_, err = w.Do(context.WithoutCancel(ctx), transition.AsPlane, api.Reject{Request: id, Reason: err.Error()})
		if err == nil {
			held, err = transition.Await(ctx, w, id, closed)
		}
	}
	switch {
	case err != nil || held.State == record.Granted:
		return err
	case wanted.Err() != nil:
		return context.Cause(wanted)
	case held.State != record.Denied:
		return faultf("request %s was %s by %s", id, held.State, held.ClosedBy)
	}
	leaf, err := w.Entry(ctx, held.Denial)
	if err != nil {
		return err
	}
	result, err := w.Result(ctx, leaf.Entry)
	if err != nil {
		return err
	}
	return k.denial(ctx, wanted, result)
}

// denial words a refusal as a fault. If a dry run failed, its cause says more.
func (k *walk) denial(ctx, wanted context.Context, result transition.Result) error {
	var output struct {
		Plan string `json:"plan"`
	}
	if json.Unmarshal(result.Output, &output) == nil && output.Plan != "" {
		switch plan, err := transition.Get[record.Operation](ctx, k.workspace, output.Plan); {
		case err != nil:
			return err
		case k.interrupted(ctx, plan):
			return errHeldUp
		case plan.State != record.Succeeded:
			return k.failure(ctx, plan)
		}
	}
	if result.Action == (api.Submit{}).Action() {
		if err := k.outwait(ctx, wanted, result.Time); err != nil {
			return err
		}
	}
	lines := result.Causes()
	return faultf("policy requires that %s (%s); see fabric why %d", lines[0].Says, cmp.Or(lines[0].Detail, lines[0].Next), result.Index)
}
