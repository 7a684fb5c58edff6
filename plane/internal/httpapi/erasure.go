package httpapi

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fabric-intelligence/fabric/api"
)

func erasureRoute(registry huma.Registry) route {
	body := reflect.TypeFor[api.AskErasure]()
	schema := registry.Schema(body, false, "")
	return route{
		id: "erasure", path: "/erasures/plan", summary: "The requests that would erase some content, with every copy. Nothing is logged.",
		body: body, replies: []any{api.ErasurePlan{}},
		serve: func(_ *server, c *call) (any, error) {
			var ask api.AskErasure
			if err := c.decode(registry, schema, api.MaxBodyBytes, func(body []byte) error { return api.Unmarshal(body, &ask) }); err != nil {
				return nil, err
			}
			return c.Eraser.Plan(c.Context(), c.caller.Call, ask)
		},
	}
}
