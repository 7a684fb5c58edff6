package knowledge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// glance is how often the clock is read. It is not slept on, because it can jump.
	glance = time.Second
	// However many runs end, they bring a refresh on this often at most.
	afterRun = time.Minute
	// afterFailure is how long a source that fails is left alone.
	afterFailure = 5 * time.Minute
)

// chores are the index's jobs. Each is due when it has been asked for since it last ran, or by the clock.
type chores struct {
	*Base
	others []*keeper.Keeper
	bells  map[string]keeper.Bell

	state sync.Mutex
	asked map[string]int64
	// last has the runs that this plane knows of.
	last map[string]record.JobView
	// started stands in for a run that has never been.
	started, ranEnded, retried api.Time
}

func newChores(ctx context.Context, b *Base, others []*keeper.Keeper) (*chores, error) {
	w := b.workspace
	c := &chores{Base: b, others: others, asked: map[string]int64{}, started: w.Now(), retried: w.Now(), bells: map[string]keeper.Bell{
		api.JobRefresh: keeper.NewBell(), api.JobRebuild: keeper.NewBell(), api.JobAudit: keeper.NewBell(),
	}}
	w.Follow(func(e *api.Entry) {
		if e.Action == (api.EndRun{}).Action() && e.Verdict == api.Allow {
			c.state.Lock()
			defer c.state.Unlock()
			c.ranEnded = e.Time
		}
	})
	return c, transition.Follow(ctx, w, func(chore record.Chore) {
		c.state.Lock()
		defer c.state.Unlock()
		c.asked[chore.ID] = chore.Version
		c.bells[chore.ID].Ring()
	})
}

func (c *chores) run(ctx context.Context) {
	var group sync.WaitGroup
	for job, do := range map[string]struct {
		part string
		run  func(context.Context, int64) (string, error)
	}{
		api.JobRefresh: {keeper.Fetching, c.refresh},
		api.JobRebuild: {keeper.Vectors, c.rebuild},
		api.JobAudit:   {keeper.Vectors, c.audit},
	} {
		group.Go(func() {
			c.index.Loop(ctx, c.bells[job], func(ctx context.Context) error {
				return c.index.Alone(ctx, do.part, func(ctx context.Context) error { return c.perform(ctx, job, do.run) })
			})
		})
	}
	for ticks := time.Tick(glance); ctx.Err() == nil; {
		select {
		case <-ticks:
			c.glance(ctx)
		case <-ctx.Done():
		}
	}
	group.Wait()
}

func (c *chores) glance(ctx context.Context) {
	c.mu.RLock()
	empty := len(c.sources) == 0
	c.mu.RUnlock()
	if empty {
		return
	}
	settings, err := c.settings(ctx)
	if err != nil {
		return // the next glance may do better
	}
	for job, bell := range c.bells {
		if _, due := c.due(job, settings); due {
			bell.Ring()
		}
	}
	if c.retryDue() {
		c.bells[api.JobRefresh].Ring()
	}
}

// due reports whether a job is, and the request that it would answer.
func (c *chores) due(job string, settings *engine.KnowledgeSettings) (chore int64, due bool) {
	c.state.Lock()
	defer c.state.Unlock()
	last := c.last[job]
	if c.last == nil || c.asked[job] > last.Chore { // or it may be
		return c.asked[job], true
	}
	since := c.workspace.Now().Sub(cmp.Or(last.Ended, c.started))
	switch job {
	case api.JobRefresh:
		began := last.Ended.Add(-time.Duration(last.Took) * time.Millisecond)
		afterARun := c.ranEnded > max(began, 0) && (last.Ended == 0 || since >= afterRun)
		due = afterARun || since >= settings.Refresh.Duration()
	case api.JobAudit:
		due = since >= settings.Embedding.Audit.Duration()
	}
	return last.Chore, due
}

// retryDue reports whether it is time to fetch the sources that fail.
func (c *chores) retryDue() bool {
	c.state.Lock()
	defer c.state.Unlock()
	return c.workspace.Now().Sub(c.retried) >= afterFailure
}

// perform runs a job if it is due still, and reports that. The job's own failure is its result.
func (c *chores) perform(ctx context.Context, job string, do func(context.Context, int64) (string, error)) error {
	settings, settingsErr := c.settings(ctx)
	_, err := c.view(ctx)
	if err := cmp.Or(settingsErr, err); err != nil {
		return err
	}
	chore, due := c.due(job, settings)
	if job == api.JobRefresh && (due || c.retryDue()) {
		c.state.Lock()
		c.retried = c.workspace.Now()
		c.state.Unlock()
		if !due {
			_, err := c.collect(ctx, func(s record.Source) bool { return s.State != record.Active })
			return err
		}
	}
	if !due {
		return nil
	}
	began := time.Now()
	result, err := do(ctx, chore)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	run := record.JobView{Chore: chore, Ended: c.workspace.Now(), Took: time.Since(began).Milliseconds(), Result: result, Failed: err != nil}
	if err != nil {
		run.Result = err.Error()
	}
	if err := c.index.Report(ctx, job, run); err != nil {
		return err
	}
	_, err = c.view(ctx)
	return err
}

// view reads the latest run of each job, by any plane.
func (c *chores) view(ctx context.Context) (map[string]record.JobView, error) {
	last, err := c.index.Jobs(ctx)
	if err != nil {
		return nil, err
	}
	c.state.Lock()
	defer c.state.Unlock()
	c.last, last = last, maps.Clone(last)
	for job, asked := range c.asked {
		run := last[job]
		run.Waiting = asked > run.Chore
		last[job] = run
	}
	return last, nil
}

func (c *chores) refresh(ctx context.Context, _ int64) (string, error) {
	got, err := c.collect(ctx, func(record.Source) bool { return true })
	if err := cmp.Or(err, c.index.CatchUp(ctx)); err != nil {
		return "", err
	}
	if got.failure != "" {
		return "", fmt.Errorf("%s; each keeps what it had. %s", got, got.failure)
	}
	return got.String(), nil
}

func (c *chores) rebuild(ctx context.Context, chore int64) (string, error) {
	got, err := c.collect(ctx, func(record.Source) bool { return true })
	if err == nil && got.failure != "" {
		err = errors.New(got.failure + "; mend or remove that source")
	}
	if err == nil {
		err = c.index.Rebuild(ctx, c.index.Plane, chore)
	}
	if err != nil {
		return "", fmt.Errorf("the index is as it was: %w", err)
	}
	c.index.Wake()
	return "a new index took over; " + got.String(), nil
}

func (c *chores) audit(ctx context.Context, _ int64) (string, error) {
	settings, err := c.settings(ctx)
	if err != nil {
		return "", err
	}
	defer c.index.Wake()
	for _, other := range c.others {
		_, _ = other.Audit(ctx, other.Plane, settings.Embedding.Sample) // drift is noted in its own index, and the rest shows below
		other.Wake()
	}
	result, err := c.index.Audit(ctx, c.index.Plane, settings.Embedding.Sample)
	return result, cmp.Or(err, c.index.Sweep(ctx))
}
