// Package pool chooses among the servers of a model, and makes room on them.
//
// All that it knows is one plane's, and is kept in memory: what a gate needs of it is logged as observed.
package pool

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/model/backend"
)

const (
	defaultParallel = 4
	// A model is failing on a node, for the time of rest, after so many faults in a row.
	maxFaults, rest = 3, 15 * time.Second
)

// A Pool counts a plane's calls to each server, whichever workspace makes them.
type Pool struct {
	now   func() time.Time
	mu    sync.Mutex // also guards every node and place
	nodes map[string]*node
}

// A node is one server.
type node struct {
	inFlight int
	models   map[string]*tenant // by backend.FullName
	// loading is held while room is made.
	loading chan struct{}
}

// A tenant is a model that has been called on a node.
type tenant struct {
	inFlight int
	used     time.Time
	// size is what it takes, or is expected to, and seen what it took when it was last loaded.
	size, seen int64
	// admitted is set while calls hold room for it.
	admitted bool
}

// New returns an empty pool.
func New(now func() time.Time) *Pool { return &Pool{now: now, nodes: map[string]*node{}} }

// A Model is one card's places in the pool.
type Model struct {
	Card   api.ModelCard
	pool   *Pool
	key    func() (string, error)
	places []*place
}

// A place is a model on a node.
type place struct {
	api.ModelNode
	node *node

	survey   backend.Survey
	surveyed time.Time
	slow     bool          // its last survey ran out of time
	looking  chan struct{} // closed when the survey under way ends
	// complaint is why it was last unavailable, until it answers.
	complaint string
	faults    int
	inFlight  int
	resting   time.Time
}

// Model gives a card its places. key returns the card's key, which is read for each use.
func (p *Pool) Model(card api.ModelCard, key func() (string, error)) *Model {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := &Model{Card: card, pool: p, key: key}
	for _, n := range card.Pool() {
		server := strings.ToLower(strings.TrimSuffix(strings.TrimRight(n.URL, "/"), "/v1"))
		if p.nodes[server] == nil {
			p.nodes[server] = &node{models: map[string]*tenant{}, loading: make(chan struct{}, 1)}
		}
		n.Weight, n.Parallel = cmp.Or(n.Weight, 1), cmp.Or(n.Parallel, defaultParallel)
		m.places = append(m.places, &place{ModelNode: n, node: p.nodes[server]})
	}
	return m
}

func (n *node) tenant(name string) *tenant {
	if n.models[name] == nil {
		n.models[name] = new(tenant)
	}
	return n.models[name]
}

var readiness = []string{record.NodeLoaded, record.NodeReady, record.NodeFailing, record.NodeMissing, record.NodeDown, record.NodeNoKey, record.NodeRemote, ""}

func (p *place) ready(now time.Time) string {
	if usable(p.survey.Ready) && now.Before(p.resting) {
		return record.NodeFailing
	}
	return p.survey.Ready
}

func usable(ready string) bool {
	return ready == record.NodeLoaded || ready == record.NodeReady || ready == record.NodeFailing
}

// before orders places: healthy, then loaded, then not backed up, then by calls in flight for their weight.
func before(a, b *place, now time.Time) int {
	backedUp := func(p *place) int { return min(1, p.node.inFlight/p.Parallel) }
	return cmp.Or(
		cmp.Compare(slices.Index(readiness, a.ready(now)), slices.Index(readiness, b.ready(now))),
		cmp.Compare(backedUp(a), backedUp(b)),
		cmp.Compare(float64(a.node.inFlight+1)/a.Weight, float64(b.node.inFlight+1)/b.Weight),
	)
}

// A Lease is one attempt's hold on a node.
type Lease struct {
	backend.Target
	model  *Model
	place  *place
	tenant *tenant
}

// best returns the first place that is not to be avoided, or nil. Only a healthy one is ever called.
func (m *Model) best(avoid []string) (best *place) {
	now := m.pool.now()
	for _, p := range m.places {
		if usable(p.survey.Ready) && !slices.Contains(avoid, p.URL) && (best == nil || before(p, best, now) < 0) {
			best = p
		}
	}
	return best
}

// HasOther reports whether a healthy node is left besides those at some URLs.
func (m *Model) HasOther(urls []string) bool {
	m.pool.mu.Lock()
	defer m.pool.mu.Unlock()
	return m.best(urls) != nil
}

// Take leases the best node but those at some URLs, and makes room there. Even with an error,
// a lease that is not nil must be ended.
func (m *Model) Take(ctx context.Context, avoid []string) (*Lease, error) {
	key, err := m.key()
	if err != nil {
		return nil, backend.Fail(api.Unavailable, "%v", err)
	}
	m.pool.mu.Lock()
	p := m.best(avoid)
	if p == nil {
		m.pool.mu.Unlock()
		return nil, backend.Fail(api.Unavailable, "none of its nodes is healthy now")
	}
	l := &Lease{backend.Target{Card: m.Card, URL: p.URL, Key: key, Survey: p.survey}, m, p, p.node.tenant(backend.FullName(m.Card.Served()))}
	p.inFlight++
	p.node.inFlight++
	l.tenant.inFlight++
	m.pool.mu.Unlock()
	return l, l.makeRoom(ctx)
}

// End gives the node back, and learns from how the attempt went.
func (l *Lease) End(failure *backend.Failure) {
	pool, p := l.model.pool, l.place
	pool.mu.Lock()
	defer pool.mu.Unlock()
	p.inFlight--
	p.node.inFlight--
	l.tenant.inFlight--
	l.tenant.used, l.tenant.admitted = pool.now(), l.tenant.admitted && l.tenant.inFlight > 0
	if failure == nil {
		if p.faults, p.resting, p.complaint = 0, (time.Time{}), ""; p.survey.Ollama && p.survey.Ready == record.NodeReady {
			p.survey.Ready = record.NodeLoaded
		}
		return
	}
	if failure.Outcome == api.Unavailable {
		p.complaint = "its last call failed: " + failure.Gist()
	}
	switch failure.Outcome {
	case api.Forwarded:
		p.survey.Ready, p.survey.Problem = record.NodeRemote, failure.Says
	case api.Unavailable, api.TimedOut, api.CutOff, api.NoMemory:
		if p.faults++; p.faults >= maxFaults {
			p.resting = pool.now().Add(rest)
		}
		p.surveyed = time.Time{} // so that the next route looks again
	case api.Busy:
		if until := pool.now().Add(min(failure.Wait, rest)); until.After(p.resting) {
			p.resting = until
		}
	default:
	}
}

// Digest returns that of the model's files, or nothing if no node has told it. Nodes should agree.
func (m *Model) Digest() (digest string) {
	m.pool.mu.Lock()
	defer m.pool.mu.Unlock()
	for _, p := range m.places {
		digest = max(digest, p.survey.Digest)
	}
	return digest
}

// Nodes returns how the model stands on each.
func (m *Model) Nodes() (views []record.NodeView) {
	m.pool.mu.Lock()
	defer m.pool.mu.Unlock()
	for _, p := range m.places {
		view := record.NodeView{ModelNode: p.ModelNode, Ready: p.ready(m.pool.now()), Problem: cmp.Or(p.survey.Problem, p.complaint), InFlight: p.inFlight}
		for _, size := range p.survey.Loaded {
			view.LoadedGB += float64(size) / gigabyte
		}
		views = append(views, view)
	}
	return views
}
