package operation

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Receive takes a file from the agent that is running an operation which sends files.
func (d *Desk) Receive(ctx context.Context, agent, id string, digest api.Digest, file io.Reader) error {
	op, err := d.leased(ctx, agent, id)
	if err != nil {
		return err
	}
	if len(op.Send) == 0 {
		return api.Problemf(http.StatusForbidden, "operation %s sends no file", id)
	}
	switch err := d.workspace.Store().PutHandoff(ctx, op.Step.Run, digest, file); {
	case errors.Is(err, store.ErrDigest):
		return api.Invalidf("what was sent as %s has another digest", digest)
	case errors.Is(err, store.ErrTooLarge):
		return api.Problemf(http.StatusRequestEntityTooLarge, "a hand-off may have %d MiB; use a shared root", api.MaxHandoffBytes>>20)
	default:
		return err
	}
}

// Deliver opens a file for the agent that is running an operation which reads it.
func (d *Desk) Deliver(ctx context.Context, agent, id string, digest api.Digest) (io.ReadCloser, int64, error) {
	op, err := d.leased(ctx, agent, id)
	if err != nil {
		return nil, 0, err
	}
	if !slices.ContainsFunc(op.Sources, func(p api.Path) bool { carried, ok := p.Carried(); return ok && carried == digest }) {
		return nil, 0, api.Problemf(http.StatusForbidden, "operation %s does not read %s", id, digest)
	}
	file, size, err := d.workspace.Store().OpenHandoff(ctx, op.Step.Run, digest)
	if errors.Is(err, store.ErrNotFound) {
		err = api.Problemf(http.StatusNotFound, "the plane no longer holds %s; `fabric resume %s` carries it again", digest, op.Step.Run)
	}
	return file, size, err
}

// leased returns a step that an agent is running. The logged start is its leave to move that step's files.
func (d *Desk) leased(ctx context.Context, agent, id string) (record.Operation, error) {
	op, err := transition.Get[record.Operation](ctx, d.workspace, id)
	if err == nil && (op.Agent != agent || op.State != record.Running || op.Step == nil) {
		err = api.Problemf(http.StatusForbidden, "%s is not running a step %.63q", agent, id)
	}
	return op, err
}
