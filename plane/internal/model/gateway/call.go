package gateway

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/model/backend"
	"github.com/fabric-intelligence/fabric/plane/internal/model/lesson"
	"github.com/fabric-intelligence/fabric/plane/internal/model/pool"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// A busy server is asked again after a backoff, or after what it asks for, unless that is over maxWait.
	backoff, maxWait = 200 * time.Millisecond, 3 * time.Second
	// maxReported is above any real count of tokens.
	maxReported = 1 << 30
)

// A Caller is who asks, and on what terms.
type Caller struct {
	transition.Call
	api.Wishes
	// confidential is set if the plane wrote the prompt. That keeps the call apart from lessons, and under the kill switch.
	confidential bool
}

// A call is one allowed route, as it is carried out.
type call struct {
	*Gateway
	api.Served
	principal string
	entry     *api.Entry
	route     api.Route
	cards     *cards
	settings  *engine.ModelSettings
	advice    lesson.Advice
	// reserved is set if a budget holds something for it.
	reserved bool
	prompt   size
	began    time.Time

	attempts []api.Attempt
	failures map[string]*backend.Failure // each model's last
	// begun is set once the caller has some of an answer, after which no other may follow.
	begun bool
}

// An attempt asks one model, and returns the bytes that it was given. With each piece it calls pause, which
// stops the model's clock, and then what that returns, which starts it afresh.
type attempt func(ctx context.Context, t backend.Target, choice api.Choice, pause func() (restart func())) (end backend.End, heard int, err error)

// open has a call routed.
func (g *Gateway) open(ctx context.Context, caller Caller, request api.RouteModel, prompt size, question string) (*call, error) {
	request.Wishes, request.Least, request.Advice = caller.Wishes, prompt.least, caller.confidential
	if caller.confidential {
		question = ""
	}
	c := &call{Gateway: g, principal: caller.Principal, prompt: prompt, began: time.Now()}
	var result transition.Result
	err := g.onCurrent(ctx, func(cards *cards, settings *engine.ModelSettings) (err error) {
		c.cards, c.settings = cards, settings
		if err := g.checkWishes(ctx, cards, caller.Wishes); err != nil {
			return err
		}
		if c.advice, err = g.Lessons.Like(ctx, request.Lane, question, settings.Lessons.Shown); err != nil {
			return err
		}
		conditions := g.conditions(ctx, cards, settings, request.Lane)
		conditions.Lessons = slices.Sorted(maps.Keys(c.advice))
		request.Most, caller.Observed = prompt.most+int64(len(c.advice.Text(conditions.Lessons))), conditions
		if err := g.deciding.Acquire(ctx, 1); err != nil {
			return err
		}
		defer g.deciding.Release(1)
		// A caller who left now would leave a reservation that nobody knew of.
		result, err = g.workspace.Do(context.WithoutCancel(ctx), caller.Call, request)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.entry, c.Served = result.Entry, api.Served{Decision: result.Index, Call: result.ID, Lane: request.Lane}
	if json.Unmarshal(result.Output, &c.route) != nil {
		c.route = api.Route{}
	}
	if c.route.Keep = c.route.Keep && !caller.confidential; result.Verdict != api.Allow {
		return nil, c.denial(result.Decision)
	}
	c.reserved = slices.ContainsFunc(c.entry.Writes, func(w api.Write) bool { return w.Kind == record.KindBudget })
	return c, nil
}

// checkWishes refuses a name that no card has had: a misspelt exclusion would exclude nothing.
func (g *Gateway) checkWishes(ctx context.Context, c *cards, w api.Wishes) error {
	for _, name := range slices.Concat([]string{w.Prefer, w.Only}, w.Exclude) {
		if name == "" || c.models[name] != nil {
			continue
		}
		if err := api.CheckModelName(name); err != nil {
			return invalid("", "%v", err)
		}
		if err := g.workspace.Sync(ctx); err != nil {
			return err
		}
		if m, err := g.workspace.Record(ctx, api.Key{Kind: record.KindModel, ID: name}); err != nil {
			return err
		} else if m.Version == 0 {
			return invalid("", "there is no model %q; name it as a reply does", name)
		}
	}
	return nil
}

// carry tries the route's models in turn, and then settles the call.
func (c *call) carry(ctx context.Context, try attempt) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.settings.Lifetime.Duration(), errOutlived)
	defer cancel()
	answered := false
	for i, choice := range c.route.Models {
		m := c.cards.models[choice.Name]
		if m == nil || m.Card.Location != choice.Location || c.begun || ctx.Err() != nil || i > 0 && choice.Location != api.Local && !c.stands(ctx) {
			continue
		}
		if answered = c.tryModel(ctx, m, choice, try); answered {
			break
		}
	}
	end := api.CallEnd{Outcome: api.Answered, Latency: time.Since(c.began).Milliseconds(), Attempts: c.attempts}
	var err error
	if !answered {
		end.Outcome, err = c.failure(ctx)
	}
	done := c.settler.add(c.principal, c.Call, end, c.reserved || len(c.Failed) > 0 || c.teaches())
	if done != nil { // so that the caller's next route sees what this one spent or found
		select {
		case <-done:
		case <-time.After(maxSettling):
		}
	}
	return err
}

func (c *call) teaches() bool { return c.route.Keep && c.Location == api.Cloud }

// stands reports whether nothing has changed since the route that could close the cloud: the mode, a card, the policy or a stop.
func (c *call) stands(ctx context.Context) bool {
	return c.workspace.Sync(ctx) == nil && !slices.ContainsFunc(c.entry.Reads, func(read api.Read) bool {
		if read.Kind != record.KindRouting && read.Kind != record.KindWorkspace {
			return false
		}
		r, err := c.workspace.Record(ctx, read.Key)
		return err != nil || r.Version != read.Version
	})
}

// tryModel reports whether a model answered, on any of the few nodes that it is tried on.
func (c *call) tryModel(ctx context.Context, m *pool.Model, choice api.Choice, try attempt) bool {
	var tried []string
	for retries := 0; ; retries++ {
		url, failure := c.tryOnce(ctx, m, choice, tried, try)
		if failure == nil {
			return true
		}
		// A budget has reserved for one answer of each model, and a fault of the request's would only recur.
		paid := failure.Worked && (c.reserved || choice.Location != api.Local)
		if retries >= c.settings.Retries || c.begun || paid || ctx.Err() != nil || failure.Outcome == api.Overflow || failure.Outcome == api.Rejected {
			return false
		}
		if m.HasOther(append(tried, url)) {
			tried = append(tried, url)
		} else if failure.Outcome != api.Busy || failure.Wait > maxWait || !sleep(ctx, max(failure.Wait, backoff+rand.N(backoff))) {
			return false
		}
		if choice.Location != api.Local && !c.stands(ctx) {
			return false
		}
	}
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func (c *call) tryOnce(whole context.Context, m *pool.Model, choice api.Choice, avoid []string, try attempt) (url string, failure *backend.Failure) {
	timeout := c.settings.Lanes[c.Lane].Timeout.Duration()
	if m.Card.Timeout != 0 {
		timeout = m.Card.Timeout.Duration()
	}
	ctx, cancel := context.WithCancelCause(whole)
	defer cancel(nil)
	timer := time.AfterFunc(timeout, func() { cancel(backend.Fail(api.TimedOut, "it said nothing for %s", timeout)) })
	defer timer.Stop()

	var end backend.End
	began, heard := time.Now(), 0
	c.Location = choice.Location
	lease, err := m.Take(ctx, avoid)
	sent := err == nil
	if sent {
		end, heard, err = try(ctx, lease.Target, choice, func() func() {
			timer.Stop()
			return func() { timer.Reset(timeout) }
		})
	}
	failure = failureOf(ctx, err)
	if lease != nil {
		url = lease.URL
		lease.End(failure)
	}
	a := api.Attempt{Model: choice.Name, Location: choice.Location, Outcome: api.Answered, Latency: time.Since(began).Milliseconds()}
	if sent && (failure == nil || failure.Worked || heard > 0) {
		// Nobody knows what a broken call came to, and a hang-up must not be a way round a budget.
		if c.count(&a, end, heard); failure != nil && choice.Output != 0 && end.Output <= 0 {
			if a.Output, a.Estimated = choice.Output, true; end.Input <= 0 {
				a.Input = c.prompt.most
			}
		}
		a.Cost = m.Card.Price.Of(a.Input, a.Output)
	}
	if failure != nil {
		if a.Outcome = failure.Outcome; c.failures == nil {
			c.failures = map[string]*backend.Failure{}
		}
		c.Failed, c.failures[choice.Name] = append(c.Failed, a), failure
	}
	c.attempts = append(c.attempts, a)
	return url, failure
}

func failureOf(ctx context.Context, err error) *backend.Failure {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if failure, ok := errors.AsType[*backend.Failure](err); ok {
		return failure
	}
	return errHungUp
}

// count takes the tokens that a back end reported, and estimates those that it did not.
func (c *call) count(a *api.Attempt, end backend.End, heard int) {
	if a.Input = end.Input; a.Input <= 0 || a.Input > maxReported {
		a.Input, a.Estimated = c.prompt.likely, true
	}
	if a.Output = end.Output; a.Output < 0 || a.Output > maxReported || a.Output == 0 && heard > 0 {
		a.Output, a.Estimated = likely(heard), true
	}
}

// usage is that of the attempt that answered.
func (c *call) usage() *api.TokenUsage {
	a := c.attempts[len(c.attempts)-1]
	return &api.TokenUsage{PromptTokens: a.Input, CompletionTokens: a.Output, TotalTokens: a.Input + a.Output, Estimated: a.Estimated}
}
