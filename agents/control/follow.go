package control

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// offerWait is several of the agent's looks at its workstation.
	offerWait = 15 * time.Second
	// retryEvery spaces out the questions to a plane that is restarting.
	retryEvery = time.Second
	// stopWait bounds the stop of a run that can no longer do anything.
	stopWait = 3 * time.Second
)

// A caller makes a request of the plane under one identity.
type caller func(context.Context, func(context.Context, *api.Client) error) error

// asPerson is the caller that can read a sandbox and a run, which an agent cannot.
func (s *Session) asPerson(ctx context.Context, request func(context.Context, *api.Client) error) error {
	ctx, cancel := context.WithTimeout(ctx, 2*api.MaxWait)
	defer cancel()
	person := *s.consent.Person
	person.Server = s.station.Self().Server
	return request(ctx, person.Client())
}

// persist repeats a request until the plane answers it.
func persist(ctx context.Context, as caller, request func(context.Context, *api.Client) error) error {
	for {
		err := as(ctx, request)
		if !worker.Transient(err) || api.StatusOf(err) == http.StatusUnauthorized {
			return err
		}
		select {
		case <-time.After(retryEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// watch is [api.Client.Watch] that outlasts the plane's absence.
func watch[T any](ctx context.Context, as caller, kind, id string, after int64) (v T, err error) {
	err = persist(ctx, as, func(ctx context.Context, c *api.Client) error { return c.Watch(ctx, kind, id, after, &v) })
	if err != nil {
		err = fmt.Errorf("the %s %s cannot be followed: %w", kind, id, err)
	}
	return v, err
}

// watchAgent calls offers whenever the plane knows of the root, and returns at a stop. A stop's
// marker may come and go between two looks, but it goes only once the agent's record has the stop.
func (s *Session) watchAgent(ctx context.Context, root string, offers func()) (err error) {
	for agent := (record.AgentView{}); agent.Stop == nil; {
		if agent, err = watch[record.AgentView](ctx, s.station.Call, record.KindAgent, s.station.Self().Name, agent.Version); err != nil {
			return err
		}
		if slices.ContainsFunc(agent.Roots, func(r record.RootOffer) bool { return r.Name == root }) {
			offers()
		}
	}
	return s.stopped()
}

// follow returns once the sandbox's one run has ended, or can no longer start.
func (s *Session) follow(ctx context.Context) error {
	id, err := awaitRun(ctx, s.asPerson, s.status.Sandbox)
	if err != nil {
		return err
	}
	s.status.Run, s.status.RunState = id, record.Running
	var run record.RunView
	for s.status.RunState == record.Running {
		if run, err = watch[record.RunView](ctx, s.asPerson, record.KindRun, id, run.Version); err != nil {
			return err
		}
		s.status.RunState = run.State
	}
	cause := fmt.Sprintf("its run %s has %s", id, run.State)
	if run.Cause != "" {
		cause += ": " + run.Cause
	}
	return ending{RunEnded, errors.New(cause)}
}

// awaitRun goes by the plane's clock, which it reads again each time, since this machine may have slept.
func awaitRun(ctx context.Context, as caller, name string) (string, error) {
	for {
		var info api.Info
		var sandbox record.Sandbox
		// In this order, a record that has no run when the time is up will never have one.
		err := persist(ctx, as, func(ctx context.Context, c *api.Client) (err error) {
			if info, err = c.Info(ctx); err != nil {
				return err
			}
			return c.Get(ctx, record.KindSandbox, name, &sandbox)
		})
		left := sandbox.Expires.Sub(info.Time)
		switch {
		case err != nil:
			return "", fmt.Errorf("the sandbox %s cannot be followed: %w", name, err)
		case sandbox.Run != "":
			return sandbox.Run, nil
		case left <= 0:
			return "", ending{Expired, fmt.Errorf("the sandbox expired unused at %s; make another with `fabric-attestor sandbox`", sandbox.Expires)}
		}
		changed, cancel := context.WithTimeout(ctx, left)
		_, _ = watch[record.Sandbox](changed, as, record.KindSandbox, name, sandbox.Version) // a lasting error comes again above
		cancel()
	}
}

// stopRun tries to spare a run the wait for a root that is gone for good.
func (s *Session) stopRun(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWait)
	defer cancel()
	_ = s.asPerson(ctx, func(ctx context.Context, c *api.Client) error { // the status says if it is still running
		if _, err := c.Do(ctx, api.StopRun{Run: s.status.Run, Reason: "live control ended: " + s.status.Cause}); err != nil {
			return err
		}
		var run record.RunView
		err := c.Get(ctx, record.KindRun, s.status.Run, &run)
		if err == nil {
			s.status.RunState = run.State
		}
		return err
	})
}
