package server_test

import (
	"cmp"
	"crypto/rand"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// A puppet is a stand-in agent that a test moves one step at a time, and can make lie.
// It signs for real, and touches no file.
type puppet struct {
	*world
	name    string
	health  record.Health
	holding []api.Lease
	// files is what it says that it finds. Any other source is empty, and any other target absent.
	files map[api.Path]api.Digest
}

func (w *world) puppet(name string, roots ...record.RootOffer) *puppet {
	w.add(name, "agent")
	if roots == nil {
		roots = []record.RootOffer{{Name: "in"}, {Name: "out", Writable: true}}
	}
	p := &puppet{world: w, name: name, files: map[api.Path]api.Digest{}}
	p.health = record.Health{Roots: roots, Providers: []record.ProviderHealth{{Name: "file", Build: "stand-in", Healthy: true}}}
	p.report()
	return p
}

func (p *puppet) report() {
	u := p.as(p.name)
	blob := must(u.Identity.Key.Seal(record.Report{Scope: u.Identity.Scope(), Health: p.health}, seal.About(p.name, must(p.health.Digest()))))
	p.allowed(u.Do(p.Context(), api.ReportHealth{Sealed: api.Sealed{Evidence: blob}}))
}

func (p *puppet) poll(now bool) api.PollReply {
	return must(p.as(p.name).Poll(p.Context(), api.Poll{Nonce: rand.Text(), Health: must(p.health.Digest()), Holding: p.holding, Now: now}))
}

// take waits for an offer, and returns the receipt of its success.
func (p *puppet) take() record.Receipt {
	p.Helper()
	offer := p.poll(false).Offer
	if offer == nil {
		p.Fatal("nothing was offered")
	}
	var entry api.Entry
	var op record.Operation
	var request api.Request
	var submit api.Submit
	must(0, api.Unmarshal(offer.Entry, &entry))
	must(0, api.Unmarshal(entry.Writes[0].Value, &op))
	must(0, api.Unmarshal(offer.Request, &request))
	if op.Mode != record.Smoke {
		must(0, api.Unmarshal(request.Body, &submit))
	}
	r := record.Receipt{
		Lease: api.Lease{Operation: request.ID, Fence: op.Fence}, Agent: p.name, Outcome: record.OutcomeSucceeded,
		Mode: op.Mode, Request: op.Request, Calls: submit.Calls, Provider: "file", Build: "stand-in",
		Read: map[api.Path]api.Digest{}, Replaced: map[api.Path]api.Digest{}, Wrote: map[api.Path]api.Digest{},
		Checks: []record.Check{{Phase: record.DryRun, Name: "a", Passed: true}, {Phase: record.Live, Name: "b", Passed: true}},
	}
	for _, pin := range op.Capabilities {
		r.Contracts = append(r.Contracts, pin.Digest)
	}
	for _, source := range op.Sources {
		r.Read[source] = cmp.Or(p.files[source], api.DigestOf(nil))
	}
	for _, target := range op.Targets {
		if r.Wrote[target.Path] = api.DigestOf(nil); p.files[target.Path] != "" {
			r.Replaced[target.Path] = p.files[target.Path]
		}
	}
	p.holding = append(p.holding, r.Lease)
	return r
}

func (p *puppet) finish(r record.Receipt) (api.Decision, error) {
	u := p.as(p.name)
	r.Scope = u.Identity.Scope()
	subjects := []seal.Subject{seal.About(r.Operation, api.DigestOf([]byte(r.Operation)))}
	if r.Mode == record.Live && len(r.Wrote) > 0 {
		subjects = nil
		for path, digest := range r.Wrote {
			subjects = append(subjects, seal.About(string(path), digest))
		}
	}
	return u.Do(p.Context(), api.Finish{Operation: r.Operation, Sealed: api.Sealed{Evidence: must(u.Identity.Key.Seal(r, subjects...))}})
}

// ending returns the receipt of a lease that did not succeed.
func ending(r record.Receipt, outcome record.Outcome) record.Receipt {
	return record.Receipt{Lease: r.Lease, Agent: r.Agent, Outcome: outcome}
}

func (p *puppet) smoke(name string, change func(record.Receipt) record.Receipt) {
	p.Helper()
	p.allowed(p.do("admin", api.SmokeCapability{Name: name, Agent: p.name}))
	r := p.take()
	if change != nil {
		r = change(r)
	}
	p.allowed(p.finish(r))
}

func (p *puppet) pilot(names ...string) *puppet {
	p.Helper()
	for _, name := range names {
		p.smoke(name, nil)
		p.allowed(p.do("admin", api.QualifyCapability{Name: name}))
		if d := must(p.as("admin").Ask(p.Context(), api.PilotCapability{Name: name})); d.Verdict != api.Allow {
			p.allowed(p.approve("admin2", d.Request))
		}
	}
	return p
}

func hashing(source string) api.Submit {
	return api.Submit{Calls: []api.Call{{Capability: "file.hash", Arguments: fmt.Appendf(nil, `{"source":%q}`, source)}}}
}

func copying(dest string) api.Submit {
	return api.Submit{Calls: []api.Call{{Capability: "file.copy", Arguments: fmt.Appendf(nil, `{"source":"in:a","dest":%q}`, dest)}}}
}

// ask submits a write as a person would, and answers its dry run.
func (p *puppet) ask(name string, submit api.Submit) (d api.Decision, err error) {
	p.Helper()
	submit.Agent = p.name
	from := must(p.as("auditor").Status(p.Context())).Entries
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		d, err = p.as(name).Submit(p.Context(), submit)
	}()
	// Polling any sooner could start a write that is already queued.
	for event, err := range p.as("auditor").Events(p.Context(), from) {
		if must(event, err).Action == submit.Action() {
			p.allowed(event, nil)
			break
		}
	}
	p.allowed(p.finish(p.take()))
	<-answered
	return d, err
}

// queue has a write asked for and approved.
func (p *puppet) queue(dest string) string {
	p.Helper()
	return p.allowed(p.approve("admin2", p.held(p.ask("admin", copying(dest))).Request)).ID
}
