package worker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/agents/worker/setups"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// surveyEvery is how soon a pause, or a change of health, is noticed.
	surveyEvery = time.Second
	// probeWait is how long a survey waits for providers. A slower answer goes in a later one.
	probeWait = 500 * time.Millisecond
	// probeRest spaces out the questions to a provider that is slow, or never answers.
	probeRest = 30 * time.Second
)

// A workstation is what the agent can offer at one moment.
type workstation struct {
	health      record.Health
	roots       []Root              // usable, with links resolved
	sandbox     string              // if it is usable
	rehearsal   string              // the name of the root that is under live control, if any
	providers   []provider.Provider // allowed
	settings    api.Digest          // no later than those that the providers were opened from
	concurrency int
	sends       bool // hand-offs
	// invalid is why the configuration is refused. Nothing is offered then.
	invalid error
	// missing and unwell say why folders and providers are not on offer.
	missing, unwell []error
}

// A surveyor looks at the workstation, cheaply enough to do so every second.
type surveyor struct {
	home   home
	always []provider.Provider
	shelf  setups.Shelf
	probes []*probe
	text   []byte // of config
	config config
}

// newSurveyor returns one whose shelf the caller closes.
func newSurveyor(h home, o Options) *surveyor {
	return &surveyor{home: h, always: o.Providers, shelf: setups.Shelf{Home: setups.Home(h), Families: o.Families}}
}

// surveyOnce is for a command that is not the running agent.
func surveyOnce(ctx context.Context, h home, o Options) *workstation {
	s := newSurveyor(h, o)
	defer s.shelf.Close()
	return s.survey(ctx, doctorWait)
}

// muster gives each provider that the agent has now a probe, in order of name.
func (s *surveyor) muster() error {
	providers, err := s.shelf.Providers()
	former := s.probes
	s.probes = nil
	for _, p := range slices.Concat(s.always, providers) {
		next := &probe{provider: p, last: answer{err: errors.New("it has not answered yet")}}
		// Only what is set up can be replaced, and those can be compared.
		opened, _ := p.(*setups.Opened)
		for _, old := range former {
			if was, _ := old.provider.(*setups.Opened); old.provider.Name() == p.Name() && was == opened {
				next = old
			}
		}
		s.probes = append(s.probes, next)
	}
	slices.SortFunc(s.probes, func(a, b *probe) int { return cmp.Compare(a.provider.Name(), b.provider.Name()) })
	return err
}

func (s *surveyor) survey(ctx context.Context, wait time.Duration) *workstation {
	w := &workstation{health: record.Health{Paused: s.home.paused()}, settings: s.shelf.Home.Digest()}
	if w.invalid = cmp.Or(s.reload(), s.muster()); w.invalid != nil {
		return w
	}
	if w.roots, w.sandbox, w.missing, w.invalid = s.config.resolve(s.home.guard()); w.invalid != nil {
		w.invalid = fmt.Errorf("%s: %w", s.home.configFile(), w.invalid)
		return w
	}
	w.offerRehearsal(s.home)
	w.concurrency, w.sends = s.config.Concurrency, s.config.Handoffs
	slices.SortFunc(w.roots, func(a, b Root) int { return cmp.Compare(a.Name, b.Name) })
	for _, r := range w.roots {
		w.health.Roots = append(w.health.Roots, record.RootOffer{Name: r.Name, Writable: !r.ReadOnly, Shared: r.Shared})
	}

	allowed := slices.DeleteFunc(slices.Clone(s.probes), func(p *probe) bool { return !s.config.allows(p.provider) })
	for _, p := range allowed {
		p.ask(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for _, p := range allowed {
		name, a := p.provider.Name(), p.hear(ctx)
		w.providers = append(w.providers, p.provider)
		w.health.Providers = append(w.health.Providers, record.ProviderHealth{
			Name: name, Build: clip(a.build, maxBuild), Healthy: a.err == nil, Unsupported: contracts.Unsupported(name),
		})
		if a.err != nil {
			w.unwell = append(w.unwell, fmt.Errorf("provider %s cannot work now: %w", name, a.err))
		}
	}
	for _, name := range s.config.Providers {
		if !slices.ContainsFunc(w.providers, func(p provider.Provider) bool { return p.Name() == name }) {
			w.unwell = append(w.unwell, fmt.Errorf("provider %s is allowed, but this agent has none of that name; correct %s", name, s.home.configFile()))
		}
	}
	return w
}

func (s *surveyor) reload() error {
	text, err := s.home.readConfig()
	if err != nil || s.text != nil && bytes.Equal(text, s.text) {
		return err
	}
	config, err := s.home.parseConfig(text)
	if err == nil {
		s.text, s.config = text, config
	}
	return err
}

// A probe has at most one question out to its provider.
type probe struct {
	provider provider.Provider
	pending  chan answer
	last     answer
}

type answer struct {
	build string
	err   error
	next  time.Time // when to ask again
}

func (p *probe) ask(ctx context.Context) {
	if p.pending != nil || time.Now().Before(p.last.next) {
		return
	}
	pending := make(chan answer, 1)
	p.pending = pending
	go func() {
		var a answer
		asked := time.Now()
		if a.build, a.err = job.Health(ctx, p.provider); time.Since(asked) > 2*surveyEvery {
			a.next = time.Now().Add(probeRest)
		}
		pending <- a
	}()
}

// hear returns the latest answer.
func (p *probe) hear(ctx context.Context) answer {
	if p.pending != nil {
		select {
		case p.last = <-p.pending:
			p.pending = nil
		case <-ctx.Done():
		}
	}
	return p.last
}

// Bounds on a provider's words, in characters.
const (
	maxBuild = 200
	maxCause = 2000
)

// clip makes any text fit to be signed.
func clip(s string, limit int) string {
	return fmt.Sprintf("%.*s", limit, strings.ToValidUTF8(s, "\uFFFD"))
}
