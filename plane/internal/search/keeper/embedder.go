package keeper

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// patience is how long a search waits for its query's vector.
const patience = 5 * time.Second

// An Embedder is the lane embed, as one caller. Each of its calls is routed and logged like any other.
type Embedder struct {
	Workspace *transition.Workspace
	Gateway   *gateway.Gateway
	Caller    gateway.Caller
}

// Model implements [search.Embedder].
func (e Embedder) Model(ctx context.Context) (search.Model, error) {
	server, err := e.Gateway.Serving(ctx, e.Caller, api.LaneEmbed)
	if errors.Is(err, gateway.ErrEmptyLane) {
		return search.Model{}, search.ErrNoModel
	} else if err != nil {
		return search.Model{}, err
	}
	bundle, err := e.Workspace.Bundle(ctx)
	if err != nil {
		return search.Model{}, err
	}
	settings, longest := bundle.Settings.Knowledge.Embedding, ""
	for part := range settings.Prefixes {
		if strings.Contains(strings.ToLower(server.Card.Served()), strings.ToLower(part)) && (len(part) > len(longest) || len(part) == len(longest) && part < longest) {
			longest = part
		}
	}
	return search.Model{Name: server.Card.Name, Digest: server.Digest, Prefixes: settings.Prefixes[longest], Context: server.Card.Context, Agreement: settings.Agreement}, nil
}

// Embed implements [search.Embedder].
func (e Embedder) Embed(ctx context.Context, m search.Model, texts []string) (vectors [][]float32, err error) {
	e.Caller.Only = m.Name
	reply, err := e.Gateway.Embed(ctx, e.Caller, api.EmbeddingRequest{Model: api.LaneEmbed, Input: texts})
	if gateway.Overflowed(err) {
		return nil, fmt.Errorf("%w: %w", search.ErrTooLong, err)
	} else if err != nil {
		return nil, err
	}
	for _, item := range reply.Data {
		vectors = append(vectors, item.Embedding.([]float32))
	}
	return vectors, nil
}

// Query returns one whose text is embedded at most once, however many indexes it is put to.
func (e Embedder) Query(ctx context.Context, text string) search.Query {
	model := sync.OnceValues(func() (search.Model, error) { return e.Model(ctx) })
	return search.Query{Text: text, Model: model, Probe: sync.OnceValues(func() (search.Probe, error) {
		m, err := model()
		if err != nil {
			return search.Probe{}, err
		}
		var probe search.Probe
		failed := make(chan error, 1)
		// The call goes on without the search, so that a model which is slow to load is there for the next.
		go func() {
			var err error
			probe, err = search.NewProbe(context.WithoutCancel(ctx), e, m, text)
			failed <- err
		}()
		select {
		case err := <-failed:
			return probe, err
		case <-time.After(patience):
			return search.Probe{}, fmt.Errorf("%s gave the query no vector within %s", m.Name, patience)
		case <-ctx.Done():
			return search.Probe{}, ctx.Err()
		}
	})}
}

// Lexical returns a query that asks no model.
func Lexical(text string) search.Query {
	return search.Query{Text: text, Model: func() (search.Model, error) { return search.Model{}, errors.New("that was asked for") }}
}
