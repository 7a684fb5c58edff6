package recording

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/candidate"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

var (
	errLate      = errors.New("it did not finish by its deadline")
	errAbandoned = errors.New("it is no longer wanted")
	unnameable   = regexp.MustCompile(`[^a-z0-9]+`)
)

// An analysis is one that this plane is running. Every plane may run it, and the first to finish has it logged.
type analysis struct {
	round       int
	cancel      context.CancelCauseFunc
	done, total atomic.Int64
}

// prepareAnalysis gives the graph a name, if the caller has not.
func (l *Library) prepareAnalysis(ctx context.Context, _ transition.Call, r api.StartAnalysis) (api.StartAnalysis, error) {
	recording, err := l.current(ctx, r.Recording)
	words := strings.Trim(unnameable.ReplaceAllString(strings.ToLower(recording.Ticket), "-"), "-")
	r.Name = cmp.Or(r.Name, cmp.Or(recording.Analysis, new(record.Analysis)).Name, strings.TrimRight(fmt.Sprintf("learnt-%.48s", words), "-"))
	return r, err
}

// analyse runs an analysis, and asks that it be recorded whole, or that its failure be.
func (l *Library) analyse(ctx context.Context, id string, asked record.Analysis) error {
	w := l.Workspace
	working, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	left := asked.Started.Add(asked.Deadline.Duration()).Sub(w.Now())
	working, stop := context.WithTimeoutCause(working, left, errLate)
	defer stop()

	a := &analysis{round: asked.Round, cancel: cancel}
	l.mu.Lock()
	l.analyses[id] = a
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.analyses[id] == a {
			delete(l.analyses, id)
		}
	}()

	end, err := l.conclude(working, id, asked.Name, a)
	switch cause := context.Cause(working); {
	case errors.Is(cause, errLate):
		end = api.EndAnalysis{Cause: errLate.Error()}
	case errors.Is(cause, errAbandoned):
		return nil
	case err != nil:
		return err // the job is tried again, until the deadline
	}
	end.Recording, end.Round = id, asked.Round
	return w.React(ctx, end)
}

func (l *Library) conclude(ctx context.Context, id, name string, a *analysis) (end api.EndAnalysis, err error) {
	w := l.Workspace
	r, err := l.current(ctx, id)
	if err != nil {
		return end, err
	}
	o, err := l.open(ctx, r)
	if err != nil {
		return end, err
	}
	a.total.Store(int64(len(o.Steps)))
	made, err := candidate.Make(ctx, o.Workspace, o.recording, name, shelf{w}, &a.done)
	if err != nil {
		return end, err
	}
	if end.Kept, err = keep(record.Findings{Salt: rand.Text(), Source: made.Source, Gaps: made.Gaps}); err != nil {
		return end, err
	}
	end.PlaneSealed, err = w.Seal(record.Analysed{
		Scope: w.Scope(), Recording: id, Revision: o.recording.Revision, Content: end.Content.Digest,
		Graph: made.Graph, Steps: made.Steps, Gaps: len(made.Gaps),
	}, id, end.Content.Digest)
	return end, err
}

// abandon stops the work on an analysis that a recording has moved past.
func (l *Library) abandon(r record.Recording) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if a := l.analyses[r.ID]; a != nil && (r.Analysis == nil || r.Analysis.Round > a.round || r.Analysis.Round == a.round && r.Analysis.State != record.Running) {
		a.cancel(errAbandoned)
	}
}

func (l *Library) progress(id string) *record.AnalysisProgress {
	l.mu.Lock()
	defer l.mu.Unlock()
	if a := l.analyses[id]; a != nil {
		return &record.AnalysisProgress{Done: int(a.done.Load()), Total: int(a.total.Load())}
	}
	return nil
}

// A shelf is a workspace as a [candidate.Shelf].
type shelf struct{ workspace *transition.Workspace }

func (s shelf) Capability(ctx context.Context, name string) (record.Capability, *contracts.Compiled, bool, error) {
	c, err := transition.Get[record.Capability](ctx, s.workspace, name)
	if err != nil || c.Version == 0 {
		return c, nil, false, err
	}
	bundle, bundleErr := s.workspace.Bundle(ctx)
	contract, err := operation.Contract(ctx, s.workspace, c.Digest)
	if err := cmp.Or(bundleErr, err); err != nil {
		return c, nil, false, err
	}
	return c, contract, slices.Contains(bundle.Settings.Recording.Usable, string(c.State)), nil
}

func (s shelf) Graph(ctx context.Context, id string) (api.Digest, error) {
	g, err := transition.Get[record.Graph](ctx, s.workspace, id)
	return g.Digest, err
}
