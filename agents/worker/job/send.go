package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// readBack checks that files are as a step wrote them. None is sent unless all are.
func readBack(ctx context.Context, j Job) Result {
	paths := slices.Sorted(maps.Keys(j.Expect))
	txn, err := roots.Begin(ctx, j.Roots, roots.Plan{Tag: j.Tag, Links: j.Links, Calls: []roots.Paths{{Sources: paths}}})
	if err != nil {
		return Refuse(err)
	}
	defer txn.Close()
	view := txn.View(ctx, 0)
	for _, path := range paths {
		switch file, err := view.Open(path); {
		case errors.Is(err, fs.ErrNotExist):
			return Refuse(fmt.Errorf("%s: it is gone since the step wrote it; put it back, or start a new run", path))
		case roots.Refused(err):
			return Refuse(fmt.Errorf("%s: it has changed since the step wrote it (%w)", path, err))
		case err != nil:
			return Refuse(err)
		case file.Digest() != j.Expect[path]:
			return Refuse(fmt.Errorf("%s: it has changed since the step wrote it (its digest is %s, not %s); put it back, or start a new run",
				path, file.Digest().Short(), j.Expect[path].Short()))
		}
	}
	if err := j.send(ctx, view, paths); err != nil {
		return Refuse(err)
	}
	read, _, _ := txn.Digests()
	return Result{Outcome: record.OutcomeSucceeded, Read: read}
}

// sendTargets uploads what a dry run would have written.
func (e *execution) sendTargets(ctx context.Context) error {
	for i, call := range e.Calls {
		if err := e.send(ctx, e.txn.ReadBack(ctx, i), call.Targets); err != nil {
			return err
		}
	}
	return nil
}

// send uploads those of paths that are in Send. A view yields only the bytes that were hashed.
func (j Job) send(ctx context.Context, view *roots.View, paths []api.Path) error {
	for _, path := range paths {
		if !slices.Contains(j.Send, path) {
			continue
		}
		file, err := view.Open(path)
		if err != nil {
			return err
		}
		if err := j.Upload(ctx, file); err != nil {
			return fmt.Errorf("%s: it could not be handed over: %w", path, err)
		}
	}
	return nil
}
