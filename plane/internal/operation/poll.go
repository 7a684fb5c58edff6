package operation

import (
	"cmp"
	"container/list"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A denial is the last refusal to start an operation.
type denial struct {
	entry *api.Entry
	retry api.Time
}

// Poll answers an agent once there is something to say, or when wait ends. It starts
// at most one operation, and decides that at this moment.
func (d *Desk) Poll(ctx, wait context.Context, call transition.Call, poll api.Poll) (api.PollReply, error) {
	defer d.presence.enter(call.Principal, poll.Clock)()
	arrived, since := time.Now(), d.workspace.Now()
	call.Observed = polled{Health: poll.Health, Since: since}
	for {
		reply, changed := d.instruct(call.Principal, poll)
		var started *api.Entry
		var retry <-chan time.Time
		// The plane's clock may have jumped, which no timer sees.
		old := d.workspace.Now().Sub(since) > api.MaxWait
		if !poll.Busy && !reply.Report && !old {
			var err error
			if started, retry, err = d.startNext(ctx, call); err != nil {
				return reply, err
			}
		}
		if poll.Now || old || started != nil || reply.Report || reply.Stop != nil || reply.Ask != nil || wait.Err() != nil {
			err := d.prove(ctx, &reply, poll, started, arrived)
			return reply, err
		}
		select {
		case <-changed:
		case <-retry:
		case <-wait.Done():
		}
	}
}

// instruct says what an agent must do about its health and its leases. The channel
// is closed when that, or its queue, may have changed.
func (d *Desk) instruct(agent string, poll api.Poll) (reply api.PollReply, changed <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s := d.station(agent)
	reply.Report = s.agent.Digest != poll.Health || s.agent.State != record.Active
	for _, it := range s.leased {
		switch holding := slices.Contains(poll.Holding, it.Lease); {
		case !holding && !it.reported:
			reply.Ask = append(reply.Ask, it.Lease)
		case holding && d.halts(it) && !slices.Contains(poll.Stopping, it.Lease):
			reply.Stop = append(reply.Stop, it.Lease)
		}
	}
	return reply, s.changed
}

// startNext starts the agent's first operation that policy allows. If there is none,
// the channel says when a denied one is next worth trying.
func (d *Desk) startNext(ctx context.Context, call transition.Call) (*api.Entry, <-chan time.Time, error) {
	var soonest api.Time
	for it, last := range d.queued(call.Principal) {
		if err := d.refresh(ctx, it); err != nil && !errors.Is(err, standing.ErrRefused) {
			return nil, nil, err
		}
		started, next, err := d.tryStart(ctx, call, it.Operation, last)
		switch {
		case errors.Is(err, transition.ErrMoot):
			continue
		case started != nil || err != nil:
			return started, nil, err
		}
		d.mu.Lock()
		it.denial = next
		d.mu.Unlock()
		soonest = min(cmp.Or(soonest, next.retry), next.retry)
	}
	if soonest == 0 {
		return nil, nil, nil
	}
	return nil, time.After(soonest.Sub(d.workspace.Now())), nil
}

// refresh has what an operation rests on checked ahead of the rest, if there was a recall.
func (d *Desk) refresh(ctx context.Context, it *item) error {
	err := standing.Refresh(ctx, d.workspace, record.KindCapability, it.capabilities...)
	if err != nil || it.run == "" {
		return err
	}
	run, err := transition.Get[record.Run](ctx, d.workspace, it.run)
	if err == nil && run.Commission != nil {
		err = standing.Refresh(ctx, d.workspace, record.KindCommission, run.Commission.Name)
	}
	return cmp.Or(err, standing.Refresh(ctx, d.workspace, record.KindGraph, run.Graph.Name))
}

// queued yields an agent's queue in order, each operation with its last denial, and
// without the lock. It ends early if the queue changes under it, which wakes the poll.
func (d *Desk) queued(agent string) iter.Seq2[*item, *denial] {
	return func(yield func(*item, *denial) bool) {
		d.mu.Lock()
		defer d.mu.Unlock()
		s := d.station(agent)
		for _, queue := range []*list.List{&s.dryRuns, &s.queue} {
			for e := queue.Front(); e != nil; e = e.Next() {
				it := e.Value.(*item)
				last := it.denial
				d.blocked[s] = true // before the decision, so that no change after it is missed
				d.mu.Unlock()
				more := yield(it, last)
				d.mu.Lock()
				if !more {
					return
				}
			}
		}
	}
}

// tryStart logs a denial once, and again only if it would now be for another reason.
func (d *Desk) tryStart(ctx context.Context, call transition.Call, id string, last *denial) (*api.Entry, *denial, error) {
	action := api.Start{Operation: id}
	if last != nil {
		if d.workspace.Now() < last.retry && d.workspace.Unchanged(ctx, last.entry) {
			return nil, last, nil
		}
		trial, err := d.workspace.Try(ctx, call, action)
		if err != nil {
			return nil, nil, err
		}
		sameLine := func(a, b api.Unmet) bool { return a.ID == b.ID }
		if trial.Verdict != api.Allow && slices.EqualFunc(trial.Entry.Unmet, last.entry.Unmet, sameLine) {
			return nil, newDenial(trial.Entry), nil
		}
	}
	result, err := d.workspace.Do(ctx, call, action)
	if err != nil || result.Verdict == api.Allow {
		return result.Entry, nil, err
	}
	return nil, newDenial(result.Entry), nil
}

func newDenial(entry *api.Entry) *denial {
	var output struct {
		RetryAt api.Time `json:"retry_at"`
	}
	if json.Unmarshal(entry.Output, &output) != nil || output.RetryAt <= entry.Time {
		output.RetryAt = entry.Time.Add(api.MaxWait)
	}
	return &denial{&api.Entry{Reads: entry.Reads, Unmet: entry.Unmet}, output.RetryAt}
}
