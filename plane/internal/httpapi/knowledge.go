package httpapi

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/weave"
)

func knowledgeRoutes(registry huma.Registry) []route {
	return []route{
		retrieval(route{id: "knowledge", path: "/knowledge", summary: "The collections, the collectors' health, and how ready the indexes are."}, record.KindSource,
			func(ctx context.Context, c *call, reader knowledge.Reader) (view record.KnowledgeView, err error) {
				if view, err = c.Knowledge.View(ctx, reader); err == nil {
					view.Memory, err = c.Memories.Index.Status(ctx)
				}
				return view, err
			}),
		asking(registry, route{id: "search", path: "/knowledge/search", summary: "The best passages. Only a call of a model is logged, and not the query."}, record.KindSource,
			func(ctx context.Context, c *call, reader knowledge.Reader, s api.Search) (record.Found, error) {
				if s.About != "" {
					return record.Found{}, api.Invalidf("about is for memories")
				}
				return c.Adviser.Search(ctx, reader, s)
			}),
		asking(registry, route{id: "question", path: "/knowledge/ask", summary: "An answer whose citations exist, or the passages, or a gap."}, record.KindSource,
			func(ctx context.Context, c *call, reader knowledge.Reader, q api.Question) (record.Advice, error) {
				return c.Adviser.Ask(ctx, reader, q)
			}),
		asking(registry, route{id: "recall", path: "/memories/search", summary: "The best of what was learnt."}, record.KindMemory,
			func(ctx context.Context, c *call, reader knowledge.Reader, s api.Search) (record.Found, error) {
				q, err := c.Knowledge.Query(ctx, reader, s)
				if s.Collection != "" || s.Follow {
					err = api.Invalidf("collection and follow are for sources")
				}
				if err != nil {
					return record.Found{}, err
				}
				return c.Memories.Search(ctx, reader, q, s.About)
			}),
		retrieval(route{
			id: "memories", path: "/memories", summary: "The latest of what was learnt. next only says that there is more.",
			query: map[string]string{"about": "Only those with this scope.", "type": "outcome, approval, rate or note.", "limit": "At most 1000, which is the default."},
		}, record.KindMemory, func(ctx context.Context, c *call, reader knowledge.Reader) (page api.Page[record.MemoryView], err error) {
			limit, err := c.limit()
			if err != nil {
				return page, err
			}
			return c.Memories.List(ctx, reader, c.URL.Query().Get("about"), c.URL.Query().Get("type"), int(limit))
		}),
		retrieval(route{id: "memory", path: "/memories/{id}", summary: "One memory, by its id or a unique prefix of it."}, record.KindMemory,
			func(ctx context.Context, c *call, reader knowledge.Reader) (record.MemoryView, error) {
				return c.Memories.Show(ctx, reader, c.param("id"))
			}),
		retrieval(route{
			id: "lineage", path: "/lineage", summary: "What the log and the sources link to one thing.",
			query: map[string]string{"of": "KIND/ID, or a name whose kind is plain.", "depth": "Edges from it, from 1 to 4. Default: 2."},
		}, record.KindSource, func(ctx context.Context, c *call, reader knowledge.Reader) (record.Lineage, error) {
			depth, err := number("depth", c.URL.Query().Get("depth"), 2)
			if err := cmp.Or(err, checkText(c.URL.Query().Get("of"))); err != nil {
				return record.Lineage{}, err
			}
			return c.Lineage.Around(ctx, reader, c.URL.Query().Get("of"), int(depth))
		}),
	}
}

func (c *call) retriever() (knowledge.Reader, error) {
	readable, err := c.reader()
	return knowledge.Reader{Caller: gateway.Caller{Call: c.caller.Call}, May: readable}, err
}

// retrieval completes a route for those who may read a kind of record.
func retrieval[V any](r route, kind string, get func(context.Context, *call, knowledge.Reader) (V, error)) route {
	r.replies = []any{*new(V)}
	r.serve = func(s *server, c *call) (any, error) {
		reader, err := c.retriever()
		if err := cmp.Or(err, c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: kind}})); err != nil {
			return nil, err
		}
		ctx, done := s.patient(c)
		defer done()
		return get(ctx, c, reader)
	}
	return r
}

// asking is [retrieval] with a body.
func asking[B, V any](registry huma.Registry, r route, kind string, answer func(context.Context, *call, knowledge.Reader, B) (V, error)) route {
	r.body = reflect.TypeFor[B]()
	schema := registry.Schema(r.body, false, "")
	return retrieval(r, kind, func(ctx context.Context, c *call, reader knowledge.Reader) (none V, _ error) {
		var body B
		if err := c.decode(registry, schema, api.MaxBodyBytes, func(data []byte) error { return api.Unmarshal(data, &body) }); err != nil {
			return none, err
		}
		return answer(ctx, c, reader, body)
	})
}

// sources lists those that are not removed, unless that state is asked for.
func (c *call) sources() (any, error) {
	given := c.URL.Query()
	state, collection := record.State(given.Get("state")), given.Get("collection")
	if !slices.Contains([]record.State{"", record.Active, record.Degraded, record.Unavailable}, state) {
		return c.page(nil, plainView)
	}
	reader, readerErr := c.retriever()
	limit, err := c.limit()
	if err := cmp.Or(readerErr, err); err != nil {
		return nil, err
	}
	prefix := given.Get("prefix")
	return c.Knowledge.List(c.Context(), reader, func(s record.Source) bool {
		return (state == "" || s.State == state) && (collection == "" || strings.EqualFold(s.Collection, collection)) && strings.HasPrefix(s.ID, prefix)
	}, given.Get("cursor"), int(limit))
}

func (c *call) source(r *engine.Record) (any, error) {
	reader, err := c.retriever()
	if err != nil {
		return nil, err
	}
	return viewOf(r, func(s record.Source) (any, error) { return c.Knowledge.Show(c.Context(), reader, s) })
}

func (c *call) conversation(extent weave.Extent) lister {
	return func(r *engine.Record) (any, error) {
		return viewOf(r, func(conversation record.Conversation) (any, error) {
			return c.Weave.View(c.Context(), conversation, extent)
		})
	}
}
