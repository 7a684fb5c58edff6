package coding

import (
	"context"
	"errors"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A Foreman asks the assessor about watched work. What follows from its answer is the gate's to say.
type Foreman struct {
	workspace *transition.Workspace
	models    *gateway.Gateway
}

// NewForeman returns that of a workspace whose ledger is not yet running.
func NewForeman(w *transition.Workspace, models *gateway.Gateway) *Foreman {
	f := &Foreman{w, models}
	transition.Prepare(w, prepareStart)
	transition.Prepare(w, f.assess)
	return f
}

// Assessor returns the model that would serve a caller now.
func (f *Foreman) Assessor(ctx context.Context, call transition.Call) (api.Assessor, error) {
	server, err := f.models.Serving(ctx, gateway.Caller{Call: call}, api.LaneAssess)
	if err != nil {
		return api.Assessor{}, api.Problemf(http.StatusConflict, "the Foreman has no assessor: %v", err)
	}
	a := api.Assessor{Model: server.Card.Name, Location: server.Card.Location}
	for _, node := range server.Card.Pool() {
		a.URLs = append(a.URLs, node.URL)
	}
	return a, nil
}

// assess fills in the assessment. No text goes to a model unless a trial of the gate says that it is due.
func (f *Foreman) assess(ctx context.Context, call transition.Call, r api.AssessWatch) (api.AssessWatch, error) {
	began := f.workspace.Now()
	sizes, err := measure(r.Brief)
	if err != nil {
		return r, err
	}
	request, tokens := question(r)
	a := &api.Assessment{Brief: sizes.Digest, Turns: len(r.Turns), Tokens: tokens}
	_, a.Longest = extremes(r.Turns)
	r.Assessment = a

	if err := f.workspace.Sync(ctx); err != nil {
		return r, err
	}
	watch, err := transition.Get[record.Watch](ctx, f.workspace, call.Principal)
	if err != nil {
		return r, err
	}
	trial, err := f.workspace.Try(ctx, call, r)
	var step api.ForemanStep
	if err != nil || trial.Verdict != api.Allow || json.Unmarshal(trial.Output, &step) != nil || !step.Due || watch.Watch != r.Watch {
		return r, err
	}

	call.Key = "" // which is the assessment's, and not its route's
	wishes := api.Wishes{Only: watch.Consent.Model, Local: watch.Consent.Location == api.Local}
	reply, err := f.models.Say(ctx, gateway.Caller{Call: call, Wishes: wishes}, request)
	if err == nil {
		a.Call, a.Tokens = reply.Fabric.Call, reply.Usage.TotalTokens
		a.Probabilities = probabilities(reply.Choices[0].Message.Text())
	} else if failure, ok := errors.AsType[*api.GatewayError](err); ok {
		a.Failure = failure.Code
	}
	a.Took = api.Seconds(f.workspace.Now().Sub(began).Seconds())
	return r, ctx.Err()
}
