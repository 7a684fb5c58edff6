package httpapi

import (
	"cmp"
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

func planRoutes(registry huma.Registry) []route {
	return []route{
		asking(registry, route{id: "plan-trial", path: "/plans/trial", summary: "What rules alone would plan. Nothing is logged, and no model is asked."}, record.KindCapability,
			func(ctx context.Context, c *call, _ knowledge.Reader, r api.MakePlan) (record.PlanView, error) {
				return c.Planner.Try(ctx, c.caller.Call, r)
			}),
		retrieval(route{id: "plan-outcome", path: "/plans/{id}/outcome", summary: "How a plan's run ended, and the World State, for a replan to answer."}, record.KindWorkspace,
			func(ctx context.Context, c *call, reader knowledge.Reader) (api.RunOutcome, error) {
				plan, err := named[record.Plan](c, c.param("id"))
				if err != nil {
					return api.RunOutcome{}, err
				}
				return c.Planner.Outcome(ctx, reader, plan)
			}),
		retrieval(route{id: "calibration", path: "/plans/calibration", summary: "The latest plans' confidence, against how their runs ended."}, record.KindPlan,
			func(ctx context.Context, c *call, _ knowledge.Reader) (record.Calibration, error) {
				return c.Planner.Calibrate(ctx)
			}),
		asking(registry, route{id: "definition-draft", path: "/definitions/draft", summary: "The file of a definition for a goal. Only advice is logged."}, record.KindDefinition,
			func(ctx context.Context, c *call, _ knowledge.Reader, r api.DraftDefinition) (record.Drafted, error) {
				return c.Planner.Draft(ctx, c.caller.Call, r)
			}),
		retrieval(route{id: "advice", path: "/advice", summary: "Whether advice is on, and who would advise the caller in each role."}, record.KindSpecialist,
			func(ctx context.Context, c *call, _ knowledge.Reader) (record.AdviceStatus, error) {
				return c.Specialists.Status(ctx, c.caller.Call)
			}),
		asking(registry, route{id: "art-review", path: "/advice/art", summary: "A specialist's remarks on the sheets of a visual review. They decide nothing."}, record.KindWorkspace,
			func(ctx context.Context, c *call, reader knowledge.Reader, r api.ReviewArt) (record.Consulted, error) {
				held, err := named[record.Request](c, r.Request)
				if err != nil {
					return record.Consulted{}, err
				}
				return c.Specialists.ReviewArt(ctx, reader, c.Desk, held, r.Bounds)
			}),
	}
}

// named returns the record that the caller means by an id or a prefix, if they may read it.
func named[T record.Value](c *call, id string) (value T, err error) {
	if id == "" {
		err = api.Invalidf("name the %s", value.Kind())
	}
	if err := cmp.Or(err, checkText(id)); err != nil {
		return value, err
	}
	r, err := c.find(api.Key{Kind: value.Kind(), ID: id})
	if err != nil {
		return value, err
	}
	return transition.Decode[T](r)
}

func (c *call) consultation(r *engine.Record) (any, error) {
	return viewOf(r, func(advice record.Consultation) (any, error) { return c.Specialists.View(c.Context(), advice) })
}
