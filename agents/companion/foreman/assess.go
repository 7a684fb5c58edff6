package foreman

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// assessWait is above the lane's timeout of 60 s, and below what the harness gives the hook.
const assessWait = 75 * time.Second

// An outcome is what the plane made of one assessment.
type outcome struct {
	api.ForemanStep
	decision int64
	// used is the plane's record, if that could be read.
	used *record.Watch
}

// assess asks the plane for a step, and takes it unless the watch has ended meanwhile.
func (s store) assess(ctx context.Context, in *hook.Input, id string) (reply hook.Reply, delivered func()) {
	call, cancel := context.WithTimeout(ctx, assessWait)
	defer cancel()
	// A tool that ends during an assessment is in the next one. There may be none after a stop, so that waits.
	lock := flock.New(s.path(assessLock))
	defer lock.Close()
	alone, err := lock.TryLock()
	if !alone && in.Kind == hook.Stop {
		alone, err = lock.TryLockContext(call, lockPoll)
	}
	st := s.load()
	w := st.running()
	if w == nil || w.ID != id || !alone && err == nil {
		return hook.Reply{}, nil
	}
	var got outcome
	if err == nil {
		got, err = s.ask(call, w, st.sessions.of(w.Session).Input, in.Kind == hook.Stop)
	}
	ctx = context.WithoutCancel(ctx) // the watch must end even if the hook is told to
	failure := s.change(ctx, func(st *state) {
		if w = st.running(); w == nil || w.ID != id {
			err = nil
		} else if err != nil {
			w.abandon(api.At(time.Now()), api.StepEscalate, "the assessment failed: "+err.Error())
			reply.Notice = "Fabric's Foreman has ended its watch, and asks you to look at this work. Why: " + api.Printable(w.Why)
		} else if reply = w.take(got); reply.Tell != "" {
			st.sessions.of(w.Session).Echo = echoOf(reply.Tell)
		}
	})
	if err != nil && w != nil {
		w.tell(ctx, s.Home)
	}
	switch {
	case failure != nil:
		return hook.Reply{Notice: "Fabric's Foreman could not keep its step, and delivers nothing: " + failure.Error()}, nil
	case reply.Tell == "":
		return reply, nil
	}
	return reply, func() {
		// If this is lost, the plane takes the message for undelivered, and escalates sooner.
		_ = s.change(ctx, func(st *state) {
			if w := st.watch; w != nil && w.ID == id {
				w.Delivered = true
				w.note(Event{Time: api.At(time.Now()), What: "delivered"})
			}
		})
	}
}

func (s store) ask(ctx context.Context, w *Watch, input string, settled bool) (got outcome, err error) {
	c, err := w.client(s.Home)
	if err != nil {
		return got, err
	}
	before, err := worktree.Look(ctx, w.Root)
	if err != nil {
		return got, err
	}
	d, err := c.Do(ctx, api.AssessWatch{
		Watch: w.ID, Input: input, Settled: settled, Events: w.Events, Delivered: w.Delivered,
		Truncated: w.Evidence.truncated(), Age: api.Seconds(api.At(time.Now()).Sub(cmp.Or(w.Evidence.At, w.Since)).Abs() / time.Second),
		Seen: cmp.Or(w.Evidence.of(), before.State), State: before.State,
		Brief: &api.WatchBrief{Goal: w.Goal, Checks: w.Checks, Instructions: w.Instructions, Salt: w.Salt},
		Turns: w.Evidence.turns(w.Limits),
	})
	if err != nil {
		return got, err
	} else if d.Verdict != api.Allow {
		return got, denial(d)
	}
	if err := json.Unmarshal(d.Output, &got.ForemanStep); err != nil || got.Step == "" {
		return got, fmt.Errorf("decision %d has no step", d.Index)
	}
	got.decision = d.Index
	got.used, _ = s.onPlane(ctx, c, w.ID) // it is only shown
	if got.Step == api.StepFinishReview {
		if after, err := worktree.Look(ctx, w.Root); err != nil || after.State != before.State {
			got.Step, got.Why, got.Message, got.Deliver = api.StepInsufficient, "the checkout changed while it was assessed", "", false
			got.Notice = "Fabric's Foreman has ended its watch, with no finish review."
		}
	}
	return got, nil
}

func denial(d api.Decision) error {
	text := fmt.Sprintf("the plane denied it (decision %d)", d.Index)
	if causes := d.Causes(); len(causes) > 0 {
		text += ", and requires that " + causes[0].Says
	}
	return errors.New(text)
}

// take records a step, and returns what the harness is to have of it.
func (w *Watch) take(got outcome) (reply hook.Reply) {
	now := api.At(time.Now())
	w.Step, w.Why, w.Message, w.Probabilities = got.Step, got.Why, got.Message, cmp.Or(got.Probabilities, w.Probabilities)
	if got.used != nil {
		w.Assessments, w.Tokens = got.used.Assessments, got.used.Tokens
	}
	if w.note(Event{Time: now, What: got.Step, Decision: got.decision}); got.Ends {
		w.end(now)
	}
	if got.Notice != "" {
		reply.Notice = got.Notice + " Why: " + got.Why + "."
	}
	if got.Deliver {
		reply.Tell = got.Message
	}
	return reply
}
