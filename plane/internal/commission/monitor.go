package commission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/jobs"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A Monitor watches one workspace's commissions. It only asks, and gates decide.
type Monitor struct {
	workspace *transition.Workspace
	sources   *sources.Reader
	// Its jobs wait on other people's servers, so they have workers of their own.
	jobs *jobs.Queue

	mu        sync.Mutex
	watching  map[string]watch     // by commission
	followers map[string]int       // how many commissions follow each procedure
	probed    map[string]time.Time // by procedure
	problems  map[string]string    // why a commission's trigger last failed
}

// A watch is what decides a commission's jobs.
type watch struct {
	procedure string
	// trigger changes whenever its schedule or query is to begin anew. It is empty while that rests.
	trigger string
}

// NewMonitor sets up a workspace's monitor, before its ledger runs.
func NewMonitor(ctx context.Context, w *transition.Workspace, reader *sources.Reader) (*Monitor, error) {
	m := &Monitor{
		workspace: w, sources: reader, jobs: jobs.New(w.Now, w.Log),
		watching: map[string]watch{}, followers: map[string]int{}, probed: map[string]time.Time{}, problems: map[string]string{},
	}
	transition.Prepare(w, m.prepareCreate)
	transition.Prepare(w, m.prepareResume)
	return m, transition.Follow(ctx, w, m.note, record.Active, record.Suspended)
}

// Run probes and triggers until ctx ends.
func (m *Monitor) Run(ctx context.Context) { m.jobs.Run(ctx) }

func (m *Monitor) note(c record.Commission) {
	var now watch
	key := api.Key{Kind: record.KindCommission, ID: c.ID}
	if c.State == record.Active || c.State == record.Suspended {
		expiry := api.ExpireCommission{Name: c.ID, Version: c.Version}
		m.workspace.Jobs.Set(key, c.Expires, func(ctx context.Context) error { return m.workspace.React(ctx, expiry) })
		// Once it has changed, nothing that the plane could see would lift the suspension.
		if c.Procedure != nil && !slices.Contains(c.Causes, "procedure_changed") {
			now.procedure = c.Procedure.Name
		}
	} else {
		m.workspace.Jobs.Drop(key)
	}
	if c.State == record.Active && c.Triggered && c.Used < c.Runs {
		now.trigger = fmt.Sprint(c.Seal, c.Since)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.watching[c.ID]
	if m.watching[c.ID] = now; now == (watch{}) {
		delete(m.watching, c.ID)
	}
	if now.procedure != before.procedure {
		m.follow(before.procedure, -1)
		m.follow(now.procedure, +1)
	}
	if now.trigger != before.trigger {
		delete(m.problems, c.ID)
		if m.jobs.Drop(key); now.trigger != "" {
			m.jobs.Repeat(key, m.trigger(c.ID))
		}
	}
}

// follow keeps one probe going for each procedure that has followers.
func (m *Monitor) follow(id string, more int) {
	if id == "" {
		return
	}
	key := api.Key{Kind: record.KindProcedure, ID: id}
	m.followers[id] += more
	switch m.followers[id] {
	case 0:
		delete(m.followers, id)
		delete(m.probed, id)
		m.jobs.Drop(key)
	case more: // the first
		m.jobs.Repeat(key, func(ctx context.Context) (api.Time, error) {
			p, err := transition.Get[record.Procedure](ctx, m.workspace, id)
			if err == nil {
				err = m.observe(ctx, p.Source, false)
			}
			return m.nextProbe(ctx), err
		})
	}
}

func (m *Monitor) nextProbe(ctx context.Context) api.Time {
	interval := api.Seconds(1)
	if bundle, err := m.workspace.Bundle(ctx); err == nil {
		interval = max(interval, bundle.Settings.Limits.Drift.Probe)
	}
	return m.workspace.Now().Add(interval.Duration())
}

// Probe brings a commission up to date with its procedure, which it fetches unless that was done within maxAge.
func (m *Monitor) Probe(ctx context.Context, c record.CommissionView, maxAge time.Duration) error {
	if c.Procedure != nil {
		m.mu.Lock()
		age := time.Since(m.probed[c.Procedure.Name])
		m.mu.Unlock()
		if age >= maxAge {
			if err := m.observe(ctx, c.Scope.Procedure, false); err != nil {
				return err
			}
		}
	}
	return standing.Refresh(ctx, m.workspace, record.KindCommission, c.ID)
}

// observe fetches a procedure, and logs what it saw if that is news or is wanted as evidence.
func (m *Monitor) observe(ctx context.Context, address string, wanted bool) error {
	w, id := m.workspace, record.ProcedureID(address)
	for {
		began := time.Now()
		before, err := transition.Get[record.Procedure](ctx, w, id)
		if err != nil {
			return err
		}
		seen, err := m.sources.Procedure(ctx, address)
		if err != nil {
			return err
		}
		r := api.ObserveProcedure{Source: address, Version: before.Version}
		if r.PlaneSealed, err = w.Seal(seen, address, cmp.Or(seen.Digest, api.DigestOf(nil))); err != nil {
			return err
		}
		result, err := w.Try(ctx, transition.AsPlane, r)
		after, _ := transition.Written[record.Procedure](result.Entry)
		if err == nil && (wanted || after.State != before.State || after.Digest != before.Digest) {
			result, err = w.Do(ctx, transition.AsPlane, r)
		}
		if errors.Is(err, transition.ErrMoot) {
			continue
		}
		if err = cmp.Or(err, result.Err()); err == nil {
			m.mu.Lock()
			if m.followers[id] > 0 {
				m.probed[id] = began
			}
			m.mu.Unlock()
		}
		return err
	}
}
