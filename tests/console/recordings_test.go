package console

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig/browser"
)

func TestARecordingIsWatchedStoppedAndDeleted(t *testing.T) {
	t.Parallel()
	p := booth(t)
	b := p.SignIn(t, "operator")
	b.Click("Recordings")
	b.Sees("Nothing has been recorded yet", "can only be started on the workstation", "fabric-agent record start")

	r := p.record("ART-201", record.DisclosePictures)
	b.Sees("ART-201 running operator workstation")
	b.Click("ART-201")
	b.Sees("It is recording now", "Nothing has been seen yet", "Nothing has been heard from it", "none has been taken")
	r.add(demonstration()...)
	b.Sees("resize picture hero.png", "editor accessibility failed", "image add-on working 2 refused", "Not seen unobserved The permission was withdrawn",
		"until now", "hero-128.png step 1 step 2", "git repository in:art readiness check", "2 pictures taken", "fabric-agent record pictures "+r.id)
	onlyText(t, b)
	look(t, b, "recording-running")

	b.Click("Stop")
	b.Sees("It is stopped", "has yet to say that it has sent everything")
	r.stop()
	b.Lacks("has yet to say", "Live activity")
	agent := p.agent()
	p.Ask("workstation", api.Allow, api.ShredPictures{Recording: r.id, Sealed: p.seal(agent, record.Shredding{Scope: agent.Scope(), Recording: r.id, Frames: 2, Cause: "asked"})})
	b.Sees("They were shredded on workstation")

	auditor := p.SignIn(t, "auditor")
	for _, page := range []string{"/steps", "/steps/1", "/candidate", ""} {
		auditor.Go("recordings/" + r.id + page)
		auditor.Sees("but not what it saw", "ART-201", "Their consent")
		auditor.Lacks("hero.png", "Delete")
	}
	look(t, auditor, "recording-auditor")
	crawler := p.Crawler("auditor")
	if file := crawler.Get(crawler.Overview.String() + "recordings/" + r.id + "/candidate/file"); file.Status != http.StatusForbidden {
		t.Errorf("an auditor's download has the status %d", file.Status)
	}

	watcher := p.SignIn(t, "reviewer")
	watcher.Go("recordings/" + r.id)
	watcher.Sees("hero-128.png")
	b.Click("Delete")
	b.Click("Delete it for good")
	watcher.Sees("It was deleted")
	watcher.Lacks("hero-128.png")
	b.Sees("It was deleted", "only this note")
	b.Lacks("hero-128.png", "Review the steps")
	look(t, b, "recording-deleted")

	again := p.record("ART-201").add(pressed())
	b.Go("recordings/" + again.id)
	b.Sees("None were taken")
	b.Click("Discard")
	b.Click("Discard it for good")
	b.Sees("It was discarded")
	b.Go("recordings")
	b.Sees("ART-201 discarded", "ART-201 deleted", "erased")
}

func TestStepsAreReviewedWithoutScript(t *testing.T) {
	t.Parallel()
	p := booth(t)
	r := p.record("ART-201", record.DisclosePictures).add(demonstration()...).stop()
	b := p.SignIn(t, "operator").WithoutScript()
	b.Go("recordings/" + r.id)
	b.Click("review its 6 steps")
	b.Sees("Verified exact_provider_verified", "Verb seen image.resize", "source deduced reads hero.png", "width seen 128", "Effect seen width: 360 → 128",
		"Not verified exact_provider_observed", "because it was not read back", "Context only context_only", "Verb missing", "Pictures only visual_observed")
	onlyText(t, b)
	b.Click("can run")
	b.Lacks("Context only")

	b.Click("Confirm ticked")
	b.Sees("tick the steps to confirm first")
	b.Click("Confirm step 2")
	if b.Sees("Confirmed 1 step", "Step 2 confirmed by operator"); !strings.HasSuffix(b.URL(), "show=can+run#step-2") {
		t.Errorf("the reviewer lost their place: %s", b.URL())
	}

	// Someone revises one of the ticked steps meanwhile.
	b.Check("Tick step 3")
	b.Check("Tick step 4")
	r.say(3, widthOf("17"))
	b.Click("Exclude ticked")
	b.Sees("Nothing was changed, because someone revised a step", "Step 3 revised by reviewer", "Step 4 unreviewed", "width deduced 17")
	b.Click("Exclude ticked")
	b.Sees("Excluded 1 step", "Step 3 revised", "Step 4 excluded")
	b.Click("Restore step 4")
	b.Sees("Restored 1 step")
	b.Click("Confirm all 2 here")
	b.Sees("6 steps · 2 unreviewed · 3 confirmed · 1 revised")

	b.Click("Revise step 1")
	b.Sees("Step 1 of 6")
	b.Click("Save the revision")
	b.Sees("There is nothing to save")
	b.Fill("Value of width", "wide")
	b.Click("Save the revision")
	b.Sees("The value of width must be a number")
	b.Fill("Value of width", "200")
	b.Fill("Input for width", "size")
	r.say(1, api.StepReview{Verdict: api.Revise, Arguments: map[string]api.JSON{"width": api.JSON("null")}, Inputs: map[string]string{"dest": "small"}})
	b.Click("Save the revision")
	b.Sees("someone changed this step", "input small")
	if typed := b.Value("Value of width") + " " + b.Value("Input for width") + " " + b.Value("Input for dest"); typed != "200 size small" {
		t.Errorf("the form has %q: it should have what was typed, and the other's change", typed)
	}
	b.Click("Save the revision")
	b.Sees("Your revision is saved", "width deduced 200 input size", "input small", "As it was recorded", "width seen 128")

	// A text stays a text, whatever it looks like.
	b.Go("recordings/" + r.id + "/steps/4")
	b.Fill("Value of label", "12")
	b.Fill("Another argument", "scale")
	b.Fill("Its value", "[1, 2]")
	b.Click("Save the revision")
	b.Sees("Your revision is saved")
	if a := r.view().Steps[3].Arguments; len(a) != 2 || string(a[0].Value) != `"12"` || string(a[1].Value) != "[1,2]" {
		t.Errorf("its arguments are %+v", a)
	}

	b.Fill("Value of label", "my last word")
	r.say(4, api.StepReview{Verdict: api.Exclude})
	b.Click("Save the revision")
	b.Sees("it is excluded; restore it first", "my last word")
}

func TestACandidateIsRegisteredAndItsGapsTriaged(t *testing.T) {
	t.Parallel()
	p := booth(t)
	crop := resized("a.png", "b.png", 8, func(c *observe.Change) { c.Verb = "crop" })
	misfit := resized("c.png", "d.png", 8, func(c *observe.Change) { c.Arguments = api.JSON(`{"blur":2}`) })
	r := p.record("ART-201", record.DisclosePictures).add(append(demonstration(), crop, misfit)...).stop().say(3, api.StepReview{Verdict: api.Exclude})
	b := p.SignIn(t, "operator")
	b.Go("recordings/" + r.id + "/steps")
	look(t, b, "recording-timeline")
	b.Go("recordings/" + r.id + "/steps/1")
	look(t, b, "recording-step")
	b.Click("All its steps")
	b.Click("Candidate")
	b.Fill("Name of the graph", "icons")
	b.Click("Analyse")
	b.Sees("Graph icons@1", "resize_1 image.resize Verified unreviewed", "It is not registered", "there is no capability image.layer.sparkle",
		"it takes no argument blur", "Revise the step, or exclude it", "Tick it, and send it to the Toolsmith",
		"fabric capability pilot image.crop", "unobserved: the permission was withdrawn",
		"fabric-attestor sandbox FILE --agent workstation", "fabric-agent control SANDBOX", "fabric recording rehearse "+r.id+" dest=FILE dest_2=FILE source=FILE")
	look(t, b, "recording-candidate")
	if file, err := os.ReadFile(b.Download("Download its file")); err != nil || string(file) != r.view().Candidate.Source {
		t.Errorf("its file is %q, %v", file, err)
	}

	b.Check("Tick: there is no capability")
	b.Check("Tick: only pictures")
	b.Click("Send to the Toolsmith")
	b.Sees("is not for the Toolsmith")
	b.Uncheck("Tick: only pictures")
	b.Click("Send to the Toolsmith")
	b.Sees("image.layer.sparkle with the Toolsmith Its acquisition")
	b.Check("Tick: only pictures")
	b.Check("Tick: only accessibility")
	b.Click("Dismiss ticked")
	b.Sees("Dismissed 2 gaps", "only pictures show it dismissed")
	b.Check("Tick: only pictures")
	b.Click("Mark to record again")
	b.Sees("only pictures show it to record again")
	b.Check("Tick: only pictures")
	b.Click("Reopen ticked")
	b.Sees("only pictures show it open")

	// A page that has not followed the log cannot register what it did not show.
	behind := p.SignIn(t, "operator").WithoutScript()
	behind.Go("recordings/" + r.id + "/candidate")
	r.say(1, widthOf("256"))
	behind.Click("Register")
	behind.Sees("Nothing was done", "This candidate is out of date")

	p.StartAgent()
	p.Pilot("image.crop")
	b.Sees("This candidate is out of date", "ready: analyse again")
	b.Lacks("Analyse again Register")
	b.Click("Analyse again")
	b.Sees("Graph icons@1", "resize_1 image.resize Verified reviewed")
	b.Lacks("out of date", "ready: analyse again")
	b.Click("Register")
	b.Sees("It is registered as icons@1 candidate")
	b.Click("icons@1")
	b.Sees("Learnt from a recording", "Start a dry run")
}

func TestALongRecordingHasLightPages(t *testing.T) {
	t.Parallel()
	p := booth(t)
	var members []string
	for i := range 8 {
		members = append(members, fmt.Sprintf(`"m%d":"%s"`, i, strings.Repeat("'", 1000)))
	}
	large := api.JSON("{" + strings.Join(members, ",") + "}")
	var all []observe.Observation
	for i := range 60 {
		o := resized(fmt.Sprint(i, ".png"), "out.png", 8)
		if i < 25 {
			o.State, o.Change.Arguments = large, large
		}
		all = append(all, o, observe.Observation{
			Application: "image", Source: observe.Adapter, Kind: observe.Snapshot, Subject: observe.Subject{Type: "layer", ID: fmt.Sprint(i)}, State: large,
		})
	}
	r := p.record("ART-201").add(all...).stop()

	crawler := p.Crawler("operator")
	for _, address := range []string{"", "/steps", "/steps/1", "/steps?cursor=25", "/steps?cursor=-1", "/steps?cursor=9223372036854775807"} {
		page := crawler.Get(crawler.Overview.String() + "recordings/" + r.id + address)
		if sound(t, page); address == "/steps" && bytes.Contains(page.Body, []byte(r.view().Steps[0].Digest)) {
			t.Error("a verdict is offered on a step that is too long to show")
		}
	}
	b := p.SignIn(t, "operator")
	b.Go("recordings/" + r.id + "/steps")
	b.Sees("is too long for this list", "Steps 1 to 25 of 60")
	b.Click("Last page")
	b.Click("Confirm all 10 here")
	b.Sees("50 unreviewed · 10 confirmed", "Steps 51 to 60 of 60")
	b.Click("Previous page")
	b.Check("Tick step 26")
	b.Press(browser.Enter)
	b.Sees("Confirmed 1 step", "Step 26 confirmed")
}

func TestARehearsalNamesItsSandbox(t *testing.T) {
	t.Parallel()
	const sandbox = "rehearsal42"
	p := booth(t)
	r := p.record("ART-201").add(resized("hero.png", "small.png", 8)).stop().say(1, api.StepReview{Verdict: api.Confirm})
	c := r.analyse()
	p.Ask("operator", api.Allow, api.RegisterGraph{File: "g.yaml", Source: c.Source})

	// This stands in for `fabric-attestor sandbox` and `fabric-agent control`. The agent that does the work is real.
	parent, err := filepath.EvalSymlinks(t.TempDir())
	folder, settings := filepath.Join(parent, sandbox), filepath.Join(p.AgentHome(), "agent.yaml")
	var picture bytes.Buffer
	config, configErr := os.ReadFile(settings)
	p.must(cmp.Or(err, configErr, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16))), os.Mkdir(folder, 0o700)))
	p.must(cmp.Or(os.WriteFile(filepath.Join(folder, "a.png"), picture.Bytes(), 0o600), os.WriteFile(settings, fmt.Appendf(config, "\nsandbox: %q\n", parent), 0o600)))
	checker := p.As("checker")
	disposal := record.Disposal{Scope: checker.Scope(), Sandbox: sandbox, Agent: "workstation", Checked: []string{"disposable", "isolated"}}
	p.Ask("checker", api.Allow, api.AttestSandbox{Sealed: p.seal(checker, disposal)})
	p.Ask("workstation", api.Allow, api.ControlSandbox{Sandbox: sandbox, Sealed: p.consent(record.Consent{Sandbox: sandbox}, record.DiscloseRehearsal, record.DiscloseStop)})
	var controlled record.Sandbox
	control, err := lock.Take(p.AgentHome())
	p.must(cmp.Or(err, p.Client("operator").Get(t.Context(), record.KindSandbox, sandbox, &controlled)))
	t.Cleanup(func() { p.must(control.Release()) })
	p.must(control.Publish(lock.Hold{Fence: controlled.Fence, Folder: folder}))
	p.StartAgent()
	root := record.RehearsalRoot(controlled.Fence)
	p.until(func() error {
		var agent record.Agent
		if err := p.Client("admin").Get(t.Context(), record.KindAgent, "workstation", &agent); err != nil || len(agent.Roots) == 3 {
			return err
		}
		return fmt.Errorf("workstation does not offer %s", root)
	})

	rehearse := []string{"--as", "operator", "recording", "rehearse", r.id, "source=a.png", "dest=b.png"}
	request := p.held(rehearse...)
	b := p.SignIn(t, "reviewer")
	b.Go("inbox")
	b.Sees("Rehearse a recording in the sandbox " + sandbox)
	b.Click("Rehearse a recording")
	b.Sees("One run of the recording's graph", "Sandbox "+sandbox, "It would write "+root+":b.png", "Graph "+c.Graph.Name, "image.resize")
	look(t, b, "recording-rehearse")

	p.Approve("reviewer", request)
	p.Await(record.KindSandbox, sandbox, record.Granted)
	p.Fabric(rehearse...).Exits(0)
	p.must(p.Client("operator").Get(t.Context(), record.KindSandbox, sandbox, &controlled))
	b.Go("runs/" + controlled.Run)
	b.Sees("Rehearsal of "+c.Graph.Name, "Sandbox "+sandbox+" on workstation", "waits for approval")
	look(t, b, "recording-rehearsal")
}
