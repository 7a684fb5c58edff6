package api

import (
	"context"
	"net/url"
)

// TryPlan reads into v, a record.PlanView, what rules alone would plan. Nothing is logged, and no model is asked.
func (c *Client) TryPlan(ctx context.Context, plan MakePlan, v any) error {
	return c.call(ctx, request{path: "/plans/trial", body: plan}, v)
}

// PlanOutcome returns how a plan's run ended, for a replan to answer.
func (c *Client) PlanOutcome(ctx context.Context, plan string) (outcome RunOutcome, err error) {
	err = c.call(ctx, request{path: "/plans/" + url.PathEscape(plan) + "/outcome"}, &outcome)
	return outcome, err
}

// Calibration reads a record.Calibration into v.
func (c *Client) Calibration(ctx context.Context, v any) error {
	return c.call(ctx, request{path: "/plans/calibration"}, v)
}

// DraftDefinition reads a record.Drafted into v.
func (c *Client) DraftDefinition(ctx context.Context, draft DraftDefinition, v any) error {
	return c.call(ctx, request{path: "/definitions/draft", body: draft}, v)
}

// AdviceStatus reads a record.AdviceStatus into v.
func (c *Client) AdviceStatus(ctx context.Context, v any) error {
	return c.call(ctx, request{path: "/advice"}, v)
}

// ReviewArt reads a record.Consulted into v. Its record, which lists under the request's id, has the remarks.
func (c *Client) ReviewArt(ctx context.Context, review ReviewArt, v any) error {
	return c.call(ctx, request{path: "/advice/art", body: review}, v)
}
