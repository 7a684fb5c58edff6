package httpapi

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/approval"
	"github.com/fabric-intelligence/fabric/plane/internal/coding"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
)

func codingRoutes(registry huma.Registry) []route {
	return []route{
		asking(registry, route{id: "fractal", path: "/fractal/recall", summary: "A repository's latest hand-off and memories, and whether the caller may add to them."}, record.KindMemory,
			func(ctx context.Context, c *call, reader knowledge.Reader, r api.Recollection) (record.Recalled, error) {
				return c.Fractal.Recall(ctx, reader, r)
			}),
		{
			id: "assessor", path: "/assessor", summary: "Where the text of the caller's watch would go.", replies: []any{api.Assessor{}},
			serve: func(_ *server, c *call) (any, error) { return c.Foreman.Assessor(c.Context(), c.caller.Call) },
		},
	}
}

// request adds what a request shows, for those who may read that.
func (c *call) request(r record.Request) (record.RequestView, error) {
	view, err := approval.View(c.Context(), c.Workspace.Workspace, r)
	if err == nil && c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: engine.KindShown, ID: r.ID}, Owner: r.Requester}) == nil {
		view.Shown, err = coding.Shown(c.Context(), c.Workspace.Workspace, view)
	}
	return view, err
}
