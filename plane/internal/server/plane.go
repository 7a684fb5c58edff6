// Package server puts a plane together: its home, its store, its workspaces and its listener.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/activation"
	"github.com/fabric-intelligence/fabric/plane/internal/app"
	"github.com/fabric-intelligence/fabric/plane/internal/approval"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/capability"
	"github.com/fabric-intelligence/fabric/plane/internal/coding"
	"github.com/fabric-intelligence/fabric/plane/internal/commission"
	"github.com/fabric-intelligence/fabric/plane/internal/connector"
	"github.com/fabric-intelligence/fabric/plane/internal/definition"
	"github.com/fabric-intelligence/fabric/plane/internal/erasure"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/httpapi"
	"github.com/fabric-intelligence/fabric/plane/internal/identity"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/memory"
	"github.com/fabric-intelligence/fabric/plane/internal/model"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/model/lesson"
	"github.com/fabric-intelligence/fabric/plane/internal/model/pool"
	"github.com/fabric-intelligence/fabric/plane/internal/notify"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/planner"
	"github.com/fabric-intelligence/fabric/plane/internal/recommission"
	"github.com/fabric-intelligence/fabric/plane/internal/recording"
	"github.com/fabric-intelligence/fabric/plane/internal/run"
	"github.com/fabric-intelligence/fabric/plane/internal/skill"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith"
	"github.com/fabric-intelligence/fabric/plane/internal/weave"
)

// Actions is every action that this release knows.
var Actions = slices.Concat(
	identity.Actions, approval.Actions, audit.Actions, standing.Actions, activation.Actions, operation.Actions,
	capability.Actions, connector.Actions, graph.Actions, commission.Actions, run.Actions, app.Actions, recommission.Actions, erasure.Actions,
	toolsmith.Actions, model.Actions, lesson.Actions, knowledge.Actions, memory.Actions, weave.Actions,
	skill.Actions, definition.Actions, specialist.Actions, planner.Actions, recording.Actions, coding.Actions,
)

// Options say which plane to open.
type Options struct {
	Home string
	// Database overrides the URL in the home.
	Database string
	// Issuer, if set, is the one through which policy may let people sign in.
	Issuer *identity.Issuer
	// Getenv, which defaults to [os.Getenv], gives the mode that models start in.
	Getenv func(string) string
	// Clock defaults to [time.Now], and Log to silence.
	Clock func() time.Time
	Log   *slog.Logger
}

// A Plane is an open store with its workspaces running.
type Plane struct {
	Options
	config     *config
	store      store.Store
	metrics    *prometheus.Registry
	entries    *prometheus.CounterVec
	recoveries prometheus.Counter
	webhooks   *notify.Metrics
	models     gateway.Config

	// Once listening is closed, origin is where links lead. It is empty if the plane does not know its address.
	listening chan struct{}
	listened  sync.Once
	origin    string

	running context.Context
	stop    context.CancelFunc
	work    sync.WaitGroup

	opening    sync.Mutex
	workspaces sync.Map // *httpapi.Workspace by the stored name of its log, once founded
	latest     sync.Map // the same by the workspace's name, as last looked up
}

// Open opens the plane in a home. Every workspace has loaded its policy when it returns.
func Open(ctx context.Context, o Options) (*Plane, error) {
	c, err := readConfig(o.Home, o.Database)
	if err != nil {
		return nil, err
	}
	p, err := newPlane(ctx, o, c)
	if err != nil {
		return nil, err
	}
	if err := p.openAll(ctx); err != nil {
		if errors.Is(err, ledger.ErrForeign) {
			err = fmt.Errorf("this database holds a log that %s did not sign; check --database, or copy that plane's file here: %w", configFile(o.Home), err)
		}
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func newPlane(ctx context.Context, o Options, c *config) (*Plane, error) {
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	start, err := model.StartFrom(o.Getenv)
	if err != nil {
		return nil, err
	}
	s, err := c.openStore(ctx, o.Home)
	if err != nil {
		return nil, err
	}
	if o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler)); o.Clock == nil {
		o.Clock = time.Now
	}
	p := &Plane{Options: o, config: c, store: s, metrics: prometheus.NewRegistry()}
	p.models = gateway.Config{Home: o.Home, Start: start, Pool: pool.New(o.Clock), Alone: !s.Shared()}
	p.running, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	p.entries = promauto.With(p.metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "fabric_decisions_total", Help: "Decisions logged, by any plane on this database, since this one started.",
	}, []string{"action", "verdict", "failure"})
	p.recoveries, p.webhooks, p.listening = newRecoveries(p.metrics), notify.NewMetrics(p.metrics), make(chan struct{})
	return p, nil
}

// Close stops the plane's work, lets a commit that is under way finish, and closes the store.
func (p *Plane) Close() error {
	for _, w := range p.workspaces.Range {
		w.(*httpapi.Workspace).Gateway.Flush(p.running)
	}
	p.stop()
	p.work.Wait()
	return p.store.Close()
}

// Store returns "sqlite" or "postgres".
func (p *Plane) Store() string { return p.store.Name() }

// LoopbackOnly reports whether the plane was founded as one whose home holds everyone's keys.
func (p *Plane) LoopbackOnly() bool { return p.config.LoopbackOnly }

func (p *Plane) ready(ctx context.Context) error {
	_, err := p.store.Log(api.System).Head(ctx)
	return err
}

func (p *Plane) opened(name string) *httpapi.Workspace {
	w, _ := p.workspaces.Load(name)
	opened, _ := w.(*httpapi.Workspace)
	return opened
}
