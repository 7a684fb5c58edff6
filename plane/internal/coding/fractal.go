package coding

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/memory"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A recall gives so many memories unless it is asked for more, and up to maxOwn of the caller's process.
const defaultRecalled, maxOwn = 8, 16

// Fractal is assistants' memory of their work. Each memory is a note of the workspace's [memory.Library].
type Fractal struct {
	workspace *transition.Workspace
	knowledge *knowledge.Base
	memories  *memory.Library
}

// NewFractal returns that of a workspace whose ledger is not yet running.
func NewFractal(w *transition.Workspace, base *knowledge.Base, memories *memory.Library) *Fractal {
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.Remember) (_ api.Remember, err error) {
		r.Screened, err = screen(r.Screened)
		return r, err
	})
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.FinishProcess) (_ api.FinishProcess, err error) {
		r.Screened, err = screen(r.Screened)
		return r, err
	})
	return &Fractal{w, base, memories}
}

// Recall returns what a reader may see of a repository's memories, each at most once.
func (f *Fractal) Recall(ctx context.Context, reader knowledge.Reader, r api.Recollection) (recalled record.Recalled, err error) {
	shelf, err := f.memories.Shelf(ctx, reader, api.Key{Kind: record.KindRepository, ID: r.Repository}.String())
	if err != nil {
		return recalled, err
	}
	if recalled.Process, recalled.Authority, err = f.authority(ctx, reader.Call, r); err != nil {
		return recalled, err
	}
	handOffs, err := shelf.Where(func(m record.MemoryView) bool { return m.Fractal != nil && m.Fractal.Role == api.FractalHandOff }).Latest(ctx, 1)
	if err != nil {
		return recalled, err
	} else if handOffs != nil {
		recalled.HandOff = &handOffs[0]
	}
	if p := recalled.Process; p != nil {
		own := shelf.Where(func(m record.MemoryView) bool {
			return m.Fractal != nil && m.Fractal.Process == p.ID && m.ID != p.HandOff
		})
		if recalled.Own, err = own.Latest(ctx, maxOwn); err != nil {
			return recalled, err
		}
		slices.Reverse(recalled.Own)
	}
	given := slices.Concat(handOffs, recalled.Own)
	shelf = shelf.Where(func(m record.MemoryView) bool {
		return !slices.ContainsFunc(given, func(g record.MemoryView) bool { return g.ID == m.ID })
	})
	k := cmp.Or(r.K, defaultRecalled)
	if strings.TrimSpace(r.Query) == "" {
		recalled.Memories, err = shelf.Latest(ctx, k)
		return recalled, err
	}
	q, err := f.knowledge.Query(ctx, reader, api.Search{Query: r.Query, K: k})
	if err == nil {
		recalled.Memories, err = shelf.Best(ctx, q)
	}
	return recalled, err
}

// authority tries a note in the process, so that only policy says whether the caller could write.
func (f *Fractal) authority(ctx context.Context, call transition.Call, r api.Recollection) (*record.Process, string, error) {
	if checkID("process", r.Process) != nil {
		return nil, record.ReadOnlyRecall, nil //nolint:nilerr // it names no process
	}
	p, err := transition.Get[record.Process](ctx, f.workspace, r.Process)
	if err != nil || p.Principal != call.Principal || p.Checkout.Repository != r.Repository {
		return nil, record.ReadOnlyRecall, err
	}
	note, screenErr := screen(api.Screened{Text: "a trial"})
	trial, err := f.workspace.Try(ctx, call, api.Remember{Process: p.ID, Role: api.FractalNote, Cites: []string{p.ID}, Screened: note})
	if err := cmp.Or(screenErr, err); err != nil || trial.Verdict != api.Allow {
		return &p, record.ReadOnlyRecall, err
	}
	return &p, record.ReadWriteRecall, nil
}
