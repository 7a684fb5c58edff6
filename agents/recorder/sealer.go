package recorder

import (
	"context"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/spool"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// gatherFor lets events gather, so that many share one sync of the disk. It is also the most that a crash loses of them.
const gatherFor = 250 * time.Millisecond

// A sealer moves events from the queue to the spool. It alone gives out sequences.
type sealer struct {
	queue *feed.Queue
	spool *spool.Spool
	now   func() api.Time

	last int64
	// batches are sealed, and not yet on the disk. The last is the one that is growing, and has count observations.
	batches [][]byte
	count   int
}

func newSealer(q *feed.Queue, s *spool.Spool, now func() api.Time) *sealer {
	return &sealer{queue: q, spool: s, now: now, last: s.Last()}
}

// run seals until ctx ends. While the disk fails, the queue holds what comes.
func (s *sealer) run(ctx context.Context, note func(string)) {
	for failing := false; ; sleep(ctx, gatherFor) {
		if !failing {
			select {
			case <-s.queue.Ready():
			case <-ctx.Done():
			}
		}
		if ctx.Err() != nil {
			return
		}
		err := s.flush()
		if err != nil && !failing {
			note(fmt.Sprintf("The spool cannot be written (%v). Observations wait in memory.", err))
		}
		failing = err != nil
	}
}

// flush puts all that is queued on the disk.
func (s *sealer) flush() error {
	if err := s.store(); err != nil {
		return err
	}
	events, lost := s.queue.Take()
	unfit := 0
	for _, e := range events {
		if s.seal(e) != nil {
			unfit++
		}
	}
	s.confess(lost, "events came faster than they could be stored; check the disk that has the agent's home")
	s.confess(unfit, "a source gave what may not be kept; report that as a fault of Fabric's")
	return s.store()
}

func (s *sealer) store() error {
	for ; len(s.batches) > 0; s.batches = s.batches[1:] {
		if err := s.spool.Add(s.batches[0]); err != nil {
			return err
		}
	}
	return nil
}

// confess keeps a loss visible, as an outage that is over.
func (s *sealer) confess(lost int, cause string) {
	if lost > 0 {
		s.say(s.now(), observe.Report{Condition: observe.Failed, Cause: cause, Lost: lost})
		s.say(s.now(), observe.Report{Condition: observe.Working})
	}
}

// say seals the recorder's own health, past the queue, which may be full.
func (s *sealer) say(at api.Time, report observe.Report) {
	o := observe.Observation{At: at, Source: observe.Recorder, Kind: observe.Health, Report: &report}
	_ = s.seal(feed.Event{Observation: o}) // the words are the recorder's own, and fit
}

// seal takes an event whole or not at all. One that the plane would refuse must never get a sequence, since all later ones would wait behind it.
func (s *sealer) seal(e feed.Event) error {
	all := []*observe.Observation{&e.Observation}
	if e.Before != nil && e.Change != nil {
		change := *e.Change
		change.Before, e.Change = s.last+1, &change
		all = []*observe.Observation{e.Before, &e.Observation}
	}
	var lines []byte
	for i, o := range all {
		if err := o.Check(); err != nil {
			return err
		}
		if o.Change != nil && i == 0 {
			return fmt.Errorf("a change of %s has no state before", o.Source)
		}
		if err := o.Seal(s.last + 1 + int64(i)); err != nil {
			return err
		}
		line, err := api.Marshal(o)
		if err != nil {
			return err
		}
		lines = append(append(lines, line...), '\n')
	}
	if n := len(s.batches); n == 0 || s.count >= spool.MaxBatch || len(s.batches[n-1]) >= spool.MaxBatchBytes {
		s.batches, s.count = append(s.batches, nil), 0
	}
	growing := &s.batches[len(s.batches)-1]
	*growing, s.count, s.last = append(*growing, lines...), s.count+len(all), s.last+int64(len(all))
	return nil
}
