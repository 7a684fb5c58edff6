package worker

import (
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// RecordingFolder is the folder of an agent's home that holds all that its recorder keeps. No root may reach it.
const RecordingFolder = "agent-recording"

// A Station is an enrolled agent as the commands that work beside it see it, whether or not it is running.
type Station struct{ link *link }

// OpenStation reads the agent in home. A server, if given, is used instead of its own.
func OpenStation(home, server string) (*Station, error) {
	h, self, err := enrolled(home)
	if err != nil {
		return nil, err
	}
	l, err := newLink(h, self, server)
	return &Station{l}, err
}

// Home is an absolute path.
func (s *Station) Home() string { return string(s.link.home) }

// Self returns the agent's credential, with the plane's present address.
func (s *Station) Self() *credential.Credential {
	return s.link.home.locate(*s.link.self, s.link.server)
}

// Call makes a request that is soon over, as the agent, wherever the plane serves now.
func (s *Station) Call(ctx context.Context, request func(context.Context, *api.Client) error) error {
	return s.link.call(ctx, request)
}

// Roots returns those that can be used now, with their links resolved.
func (s *Station) Roots() ([]Root, error) {
	c, err := s.link.home.config()
	if err != nil {
		return nil, err
	}
	usable, _, err := roots.Resolve(c.Roots, s.link.home.guard())
	return usable, err
}

// Allows reports whether the agent's configuration lets a provider run.
func (s *Station) Allows(provider string) bool {
	c, err := s.link.home.config()
	return err == nil && (!c.Limited() || slices.Contains(c.Providers, provider))
}

// Transient reports whether a request that ended with err may yet be decided if it is sent again.
func Transient(err error) bool { return transient(err) && !errors.Is(err, ErrRevoked) }

// Halted reports whether an emergency stop is on that the plane may not have yet.
func (s *Station) Halted() bool { return errors.Is(s.link.home.halted(), errHalted) }

// Stopped reports whether the plane says that this agent has an emergency stop. One that does not answer says nothing.
func (s *Station) Stopped(ctx context.Context) bool {
	var agent record.AgentView
	err := s.Call(ctx, func(ctx context.Context, c *api.Client) error {
		return c.Get(ctx, record.KindAgent, s.link.self.Name, &agent)
	})
	return err == nil && agent.Stop != nil
}
