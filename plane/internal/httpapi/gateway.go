package httpapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
)

const (
	modelHeader = "Fabric-Model"
	// chunkTimeout is how long a client has to take one chunk of a stream.
	chunkTimeout = time.Minute
)

var modelRoutes = []route{
	{
		id: "models", path: "/models", summary: "Who would serve each lane now and why, the pool, budgets, and this month's usage.",
		replies: []any{record.ModelsView{}}, serve: (*server).models,
	},
	{
		id: "chat", path: api.GatewayPath + "/chat/completions", summary: "OpenAI: a chat completion, whole or as a stream of events. The model is a lane.",
		body: reflect.TypeFor[api.ChatRequest](), replies: []any{api.Completion{}}, gateway: true, serve: (*server).chat,
	},
	{
		id: "embeddings", path: api.GatewayPath + "/embeddings", summary: "OpenAI: vectors, from the lane embed.",
		body: reflect.TypeFor[api.EmbeddingRequest](), replies: []any{api.Embeddings{}}, gateway: true, serve: (*server).embeddings,
	},
	{
		id: "lanes", path: api.GatewayPath + "/models", summary: "OpenAI: the lanes, as models.", replies: []any{api.LaneList{}}, gateway: true,
		serve: func(*server, *call) (any, error) {
			list := api.LaneList{Object: "list"}
			for _, lane := range api.Lanes {
				list.Data = append(list.Data, laneObject(lane))
			}
			return list, nil
		},
	},
	{
		id: "lane", path: api.GatewayPath + "/models/{lane}", summary: "OpenAI: one lane.", replies: []any{api.LaneObject{}}, gateway: true,
		serve: func(_ *server, c *call) (any, error) {
			return laneObject(c.param("lane")), gateway.CheckLane(c.param("lane"))
		},
	},
}

func laneObject(lane string) api.LaneObject {
	return api.LaneObject{ID: lane, Object: "model", OwnedBy: "fabric"}
}

func (*server) models(c *call) (any, error) {
	readable, err := c.reader()
	if err := cmp.Or(err, c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: record.KindModel}})); err != nil {
		return nil, err
	}
	return c.Gateway.View(c.Context(), c.caller.Call, readable)
}

func (c *call) lesson(r *engine.Record) (any, error) {
	return viewOf(r, func(lesson record.Lesson) (any, error) { return c.Gateway.Lessons.View(c.Context(), lesson) })
}

// ask reads a request to a lane, and calls f.
func ask[R any](s *server, c *call, f func(context.Context, gateway.Caller, R) (any, error)) (any, error) {
	wishes, err := api.ParseWishes(c.Header)
	if err != nil {
		return nil, err
	}
	body, err := c.read(api.MaxPromptBytes)
	if err != nil {
		return nil, err
	}
	request, err := gateway.Parse[R](body)
	if err != nil {
		return nil, err
	}
	ctx, done := s.patient(c)
	defer done()
	return f(ctx, gateway.Caller{Call: c.caller.Call, Wishes: wishes}, request)
}

// patient returns a context for waiting on a model. It ends with the request, or part of the way through a shutdown.
func (s *server) patient(c *call) (context.Context, func()) {
	ctx, cancel := context.WithCancel(c.Context())
	stop := context.AfterFunc(s.Draining, func() { time.AfterFunc(s.Grace/2, cancel) })
	return ctx, func() { stop(); cancel() }
}

func (s *server) embeddings(c *call) (any, error) {
	return ask(s, c, func(ctx context.Context, caller gateway.Caller, r api.EmbeddingRequest) (any, error) {
		reply, err := c.Gateway.Embed(ctx, caller, r)
		if err == nil {
			name(c.out, reply.Model, reply.Fabric)
		}
		return reply, err
	})
}

func (s *server) chat(c *call) (any, error) {
	return ask(s, c, func(ctx context.Context, caller gateway.Caller, r api.ChatRequest) (any, error) {
		begun := false
		reply, err := c.Gateway.Chat(ctx, caller, r, func(chunk *api.Completion) error {
			if !begun {
				begun = true
				name(c.out, chunk.Model, chunk.Fabric)
				c.out.Header().Set("Content-Type", "text/event-stream")
				c.out.Header().Set("Cache-Control", "no-store")
				c.out.Header().Set("X-Accel-Buffering", "no")
			}
			return c.event(chunk)
		})
		switch {
		case !begun && err == nil:
			name(c.out, reply.Model, reply.Fabric)
			return reply, nil
		case !begun:
			return nil, err
		case err == nil:
			_ = c.event(nil) // the caller has gone
		default:
			_ = c.event(api.GatewayFailure{Error: s.gatewayError(c.Request, err)}) // likewise
		}
		return nil, nil
	})
}

// event sends one of a stream's. nil is its end.
func (c *call) event(value any) (err error) {
	data := []byte("[DONE]")
	if value != nil {
		if data, err = json.Marshal(value, jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
	}
	control := http.NewResponseController(c.out)
	_ = control.SetWriteDeadline(time.Now().Add(chunkTimeout)) // every real connection supports it
	defer control.SetWriteDeadline(time.Time{})                //nolint:errcheck // likewise
	_, err = c.out.Write(append(append([]byte("data: "), data...), "\n\n"...))
	return cmp.Or(err, control.Flush())
}

// name puts a reply's model and decision in its headers.
func name(w http.ResponseWriter, model string, served *api.Served) {
	if model != "" {
		w.Header().Set(modelHeader, model)
	}
	if served != nil {
		w.Header().Set(decisionHeader, strconv.FormatInt(served.Decision, 10))
	}
}

// atGateway reports whether a request is an OpenAI client's, even one with the wrong base URL.
func atGateway(r *http.Request) bool {
	return strings.Contains(r.URL.Path, api.GatewayPath+"/") || strings.HasSuffix(r.URL.Path, "/chat/completions")
}

// gatewayError gives any error OpenAI's shape.
func (s *server) gatewayError(r *http.Request, err error) *api.GatewayError {
	if e, ok := errors.AsType[*api.GatewayError](err); ok {
		return e
	}
	p := s.problem(r, err)
	switch p.Status {
	case http.StatusUnprocessableEntity:
		return gateway.Error(http.StatusBadRequest, "invalid_request", "%s", p.Detail)
	case http.StatusUnauthorized:
		return gateway.Error(p.Status, "invalid_api_key", "the API key is not accepted: %s", p.Detail)
	case http.StatusNotFound:
		return gateway.Error(p.Status, "not_found", "%s. The gateway has chat/completions, embeddings and models, below /v1/workspaces/WORKSPACE%s", p.Detail, api.GatewayPath)
	default:
		return gateway.Error(p.Status, strings.ToLower(strings.ReplaceAll(p.Title, " ", "_")), "%s", p.Detail)
	}
}
