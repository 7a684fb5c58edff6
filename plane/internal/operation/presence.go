package operation

import (
	"context"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// betweenPolls is how long an agent counts as online after a poll ends.
	betweenPolls = 3 * time.Second
	// shareInterval is how often sightings are stored, for other planes and for after a restart.
	shareInterval = time.Second
)

// presence is when each agent was last seen. It is for people: no decision reads it.
type presence struct {
	workspace *transition.Workspace

	mu     sync.Mutex
	agents map[string]*sighting
}

type sighting struct {
	store.Sighting
	polls    int
	unshared bool
}

// enter notes the start of a poll, and returns what notes its end.
func (p *presence) enter(agent string, clock api.Time) (leave func()) {
	p.update(agent, func(s *sighting) { s.polls, s.Skew = s.polls+1, clock.Sub(s.Seen).Milliseconds() })
	return func() { p.update(agent, func(s *sighting) { s.polls-- }) }
}

func (p *presence) update(agent string, change func(*sighting)) {
	now := p.workspace.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.agents[agent] == nil {
		p.agents[agent] = &sighting{Sighting: store.Sighting{Agent: agent}}
	}
	s := p.agents[agent]
	s.Seen, s.Until, s.unshared = now, now.Add(betweenPolls), true
	if change(s); s.polls > 0 {
		s.Until = s.Until.Add(api.MaxWait)
	}
}

// all returns the latest sighting of each agent by any plane.
func (p *presence) all(ctx context.Context) (map[string]store.Sighting, error) {
	stored, err := p.workspace.Store().Sightings(ctx)
	latest := make(map[string]store.Sighting, len(stored))
	for _, s := range stored {
		latest[s.Agent] = s
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for agent, s := range p.agents {
		if s.Seen >= latest[agent].Seen {
			latest[agent] = s.Sighting
		}
	}
	return latest, err
}

func (p *presence) share(ctx context.Context) {
	for tick := time.Tick(shareInterval); ctx.Err() == nil; {
		select {
		case <-tick:
		case <-ctx.Done(): // once more, to say that the polls have ended
		}
		var unshared []store.Sighting
		p.mu.Lock()
		for _, s := range p.agents {
			if s.unshared {
				unshared, s.unshared = append(unshared, s.Sighting), false
			}
		}
		p.mu.Unlock()
		if unshared != nil {
			brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), shareInterval)
			_ = p.workspace.Store().See(brief, unshared) // the next poll repeats it
			cancel()
		}
	}
}
