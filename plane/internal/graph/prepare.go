package graph

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Prepare has the plane compile each graph that is registered, and check what one that is published rests on.
func Prepare(w *transition.Workspace) {
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.RegisterGraph) (api.RegisterGraph, error) {
		return compile(ctx, w, r)
	})
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.PublishGraph) (api.PublishGraph, error) {
		return r, cmp.Or(w.Sync(ctx), standing.RefreshGraph(ctx, w, r.Graph))
	})
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.ResumeGraph) (api.ResumeGraph, error) {
		return r, cmp.Or(w.Sync(ctx), standing.RefreshGraph(ctx, w, r.Graph))
	})
}

func compile(ctx context.Context, w *transition.Workspace, r api.RegisterGraph) (api.RegisterGraph, error) {
	if err := w.Sync(ctx); err != nil {
		return r, err
	}
	g, err := language.Compile(r.File, []byte(r.Source), Resolver(ctx, w))
	if faults, ok := errors.AsType[language.Faults](err); ok {
		return r, api.Invalidf("%v", faults)
	}
	digest, digestErr := language.Digest(g)
	if err := cmp.Or(err, digestErr); err != nil {
		return r, err
	}
	r.PlaneSealed, err = w.Seal(record.Registration{Scope: w.Scope(), Graph: g, Digest: digest, Source: r.Source, Salt: rand.Text()}, g.ID(), digest)
	return r, err
}

// Resolver gives the contracts in force in a workspace.
func Resolver(ctx context.Context, w *transition.Workspace) language.Resolver {
	return func(name string) (*contracts.Compiled, []api.Digest, error) {
		c, err := transition.Get[record.Capability](ctx, w, name)
		if err != nil || c.Version == 0 {
			return nil, nil, err
		}
		contract, err := operation.Contract(ctx, w, c.Digest)
		return contract, append(c.Inherits, c.Digest), err
	}
}

// Find returns a graph by its exact id, as it was compiled. Nothing resolves to a latest version.
func Find(ctx context.Context, w *transition.Workspace, id string) (record.GraphView, error) {
	g, err := transition.Get[record.Graph](ctx, w, id)
	if err != nil {
		return record.GraphView{}, err
	}
	if g.Version == 0 {
		return record.GraphView{}, api.Problemf(http.StatusNotFound, "there is no graph %.80q; name one as NAME@VERSION, as `fabric get graph` lists them", id)
	}
	return View(ctx, w, g)
}

// View returns a graph with its nodes and its file.
func View(ctx context.Context, w *transition.Workspace, g record.Graph) (record.GraphView, error) {
	registration, err := transition.Statement[record.Registration](ctx, w, g.Seal)
	if err != nil {
		return record.GraphView{}, err
	}
	return record.GraphView{Graph: g, Compiled: &registration.Graph, Source: registration.Source}, nil
}
