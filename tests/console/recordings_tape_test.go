package console

import (
	"crypto/rand"
	"fmt"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// adapterBuild is that of the stand-in adapter of the application image, whose verb resize is the capability image.resize.
var adapterBuild = api.DigestOf([]byte("adapter"))

// A tape is a stand-in for the recorder on workstation. It signs for real, with operator's consent.
type tape struct {
	*Plane
	id    string
	count int64
}

// booth starts a plane as the quickstart leaves it, which has image.resize in pilot, [withAdapter]. Its agent is not running.
func booth(t *testing.T) *Plane {
	t.Helper()
	p := &Plane{Home: rig.NewHome(t), t: t}
	p.must(copyTree(p.Dir, original(t, "quickstart", func(t *testing.T, dir string) { p.must(copyTree(dir, rig.Quickstart(t, "sqlite").Dir)) })))
	p.In, p.Out = t.TempDir(), t.TempDir()
	p.must(worker.SetRoots(p.AgentHome(), []worker.Root{{Name: "in", Dir: p.In, ReadOnly: true}, {Name: "out", Dir: p.Out}}))
	p.Server = p.Serve()
	return withAdapter(p)
}

// withAdapter gives a plane the attestor checker, which has attested [adapterBuild], and a client that acts as workstation.
func withAdapter(p *Plane) *Plane {
	p.t.Helper()
	var invited struct {
		Invitation string `json:"invitation"`
	}
	p.Fabric("invite", "checker", "--role", "attestor", "--json").Exits(0).JSON(&invited)
	p.Fabric("join", p.Server.URL, invited.Invitation).Exits(0)
	checker := p.As("checker")
	p.Ask("checker", api.Allow, api.AttestAdapter{Sealed: p.seal(checker, record.AdapterBuild{Scope: checker.Scope(), Application: "image", Build: adapterBuild, Salt: rand.Text()})})
	p.Client("admin") // so that there is a map of clients
	p.clients["workstation"] = p.agent().Client()
	return p
}

func (p *Plane) agent() *credential.Credential {
	p.t.Helper()
	station, err := worker.OpenStation(p.AgentHome(), p.Server.URL)
	p.must(err)
	return station.Self()
}

func (p *Plane) seal(signer *credential.Credential, predicate record.Predicate) api.Sealed {
	p.t.Helper()
	signed, err := signer.Key.Seal(predicate, seal.About("workstation", api.DigestOf(nil)))
	p.must(err)
	return api.Sealed{Evidence: signed}
}

func (p *Plane) now() api.Time {
	p.t.Helper()
	info, err := p.Client("admin").Info(p.t.Context())
	p.must(err)
	return info.Time
}

// consent is operator's, to some disclosures.
func (p *Plane) consent(c record.Consent, disclosures ...string) api.Sealed {
	p.t.Helper()
	operator := p.As("operator")
	c.Scope, c.Agent, c.At, c.Salt, c.Accepted = operator.Scope(), "workstation", p.now(), rand.Text(), map[string]api.Digest{}
	for _, name := range disclosures {
		c.Accepted[name] = api.DigestOf([]byte(name))
	}
	return p.seal(operator, c)
}

func (p *Plane) record(ticket string, more ...string) *tape {
	p.t.Helper()
	disclosures := append([]string{record.DiscloseObserved, record.DiscloseSensitive, record.DiscloseControl, record.DiscloseStop}, more...)
	consent := p.consent(record.Consent{Ticket: ticket, Applications: []string{"image", "editor"}}, disclosures...)
	return &tape{Plane: p, id: p.Ask("workstation", api.Allow, api.StartRecording{Sealed: consent}).ID}
}

// resized returns a verified change. A file's content is its name.
func resized(from, to string, width int, edits ...func(*observe.Change)) observe.Observation {
	file := func(name string, written bool) observe.File {
		return observe.File{Name: name, ID: name, Digest: api.DigestOf([]byte(name)), Written: written}
	}
	change := &observe.Change{
		Verb: "resize", Document: from + to, Check: observe.Passed, Build: adapterBuild, Arguments: fmt.Appendf(nil, `{"width":%d}`, width),
		Deduced: []string{"source"}, Files: map[string]observe.File{"source": file(from, false), "dest": file(to, true)},
	}
	for _, edit := range edits {
		edit(change)
	}
	return observe.Observation{
		Application: "image", Source: observe.Adapter, Kind: observe.Changed, Change: change,
		Subject: observe.Subject{Type: "picture", ID: from, Name: from}, State: fmt.Appendf(nil, `{"width":%d}`, width),
	}
}

func pressed() observe.Observation {
	return observe.Observation{Application: "editor", Source: observe.Accessibility, Kind: observe.Used, Subject: observe.Subject{Type: "push button", ID: "b1"}}
}

// demonstration has six steps: two that are verified, with a hand-off between them; one that was not read back and
// lacks its width; one that no capability does; one that only accessibility saw; and one that only pictures did.
func demonstration() []observe.Observation {
	markup := api.JSON(`{"label":"` + Markup + `"}`)
	return []observe.Observation{
		observe.Reporting("image", observe.Adapter, observe.Working, ""),
		{Application: "git", Source: observe.Readiness, Kind: observe.Snapshot, Subject: observe.Subject{Type: "repository", ID: "r", Name: "in:art"}, State: markup},
		resized("hero.png", "hero-128.png", 128),
		resized("hero-128.png", "icon.png", 32),
		resized("gem.png", "gem-16.png", 16, func(c *observe.Change) { c.Check, c.Arguments = "", nil }),
		resized(Markup, "", 1, func(c *observe.Change) { c.Verb, c.Arguments, c.Files, c.Deduced = "layer.sparkle", markup, nil, nil }),
		pressed(),
		{Application: "editor", Source: observe.Pictures, Kind: observe.Changed, State: api.JSON(`{"area":"top left","changed":12,"frame":"2"}`), Change: &observe.Change{}},
		observe.Reporting("editor", observe.Accessibility, observe.Failed, "the permission was withdrawn; give it again, and record again"),
		{Application: "image", Source: observe.Adapter, Kind: observe.Refusal, Report: &observe.Report{Cause: "a message was not signed for this recording", Lost: 2}},
	}
}

// add appends observations as one segment, each change after one of the state before.
func (r *tape) add(all ...observe.Observation) *tape {
	r.t.Helper()
	segment, now := api.AppendRecording{Recording: r.id}, r.now()
	add := func(o observe.Observation) {
		r.count, o.At = r.count+1, now
		r.must(o.Seal(r.count))
		data, err := api.Marshal(o)
		r.must(err)
		segment.Observations = append(segment.Observations, data)
	}
	for _, o := range all {
		if o.Change != nil {
			before := observe.Observation{Application: o.Application, Source: o.Source, Kind: observe.Before, Subject: o.Subject, State: api.JSON(`{"width":360}`)}
			if o.Source == observe.Pictures {
				before.State = api.JSON(`{"frame":"1"}`)
			}
			add(before)
			o.Change.Before = r.count
		}
		add(o)
	}
	r.Ask("workstation", api.Allow, segment)
	return r
}

func (r *tape) stop() *tape {
	r.t.Helper()
	r.Ask("workstation", api.Allow, api.StopRecording{Recording: r.id})
	return r
}

func (r *tape) view() (w record.TaskWorkspace) {
	r.t.Helper()
	r.must(r.Client("operator").TaskWorkspace(r.t.Context(), r.id, api.StepQuery{Limit: 100}, &w))
	return w
}

// say has reviewer give a verdict on a step, by its number.
func (r *tape) say(number int, review api.StepReview) *tape {
	r.t.Helper()
	review.Step = r.view().Steps[number-1].Digest
	r.Ask("reviewer", api.Allow, api.ReviewRecording{Recording: r.id, Steps: []api.StepReview{review}})
	return r
}

func (r *tape) analyse() (c *record.CandidateGraph) {
	r.t.Helper()
	r.Ask("operator", api.Allow, api.StartAnalysis{Recording: r.id})
	r.until(func() error {
		w := r.view()
		if c = w.Candidate; c == nil {
			return fmt.Errorf("the analysis is %+v", w.Recording.Analysis)
		}
		return nil
	})
	return c
}

func widthOf(width string) api.StepReview {
	return api.StepReview{Verdict: api.Revise, Arguments: map[string]api.JSON{"width": api.JSON(width)}}
}

// withRecordings is [withPlanning] with one that is deleted, one that is running, and one that is analysed.
func withRecordings(t *testing.T, flags ...string) *Plane {
	t.Helper()
	p := withAdapter(withPlanning(t, flags...))
	p.Ask("operator", api.Allow, api.DeleteRecording{Recording: p.record("ART-200").add(pressed()).stop().id})
	p.record("ART-201 "+Markup, record.DisclosePictures).add(demonstration()...)
	p.record("ART-202", record.DisclosePictures).add(demonstration()...).stop().say(1, widthOf("256")).say(5, api.StepReview{Verdict: api.Exclude}).analyse()
	return p
}
