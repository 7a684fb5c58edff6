package gateway

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/model/backend"
)

const (
	// unmetPool is the line of the route's gate that is unmet when no model is left.
	unmetPool = "pool"
	// unmetAdvice is the one that the kill switch leaves unmet.
	unmetAdvice = "advice"
	// codeOverflow is OpenAI's own, which clients look for.
	codeOverflow = "context_length_exceeded"
)

var (
	errChanging = api.Problemf(http.StatusServiceUnavailable, "the workspace's models keep changing; try again")
	errHungUp   = backend.Fail(api.HungUp, "the caller hung up, or the plane is shutting down")
	errOutlived = backend.Fail(api.TimedOut, "the call passed its lifetime")
)

// Error returns one in OpenAI's shape.
func Error(status int, code, format string, args ...any) *api.GatewayError {
	kind := "invalid_request_error"
	switch {
	case status == http.StatusUnauthorized:
		kind = "authentication_error"
	case status == http.StatusForbidden:
		kind = "permission_error"
	case status == http.StatusTooManyRequests:
		kind = "rate_limit_error"
	case status >= http.StatusInternalServerError:
		kind = "server_error"
	}
	return &api.GatewayError{Status: status, Type: kind, Code: code, Message: fmt.Sprintf(format, args...)}
}

func invalid(param, format string, args ...any) error {
	e := Error(http.StatusBadRequest, "invalid_request", format, args...)
	if param != "" {
		e.Param, e.Message = &param, param+": "+e.Message
	}
	return e
}

// CheckLane refuses a model that is no lane.
func CheckLane(lane string) error {
	if err := api.CheckLane(lane); err != nil {
		e := Error(http.StatusNotFound, "model_not_found", "%v", err)
		e.Param = new("model")
		return e
	}
	return nil
}

// denial words a route that was not allowed.
func (c *call) denial(d api.Decision) error {
	causes := d.Causes()
	var e *api.GatewayError
	switch {
	case d.Failure != "":
		e = Error(http.StatusInternalServerError, "undecided", "the route could not be decided, so it is denied; see `fabric why %d`", d.Index)
	case slices.ContainsFunc(causes, func(l api.Line) bool { return l.ID != unmetPool }):
		var lines []string
		for _, l := range causes {
			lines = append(lines, fmt.Sprintf("it requires that %s (next: %s)", l.Says, l.Next))
		}
		e = Error(http.StatusForbidden, "denied", "policy does not allow this call: %s", strings.Join(lines, "; "))
	case c.route.Overflow:
		e = Error(http.StatusBadRequest, codeOverflow, "the prompt, of about %d tokens, is too long for the lane %s, and nothing is cut: %s", c.prompt.likely, c.Lane, causes[0].Detail)
	default:
		e = Error(http.StatusServiceUnavailable, api.PoolExhausted, "%s: no model may serve the lane %s now: %s", api.PoolExhausted, c.Lane, causes[0].Detail)
	}
	e.Reasons, e.Fabric = c.route.Dropped, &api.Served{Decision: c.Decision, Lane: c.Lane}
	return e
}

// failure words a call that no model answered. Its outcome is that of the last model that could be reached.
func (c *call) failure(ctx context.Context) (api.CallOutcome, error) {
	outcome := api.Unavailable
	for _, a := range c.attempts {
		if a.Outcome != api.Unavailable || c.begun {
			outcome = a.Outcome
		}
	}
	if ctx.Err() != nil {
		outcome = failureOf(ctx, ctx.Err()).Outcome
	}
	reasons := map[string]string{}
	for _, choice := range c.route.Models {
		reasons[choice.Name] = "it was not tried"
	}
	maps.Copy(reasons, c.route.Dropped)
	for name, f := range c.failures {
		reasons[name] = fmt.Sprintf("%s (%.300s)", f.Outcome, c.secrets.Text(f.Says))
	}
	var lines []string
	for _, choice := range c.route.Models {
		lines = append(lines, choice.Name+": "+reasons[choice.Name])
	}
	for _, name := range slices.Sorted(maps.Keys(c.route.Dropped)) {
		lines = append(lines, name+": "+reasons[name])
	}
	status := cmp.Or(statuses[outcome], http.StatusBadGateway)
	code := cmp.Or(map[api.CallOutcome]string{api.Unavailable: api.PoolExhausted, api.Overflow: codeOverflow}[outcome], string(outcome))
	e := Error(status, code, "%s: no model answered in the lane %s: %s", code, c.Lane, strings.Join(lines, "; "))
	e.Reasons, e.Fabric = reasons, &c.Served
	return outcome, e
}

var statuses = map[api.CallOutcome]int{
	api.Overflow: http.StatusBadRequest, api.Rejected: http.StatusBadRequest, api.Busy: http.StatusTooManyRequests,
	api.Unavailable: http.StatusServiceUnavailable, api.NoMemory: http.StatusServiceUnavailable, api.HungUp: http.StatusServiceUnavailable,
	api.TimedOut: http.StatusGatewayTimeout,
}
