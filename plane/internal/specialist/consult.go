package specialist

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

var (
	errLate  = errors.New("its deadline passed")
	errMuted = errors.New("advice was switched off")
)

// Advice is what came of a request. Its answer is empty unless the log says that it counts.
type Advice struct {
	record.Consulted
	Answer   Answer
	Envelope record.Envelope
}

// Consult puts a brief to the specialist of a referral, if that has one. An error is the plane's own, or ctx's.
func (g *Gateway) Consult(ctx context.Context, ref Referral, b Brief) (Advice, error) {
	w := g.workspace
	byRules := func(why string) (Advice, error) {
		return Advice{Consulted: record.Consulted{Role: ref.Role, Outcome: record.ByRules, Why: why}, Envelope: b.Envelope()}, nil
	}
	if !ref.Made() {
		return byRules(ref.Why)
	}
	p, err := b.fit(ref.Role, ref.window, min(ref.output, ref.window/4))
	if err != nil {
		return byRules(fmt.Sprintf("the task does not fit the %d tokens that %s and the budget leave for a call", ref.window, ref.ask.Model))
	}
	if ref.ask.Envelope, err = p.envelope.Digest(); err != nil {
		return Advice{}, err
	}
	// A caller who left now would leave a request open that nobody knew of.
	asked, err := w.Do(context.WithoutCancel(ctx), g.observing(ref.Call), ref.ask)
	if err != nil {
		return Advice{}, err
	} else if asked.Verdict != api.Allow {
		return byRules(fmt.Sprintf("policy did not allow advice; see fabric why %d", asked.Index))
	}

	limited, done := g.until(ctx, ref.ask.Budget.Seconds)
	s := g.sit(limited, ref.caller(ref.ask.Model), ref.ask.Lane, p, ref.ask.Budget)
	done()
	state, err := g.end(context.WithoutCancel(ctx), ref, record.ConsultationID(ref.About, asked.ID), p, s)
	a := Advice{Envelope: p.envelope, Consulted: record.Consulted{
		Role: ref.Role, Outcome: string(state), Advice: record.ConsultationID(ref.About, asked.ID), Model: ref.ask.Model, Calls: len(s.calls),
	}}
	switch {
	case state == record.Heeded:
		a.Answer, a.Concerns = s.answer, s.answer.Concerns
	case s.fault != nil:
		a.Why = s.fault.Error()
	default:
		a.Why = "it came after its deadline, over its budget, or after a stop"
	}
	return a, cmp.Or(err, ctx.Err())
}

// until returns a context that ends at a deadline, or with the kill switch.
func (g *Gateway) until(ctx context.Context, deadline api.Seconds) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	limited, stop := context.WithTimeoutCause(ctx, deadline.Duration(), errLate)
	go func() {
		if _, err := transition.Await(limited, g.workspace, g.workspace.Name, func(r record.Routing) bool { return r.Muted != nil }); err == nil {
			cancel(errMuted)
		}
	}()
	return limited, func() { stop(); cancel(nil) }
}

// A sitting is the calls for one prompt.
type sitting struct {
	answer Answer
	calls  []string
	tokens int64
	// fault is why there is no answer. If cut is set, that is no fault of what the model said.
	fault error
	cut   bool
}

// sit asks until an answer passes its checks, within a budget.
func (g *Gateway) sit(ctx context.Context, caller gateway.Caller, lane string, p *prompt, budget api.Allowance) (s sitting) {
	most := p.envelope.Context.Prompt.Count + p.envelope.Context.Reserved
	for try := 0; try < budget.Calls && s.tokens+most <= budget.Tokens; try++ {
		reply, err := g.models.Say(ctx, caller, p.request(lane, try > 0))
		failure, _ := errors.AsType[*api.GatewayError](err)
		switch {
		case err == nil:
			s.calls, s.tokens = append(s.calls, reply.Fabric.Call), s.tokens+reply.Usage.PromptTokens+reply.Usage.CompletionTokens
		case failure != nil && failure.Fabric != nil && failure.Fabric.Call != "":
			s.calls, s.tokens = append(s.calls, failure.Fabric.Call), s.tokens+most
		}
		switch {
		case ctx.Err() != nil:
			s.fault, s.cut = context.Cause(ctx), true
		case failure != nil && (failure.Code == string(api.Malformed) || failure.Code == string(api.BrokeSchema)):
			s.fault = errors.New("its answer does not fit the schema")
		case err != nil:
			s.fault, s.cut = errors.New("the call failed; see `fabric model status`"), true
		case *reply.Choices[0].FinishReason == "length":
			s.fault = errors.New("its answer went past its limit of tokens")
		default:
			s.answer, s.fault = p.read(reply.Choices[0].Message.Text())
		}
		if s.fault == nil || s.cut {
			break
		}
	}
	return s
}

// end logs a sitting, and returns the gate's word on it.
func (g *Gateway) end(ctx context.Context, ref Referral, id string, p *prompt, s sitting) (record.State, error) {
	w, end := g.workspace, api.EndAdvice{Advice: id, Outcome: string(record.Heeded), Calls: s.calls, Tokens: s.tokens}
	switch {
	case s.cut:
		end.Outcome = string(record.Discarded)
	case s.fault != nil:
		end.Outcome = string(record.Unusable)
	case ref.About != "":
		var err error
		remarks := record.Remarks{Scope: w.Scope(), Request: ref.About, Model: ref.ask.Model, Weights: ref.ask.Weights, Envelope: p.envelope, Concerns: s.answer.Concerns}
		if end.PlaneSealed, err = w.Seal(remarks, id, ref.ask.Envelope); err != nil {
			return "", err
		}
	}
	result, err := w.Do(ctx, g.observing(transition.AsPlane), end)
	ended, _ := transition.Written[record.Consultation](result.Entry)
	return cmp.Or(ended.State, record.Discarded), err
}

// View adds an art review's remarks.
func (g *Gateway) View(ctx context.Context, c record.Consultation) (view record.ConsultationView, err error) {
	if view.Consultation = c; c.Seal != "" {
		view.Remarks, err = transition.Statement[record.Remarks](ctx, g.workspace, c.Seal)
	}
	if errors.Is(err, store.ErrErased) {
		err = nil
	}
	return view, err
}
