package gateway

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// ErrEmptyLane means that no card scores in a lane.
var ErrEmptyLane = errors.New("no model is in the lane")

// A Server is the model that would be asked first.
type Server struct {
	Card api.ModelCard
	// Digest is that of its files, if its server tells it.
	Digest string
}

// Serving says who would serve a short prompt of the plane's for a caller now, or why nobody would. It logs nothing, so the plane can do without a model quietly.
func (g *Gateway) Serving(ctx context.Context, caller Caller, lane string) (s Server, err error) {
	err = g.onCurrent(ctx, func(c *cards, settings *engine.ModelSettings) error {
		if len(c.Lanes[lane]) == 0 {
			return fmt.Errorf("%w %s; add one, as with `fabric model discover OLLAMA_URL | fabric model add -`", ErrEmptyLane, lane)
		}
		caller.Observed = g.conditions(ctx, c, settings, lane)
		trial, err := g.workspace.Try(ctx, caller.Call, api.RouteModel{Lane: lane, Wishes: caller.Wishes, Advice: lane != api.LaneEmbed, Least: 1, Most: shortPrompt})
		if err != nil {
			return err
		}
		var route api.Route
		_ = json.Unmarshal(trial.Output, &route) // a gate that gives none routes nothing
		switch causes := trial.Causes(); {
		case len(causes) > 0 && causes[0].ID == unmetAdvice:
			return fmt.Errorf("advice from models is off (%s); see `fabric advice status`", causes[0].Detail)
		case len(causes) > 0 && causes[0].ID == unmetPool:
			return fmt.Errorf("no model can serve the lane %s now (%s); see `fabric model status`", lane, causes[0].Detail)
		case len(causes) > 0 && causes[0].ID == engine.UnmetPermitted:
			return fmt.Errorf("policy does not let %s use models", caller.Principal)
		case len(causes) > 0:
			return fmt.Errorf("policy does not let %s use the lane %s: it requires that %s", caller.Principal, lane, causes[0].Says)
		case len(route.Models) == 0 || c.models[route.Models[0].Name] == nil:
			return fmt.Errorf("policy routes the lane %s to no model", lane)
		}
		m := c.models[route.Models[0].Name]
		s = Server{m.Card, m.Digest()}
		return nil
	})
	return s, err
}

// Overflowed reports whether a call failed because its prompt was too long.
func Overflowed(err error) bool {
	e, ok := errors.AsType[*api.GatewayError](err)
	return ok && e.Code == codeOverflow
}

// Say has a lane answer in plain text. The prompt holds content that can be erased, so it neither becomes a lesson nor is shown any.
func (g *Gateway) Say(ctx context.Context, caller Caller, r api.ChatRequest) (*api.Completion, error) {
	caller.confidential, r.Stream = true, false
	return g.Chat(ctx, caller, r, nil)
}
