package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

var (
	errReleased  = fmt.Errorf("live control of its sandbox has ended, so %w", errStopped)
	errNoSandbox = errors.New("this agent has no sandbox, or cannot reach it; name the attestor's folder as sandbox in its agent.yaml")
)

// Ready returns nil if the agent is running, and not paused.
func (s *Station) Ready() error {
	h := s.link.home
	switch _, err := journal.Peek(h.journalFile(), s.link.self.Key.Public().ID()); {
	case !errors.Is(err, journal.ErrInUse):
		return cmp.Or(err, errors.New("the agent is not running; start it with `fabric-agent run`"))
	case h.paused():
		return errPaused
	}
	return nil
}

// Sandbox returns the full path of a folder that the agent would offer under live control, or why it would not.
func (s *Station) Sandbox(name string) (string, error) {
	h := s.link.home
	c, err := h.config()
	if err != nil {
		return "", err
	}
	_, sandbox, _, err := c.resolve(h.guard())
	if err != nil || sandbox == "" {
		return "", fmt.Errorf("%s: %w", h.configFile(), cmp.Or(err, errNoSandbox))
	}
	return roots.Locate(sandbox, name)
}

// offerRehearsal adds the folder that is under live control to the roots. It takes only the fence on trust.
func (w *workstation) offerRehearsal(h home) {
	hold, ok := lock.Current(string(h))
	if !ok {
		return
	}
	var root Root
	err := errNoSandbox
	if w.sandbox != "" {
		root, err = roots.Rehearsal(w.sandbox, hold.Folder, hold.Fence)
	}
	if err != nil {
		w.missing = append(w.missing, fmt.Errorf("live control: %w", err))
		return
	}
	w.roots, w.rehearsal = append(w.roots, root), root.Name
}

// tether ties an order that touches the rehearsal's root to the lock. The context that it returns
// ends soon after the lock is no longer held for that root, and controlled looks at once.
func (h home) tether(ctx context.Context, o *order, root string) (_ context.Context, controlled func() error) {
	if root == "" || !o.touches(root) {
		return ctx, func() error { return nil }
	}
	ctx, cancel := context.WithCancelCause(ctx)
	controlled = func() error {
		if fence, ok := lock.Held(string(h)); !ok || record.RehearsalRoot(fence) != root {
			cancel(errReleased)
		}
		return context.Cause(ctx)
	}
	go func() {
		for controlled() == nil {
			sleep(ctx, haltEvery)
		}
	}()
	return ctx, controlled
}

func (o *order) touches(root string) bool {
	return slices.ContainsFunc(o.operation.Sources, func(p api.Path) bool { return p.Root() == root }) ||
		slices.ContainsFunc(o.operation.Targets, func(t record.Target) bool { return t.Path.Root() == root })
}
