package operation

import (
	"context"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// choose returns the agent that paths mean, or nothing if none has their roots.
func (d *Desk) choose(ctx context.Context, provider string, sources, targets []api.Path) (string, error) {
	paths := slices.Concat(sources, targets)
	if len(paths) == 0 {
		return d.Any(ctx, provider)
	}
	var found []record.Agent
	sameFiles := true
	d.mu.Lock()
	for name := range d.byRoot[paths[0].Root()] {
		agent := d.stations[name].agent
		if slices.ContainsFunc(paths, func(p api.Path) bool { return !d.byRoot[p.Root()][name] }) {
			continue
		}
		found = append(found, agent)
		sameFiles = sameFiles && !slices.ContainsFunc(paths, func(p api.Path) bool { return rootID(agent, p)[0] != '*' })
	}
	d.mu.Unlock()
	switch {
	case len(found) == 1:
		return found[0].ID, nil
	case sameFiles:
		return d.best(ctx, found, provider, targets)
	}
	var names []string
	for _, agent := range found {
		names = append(names, agent.ID)
	}
	slices.Sort(names)
	return "", api.Invalidf("%s could be on any of %d agents (%s); say which with --agent", paths[0], len(names), strings.Join(names[:min(len(names), 5)], ", "))
}

// Any returns an agent for work that touches no root, or nothing if there is no agent.
func (d *Desk) Any(ctx context.Context, provider string) (string, error) {
	var active []record.Agent
	d.mu.Lock()
	for _, s := range d.stations {
		if s.agent.State == record.Active {
			active = append(active, s.agent)
		}
	}
	d.mu.Unlock()
	return d.best(ctx, active, provider, nil)
}

// best picks, among agents that would mean the same, the one most likely to start soon.
func (d *Desk) best(ctx context.Context, agents []record.Agent, provider string, targets []api.Path) (name string, err error) {
	if len(agents) == 0 {
		return "", nil
	}
	seen, err := d.presence.all(ctx)
	now, highest := d.workspace.Now(), -1
	for _, agent := range agents {
		score := 0
		if slices.ContainsFunc(agent.Providers, func(p record.ProviderHealth) bool { return p.Name == provider && p.Healthy }) {
			score += 2
		}
		if !slices.ContainsFunc(targets, func(p api.Path) bool {
			return !slices.Contains(agent.Roots, record.RootOffer{Name: p.Root(), Writable: true, Shared: true})
		}) {
			score += 2
		}
		if seen[agent.ID].Until > now && !agent.Paused {
			score++
		}
		if score > highest || score == highest && agent.ID < name {
			name, highest = agent.ID, score
		}
	}
	return name, err
}
