package recommission

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

var recommission = transition.Action[api.Recommission, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.Recommission, f *facts) error {
		f.Created.Load(d, r.Name)
		return nil
	},
}

// successions tells System's gate what only another log can show.
type successions struct {
	system *transition.Workspace
	logs   Logs

	summing   singleflight.Group
	manifests sync.Map // api.Digest by origin
}

// prepare finds nothing unless the request names a workspace's latest log, and that is closed.
func (s *successions) prepare(ctx context.Context, call transition.Call, r api.Recommission) (api.Recommission, error) {
	r.Found = nil
	if err := s.system.Sync(ctx); err != nil || !s.system.MayAsk(ctx, call, r) {
		return r, err
	}
	return s.find(ctx, r, false)
}

// suppose prepares a trial as if the log were closed, so that what would be refused is known while it is still open.
func (s *successions) suppose(ctx context.Context, r api.Recommission) (api.Recommission, error) {
	r.Found = nil
	if err := s.system.Sync(ctx); err != nil {
		return r, err
	}
	r, err := s.find(ctx, r, true)
	if r.Found != nil {
		r.Found.Previous.Checkpoint = "" // whoever may try system's policy need not be a reader of that log
	}
	return r, err
}

func (s *successions) find(ctx context.Context, r api.Recommission, trial bool) (api.Recommission, error) {
	system, systemErr := transition.Get[record.Workspace](ctx, s.system, api.System)
	next, err := transition.Get[record.Workspace](ctx, s.system, r.Name)
	if err := cmp.Or(systemErr, err); err != nil || next.Version == 0 || next.Log() != r.Log {
		return r, err
	}
	old, err := s.logs.Open(ctx, api.LogName(r.Name, r.Log))
	if err != nil {
		return r, err
	}
	if err := old.Sync(ctx); err != nil || !old.Closed() && !trial {
		return r, err
	}
	next.Founders, next.RecoveryKey, next.Bundle = r.Founders, system.RecoveryKey, system.Bundle
	if r.KeepPolicy {
		own, err := transition.Get[record.Workspace](ctx, old, r.Name)
		if err != nil {
			return r, err
		}
		next.Bundle = own.Bundle
	}
	next.Previous = &api.Predecessor{Number: r.Log, Trust: old.Trust(), Checkpoint: string(old.Head().Checkpoint)}
	if trial {
		next.Previous.Manifest = api.DigestOf(nil) // a stand-in, since an open log has none
	} else if next.Previous.Manifest, err = s.manifest(ctx, old); err != nil {
		return r, err
	}
	first, err := s.logs.Rehearse(ctx, next)
	if err != nil {
		return r, err
	}
	r.Found = &api.Succession{Previous: *next.Previous, Bundle: next.Bundle}
	if first.Verdict != api.Allow {
		cause := first.Causes()[0]
		r.Found.Refusal = "it requires that " + cause.Says + " (" + cmp.Or(cause.Detail, cause.ID) + ")"
	}
	return r, nil
}

// manifest reads a whole log, which may take longer than a caller waits. So it goes on without them, and their retry gets the result.
func (s *successions) manifest(ctx context.Context, closed *transition.Workspace) (api.Digest, error) {
	origin := closed.Trust().Origin
	if digest, ok := s.manifests.Load(origin); ok {
		return digest.(api.Digest), nil
	}
	select {
	case result := <-s.summing.DoChan(origin, func() (any, error) {
		digest, err := manifestOf(context.WithoutCancel(ctx), closed)
		if err == nil {
			s.manifests.Store(origin, digest)
		}
		return digest, err
	}):
		return result.Val.(api.Digest), result.Err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// manifestOf sums the very archive that an auditor would get.
func manifestOf(ctx context.Context, closed *transition.Workspace) (api.Digest, error) {
	export, err := audit.OpenClosed(ctx, closed, nil)
	if err != nil {
		return "", err
	}
	in, out := io.Pipe()
	defer in.Close()
	go func() { out.CloseWithError(export.Write(ctx, out)) }()
	for archive, m := tar.NewReader(in), api.NewManifest(); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return m.Print(io.Discard)
		}
		if err == nil {
			err = m.Add(header.Name, archive)
		}
		if err != nil {
			return "", err
		}
	}
}
