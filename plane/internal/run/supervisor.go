package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/commission"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A walk that fails for a reason outside the run, such as the database, waits twice as long each time.
const firstRetry, lastRetry = 200 * time.Millisecond, 10 * time.Minute

var (
	// errOver ends a walk whose run has left its round.
	errOver = errors.New("the run is over")
	// errHalted ends the work that a failure elsewhere has made pointless.
	errHalted = errors.New("another step failed")
	// errHeldUp means that a step was refused only because of a stop or a suspension, and is to be asked for again.
	errHeldUp = errors.New("it was held up")
)

// A fault is why a run cannot go on. Any other error is the plane's own, and passes.
type fault string

func (f fault) Error() string { return string(f) }

func faultf(format string, args ...any) error { return fault(fmt.Sprintf(format, args...)) }

// A Supervisor walks each of one workspace's runs through its graph.
type Supervisor struct {
	workspace   *transition.Workspace
	desk        *operation.Desk
	commissions *commission.Monitor
	sources     *sources.Reader

	ctx      context.Context
	shutdown context.CancelFunc
	started  chan struct{}
	walking  sync.WaitGroup

	mu     sync.Mutex
	rounds map[string]*round // by run
}

// A round is one run, from its start or a resumption until it stops or ends.
type round struct {
	number     int
	over, halt context.CancelCauseFunc
	begun      map[string]record.StepCounts // by node, only to be shown
}

// NewSupervisor sets up a workspace's supervisor, before its ledger runs.
func NewSupervisor(ctx context.Context, w *transition.Workspace, desk *operation.Desk, commissions *commission.Monitor, reader *sources.Reader) (*Supervisor, error) {
	s := &Supervisor{workspace: w, desk: desk, commissions: commissions, sources: reader, started: make(chan struct{}), rounds: map[string]*round{}}
	s.ctx, s.shutdown = context.WithCancel(context.WithoutCancel(ctx))
	transition.Prepare(w, s.prepare)
	transition.Prepare(w, s.prepareReplan)
	// The plane may have died between a run's end and its clearing up.
	holding, err := w.Store().HandoffRuns(ctx)
	for _, id := range holding {
		run, runErr := transition.Get[record.Run](ctx, w, id)
		if err = cmp.Or(err, runErr); runErr == nil {
			s.clearUp(run)
		}
	}
	return s, cmp.Or(err, transition.Follow(ctx, w, s.note, record.Running))
}

// Run supervises until ctx ends.
func (s *Supervisor) Run(ctx context.Context) {
	close(s.started)
	<-ctx.Done()
	s.mu.Lock()
	s.shutdown()
	s.mu.Unlock()
	s.walking.Wait()
}

func (s *Supervisor) note(run record.Run) {
	s.clearUp(run)
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rounds[run.ID]
	if r != nil && (run.State != record.Running || run.Round != r.number) {
		r.over(errOver)
		delete(s.rounds, run.ID)
		r = nil
	}
	if run.State != record.Running || s.ctx.Err() != nil {
		return
	}
	if r == nil {
		ctx, over := context.WithCancelCause(s.ctx)
		wanted, halt := context.WithCancelCause(ctx)
		r = &round{run.Round, over, halt, map[string]record.StepCounts{}}
		s.rounds[run.ID] = r
		s.walking.Go(func() { s.supervise(ctx, wanted, run) })
	}
	if run.Failure != "" {
		r.halt(errHalted)
	}
}

// supervise walks a round until it is over. wanted ends sooner if a node fails.
func (s *Supervisor) supervise(ctx, wanted context.Context, run record.Run) {
	<-s.started
	if run.Commission != nil {
		s.walking.Go(func() { s.endWithCommission(ctx, run) })
	}
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		err := s.walk(ctx, wanted, run.ID, run.Round)
		if err == nil || ctx.Err() != nil {
			return
		}
		s.workspace.Log.Warn("a run could not be moved on", "run", run.ID, "retry", pause, "error", err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// clearUp has a run's carried files dropped when it stops or ends. Another round carries them again.
func (s *Supervisor) clearUp(run record.Run) {
	w, key := s.workspace, api.Key{Kind: record.KindRun, ID: run.ID}
	if w.Jobs.Drop(key); run.State != record.Running {
		w.Jobs.Set(key, 0, func(ctx context.Context) error { return w.Store().DropHandoffs(ctx, run.ID) })
	}
}
