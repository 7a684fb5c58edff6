// Package jobs runs the plane's reactions to its log: at most one for each record,
// now or at a time.
//
// The queue is only in memory. A job is a transition that is safe to ask for twice,
// and is set from a record's state, so every plane derives the same queue from the
// records when it starts, and nothing is lost with a process.
package jobs

import (
	"container/heap"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
)

const (
	// workers is enough for jobs to share commits.
	workers = 16
	// tick is how often the clock is read. It is not slept on, because it can jump.
	tick = 200 * time.Millisecond
	// A job that fails waits twice as long each time.
	firstRetry, lastRetry = time.Second, time.Hour
)

// A Queue holds one workspace's jobs.
type Queue struct {
	now  func() api.Time
	log  *slog.Logger
	wake chan struct{}

	mu    sync.Mutex
	byKey map[api.Key]*job
	due   schedule
}

type job struct {
	key      api.Key
	at       api.Time
	run      func(context.Context) (again api.Time, err error)
	retry    time.Duration
	problem  string // the last error of one that repeats, which is logged once
	position int    // in the schedule, or -1 while it runs
}

// New returns an empty queue.
func New(now func() api.Time, log *slog.Logger) *Queue {
	return &Queue{now: now, log: log, wake: make(chan struct{}, 1), byKey: map[api.Key]*job{}}
}

// Set replaces a record's job. The zero time means now.
func (q *Queue) Set(key api.Key, at api.Time, run func(context.Context) error) {
	q.set(key, at, func(ctx context.Context) (api.Time, error) { return 0, run(ctx) })
}

// Repeat replaces a record's job with one that runs now, and then at each time that it returns, even with an error.
func (q *Queue) Repeat(key api.Key, run func(context.Context) (again api.Time, err error)) {
	q.set(key, 0, run)
}

func (q *Queue) set(key api.Key, at api.Time, run func(context.Context) (api.Time, error)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.drop(key)
	q.byKey[key] = &job{key: key, at: at, run: run, retry: firstRetry}
	heap.Push(&q.due, q.byKey[key])
	if at == 0 {
		select {
		case q.wake <- struct{}{}:
		default:
		}
	}
}

// Drop forgets a record's job.
func (q *Queue) Drop(key api.Key) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.drop(key)
}

func (q *Queue) drop(key api.Key) {
	if j := q.byKey[key]; j != nil && j.position >= 0 {
		heap.Remove(&q.due, j.position)
	}
	delete(q.byKey, key)
}

// Run runs jobs as they come due, until ctx ends.
func (q *Queue) Run(ctx context.Context) {
	var group errgroup.Group
	group.SetLimit(workers)
	for ticks := time.Tick(tick); ctx.Err() == nil; {
		if j := q.next(); j != nil {
			group.Go(func() error {
				again, err := j.run(ctx)
				q.finish(ctx, j, again, err)
				return nil
			})
			continue
		}
		select {
		case <-q.wake:
		case <-ticks:
		case <-ctx.Done():
		}
	}
	_ = group.Wait() // finish has dealt with every error
}

func (q *Queue) next() *job {
	now := q.now()
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.due) == 0 || q.due[0].at > now {
		return nil
	}
	return heap.Pop(&q.due).(*job)
}

func (q *Queue) finish(ctx context.Context, j *job, again api.Time, err error) {
	now := q.now()
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.byKey[j.key] != j || ctx.Err() != nil: // the record has moved on
	case again != 0:
		if err != nil && err.Error() != j.problem {
			q.log.Warn("a background step failed", "record", j.key.String(), "error", err)
		}
		j.at, j.problem = again, fmt.Sprint(err)
		heap.Push(&q.due, j)
	case err == nil:
		delete(q.byKey, j.key)
	default:
		q.log.Warn("a background step failed", "record", j.key.String(), "retry", j.retry, "error", err)
		j.at, j.retry = now.Add(j.retry), min(2*j.retry, lastRetry)
		heap.Push(&q.due, j)
	}
}

// A schedule is a [heap.Interface] of jobs by time.
type schedule []*job

func (s schedule) Len() int           { return len(s) }
func (s schedule) Less(i, j int) bool { return s[i].at < s[j].at }

func (s schedule) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].position, s[j].position = i, j
}

func (s *schedule) Push(j any) {
	j.(*job).position = len(*s)
	*s = append(*s, j.(*job))
}

func (s *schedule) Pop() any {
	last := len(*s) - 1
	j := (*s)[last]
	j.position, (*s)[last], *s = -1, nil, (*s)[:last]
	return j
}
