package worker

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/fabric-intelligence/fabric/agents/worker/job"
)

// A Clock is a workstation's two clocks. Neither is compared with the plane's.
type Clock interface {
	// Wall can be wrong, and can be set back, but runs on while the machine sleeps.
	Wall() time.Time
	// Monotonic counts from any fixed instant. It never goes back, but may stop during sleep.
	Monotonic() time.Duration
}

type systemClock struct{ start time.Time }

func (systemClock) Wall() time.Time            { return time.Now().Round(0) }
func (c systemClock) Monotonic() time.Duration { return time.Since(c.start) }

var errExpired = job.Interruption{Why: "its lease ran out, perhaps while the workstation slept", Comfort: ", so nothing was written; run it again"}

// A stopwatch errs towards more time having passed.
type stopwatch struct {
	clock     Clock
	wall      time.Time
	monotonic time.Duration
}

func startStopwatch(c Clock) stopwatch { return stopwatch{c, c.Wall().Round(0), c.Monotonic()} }

func (s stopwatch) elapsed() time.Duration {
	return max(s.clock.Wall().Sub(s.wall), s.clock.Monotonic()-s.monotonic)
}

const (
	minPause = 50 * time.Millisecond
	// maxReconnect is how soon an agent is back after a plane restarts.
	maxReconnect = 2 * time.Second
	// maxDeaf is the longest pause between polls while work runs, since only a poll can bring its stop.
	maxDeaf = 200 * time.Millisecond
	// maxRest spaces out attempts that each add to the log.
	maxRest = 30 * time.Second
)

// A backoff is the last of a series of pauses. The zero value starts a series.
type backoff time.Duration

// next doubles the pause up to limit, and takes up to half off, so that a fleet spreads out.
func (b *backoff) next(limit time.Duration) time.Duration {
	d := min(max(2*time.Duration(*b), minPause), limit)
	*b = backoff(d)
	return d - rand.N(d/2)
}

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
