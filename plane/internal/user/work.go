package user

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Await returns an operation once it has ended or is unknown. Until then it tells
// waiting, if that is not nil, each time that it has looked.
func (u *User) Await(ctx context.Context, id string, waiting func(record.OperationView)) (op record.OperationView, err error) {
	for op.Version == 0 || op.Waiting() {
		if op.Version != 0 && waiting != nil {
			waiting(op)
		}
		after := op.Version
		op = record.OperationView{}
		if err := persist(ctx, func() error { return u.Watch(ctx, record.KindOperation, id, after, &op) }); err != nil {
			return op, err
		}
	}
	return op, nil
}

// Plan returns the dry run that a submission rested on, if there was one.
func (u *User) Plan(ctx context.Context, d api.Decision) (plan record.OperationView, err error) {
	var output struct {
		Plan string `json:"plan"`
	}
	if json.Unmarshal(d.Output, &output) == nil && output.Plan != "" {
		err = u.Get(ctx, record.KindOperation, output.Plan, &plan)
	}
	return plan, err
}

// Submit is [User.Ask] for an operation. If its dry run failed, the refusal gains the
// agent's cause, which the log keeps out of its entries.
func (u *User) Submit(ctx context.Context, submit api.Submit) (api.Decision, error) {
	d, err := u.Ask(ctx, submit)
	if err != nil || d.Verdict != api.Deny {
		return d, err
	}
	plan, err := u.Plan(ctx, d)
	if plan.Result != nil && plan.Result.Cause != "" {
		if i := slices.IndexFunc(d.Unmet, func(l api.Line) bool { return strings.Contains(l.Detail, plan.ID) }); i >= 0 {
			d.Unmet[i].Detail = plan.Result.Cause
		}
	}
	return d, err
}

// Qualify runs a capability's smoke and, if it is a candidate, asks for it to be
// qualified. It returns the last decision, and the smoke if one ran.
func (u *User) Qualify(ctx context.Context, name, agent string, waiting func(record.OperationView)) (d api.Decision, smoke record.OperationView, err error) {
	if d, err = u.Ask(ctx, api.SmokeCapability{Name: name, Agent: agent}); err != nil || d.Verdict != api.Allow {
		return d, smoke, err
	}
	if smoke, err = u.Await(ctx, d.ID, waiting); err != nil {
		return d, smoke, err
	}
	capability, err := Exactly[record.Capability](ctx, u, name)
	if err == nil && capability.State == record.Candidate {
		d, err = u.Ask(ctx, api.QualifyCapability{Name: name})
	}
	return d, smoke, err
}
