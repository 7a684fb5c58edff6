// Package gate puts an assistant's material actions to the plane's policy, and refuses those that it does
// not allow. Any other call passes untouched, with no file or connection opened.
package gate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Patience is how long a material action may wait for its answer. A harness runs the tool when a hook
// times out, so the hook's own time-out must be well above it.
const Patience = 10 * time.Second

// Undecided is an event's verdict when the plane gave none.
const Undecided = "undecided"

// A Gate is one installed hook's.
type Gate struct {
	// Home is called for a material action only.
	Home func() (home.Home, error)
	// SendCommand lets the approver read the command.
	SendCommand bool
	// Log is the hook's own, if it has one.
	Log string
	// Hook tells this hook from another that is installed for the same events.
	Hook string
	Now  func() time.Time
}

// An answer is a verdict, with what to tell the assistant unless it allows.
type answer struct {
	verdict api.Verdict
	says    string
}

// Check returns why a tool may not run, or "". It notes a material action's classes and verdict in the event.
func (g Gate) Check(ctx context.Context, in *hook.Input) (refusal string) {
	if in.Kind != hook.BeforeTool {
		return ""
	}
	c := callOf(in)
	if c.Classes == nil {
		return ""
	}
	in.Classes, in.Verdict = c.Classes, Undecided
	what := strings.Join(c.Classes, " and ")
	if c.Unread != nil {
		return fmt.Sprintf("Fabric refused this call: it mentions a material action (%s), and %v. Run that action as a short, plain command of its own.", what, c.Unread)
	}
	a, err := g.within(ctx, c, in.Event)
	switch {
	case errors.Is(err, errTwoRepositories):
		return fmt.Sprintf("Fabric refused this %s: %v.", what, err)
	case err != nil:
		return fmt.Sprintf("Fabric could not decide on this %s, so it did not run: %s. Do not try another way; tell the user, "+
			"who can check with `fabric-code status` and have you try again, or run it themselves. Other commands are not affected.", what, api.Printable(err.Error()))
	}
	if in.Verdict = string(a.verdict); a.verdict == api.Allow {
		return ""
	}
	return fmt.Sprintf("Fabric did not let this %s run. %s", what, a.says)
}

// within decides in [Patience], whatever hangs or panics.
func (g Gate) within(ctx context.Context, c call, e hook.Event) (answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, Patience, fmt.Errorf("there was no answer in %v", Patience))
	defer cancel()
	var a answer
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("the gate failed: %v", p)
			}
			done <- err
		}()
		a, err = g.decide(ctx, c, e)
	}()
	select {
	case err := <-done:
		return a, err
	case <-ctx.Done():
		return answer{}, context.Cause(ctx)
	}
}

func (g Gate) decide(ctx context.Context, c call, e hook.Event) (a answer, err error) {
	h, err := g.Home()
	if err != nil {
		return a, err
	}
	client, err := h.Client()
	if err != nil {
		return a, err
	}
	key, err := h.Key()
	if err != nil {
		return a, err
	}
	at, err := c.place(ctx)
	if err != nil {
		return a, err
	}
	ask := api.AskCommand{
		Harness: string(e.Harness), Classes: c.Classes, Forced: c.Forced,
		Command: c.digest(key, at.Branch, at.Routes), Checkout: at.checkout(), Branch: at.branch(),
	}
	if g.SendCommand {
		ask.Text = c.shown(at.within(c.dir))
	}
	notes, err := openNotes(ctx, h, g.Now())
	if err != nil {
		return a, err
	}
	defer notes.close()

	last := notes.of(ask)
	if last.sameCall(e, g.Hook, g.Now()) {
		notes.keep(ask, last.seenBy(e, g.Hook))
		return answer{last.Verdict, last.Says}, nil
	}
	next := note{Of: c.digest(key), At: g.Now(), Session: e.Session}
	if last.Verdict == api.Hold {
		next.Request = last.Request
		if a, err = waiting(ctx, client, last.Request); err != nil {
			return a, err
		}
	}
	if a.verdict == "" {
		ask.Lookups = h.Lookups(ask.Checkout.Repository, g.Now())
		d, err := client.Do(ctx, ask)
		if err != nil {
			return a, err
		}
		if d.Failure != "" {
			return a, fmt.Errorf("the plane failed (%s); `fabric why %d` says more", d.Failure, d.Index)
		}
		a, next.Request = answerOf(d), d.Request
		if d.Verdict != api.Allow {
			a.says = g.changed(at, ask, d, notes.heldElsewhere(ask, next.Of)) + a.says
		}
		if d.Verdict == api.Deny {
			return a, nil // it is asked afresh each time, as the assistant may have mended the cause
		}
	}
	next.Verdict, next.Says = a.verdict, a.says
	notes.keep(ask, next.seenBy(e, g.Hook))
	return a, nil
}

// changed says what no longer counts because the checkout has changed: an earlier request for the same call, or the lookups.
func (g Gate) changed(at place, ask api.AskCommand, d api.Decision, earlier string) (says string) {
	if earlier != "" {
		says = fmt.Sprintf("The checkout has changed since request %s (a file, the commit, the branch or a remote), so no approval of that one counts. ", earlier)
	}
	last := map[string]api.Digest{}
	for _, lookup := range ask.Lookups {
		last[lookup.Tool] = lookup.State
	}
	if slices.ContainsFunc(d.Unmet, func(l api.Line) bool { return l.ID == "consulted" }) &&
		slices.ContainsFunc(slices.Collect(maps.Values(last)), func(state api.Digest) bool { return state != at.State }) {
		says += "The checkout has changed since the lookups. "
	}
	if says != "" && g.Log != "" && slices.Contains(at.Changed, at.within(g.Log)) {
		says += "The hooks' own log is in it, and changes it at every event: tell the user to have Git ignore the log, or to install the hooks with one elsewhere. "
	}
	return says
}

// waiting answers for a request that is still held, or was rejected, since asking again would make another.
// Otherwise it gives no verdict.
func waiting(ctx context.Context, client *api.Client, id string) (answer, error) {
	var r record.RequestView
	err := client.Get(ctx, r.Kind(), id, &r)
	if _, answered := errors.AsType[*api.Problem](err); err != nil && !answered {
		return answer{}, err
	}
	switch r.State {
	case record.Held:
		return held(id), nil
	case record.Approved:
		return answer{api.Hold, "It has just been approved, and the plane is deciding it. Run exactly the same command again."}, nil
	case record.Rejected:
		says := fmt.Sprintf("Its request %s was rejected. Do not try again, or another way; tell the user.", id)
		if r.Reason != "" {
			says += fmt.Sprintf(" The approver's reason, in their own words: %q", r.Reason)
		}
		return answer{api.Deny, says}, nil
	default:
		return answer{}, nil
	}
}

func held(id string) answer {
	return answer{api.Hold, fmt.Sprintf("It is held for a person, who runs `fabric approve %s` or uses the console. Tell the user, and do not try another way. "+
		"Once it is approved, run exactly the same command, in the same folder and with no file changed: it then passes once.", id)}
}

func answerOf(d api.Decision) answer {
	switch d.Verdict {
	case api.Allow:
		return answer{verdict: api.Allow}
	case api.Hold:
		return held(d.Request)
	default:
		says := []string{fmt.Sprintf("Policy denied it (decision %d). Do not try another way. It requires:", d.Index)}
		for _, line := range d.Causes() {
			if line.Next != "" {
				line.Says += "; next: " + line.Next
			}
			says = append(says, api.Printable(line.Says))
		}
		return answer{api.Deny, strings.Join(says, "\n- ")}
	}
}
