package console

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/browser"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

func say(b *browser.Browser, message string) {
	b.Fill("Message", message)
	b.Click("Send")
}

// onlyText fails the test unless the page shows [Markup], and has no picture of it.
func onlyText(t *testing.T, b *browser.Browser) {
	t.Helper()
	if b.Sees(Markup); browser.Eval[bool](b, `() => document.querySelector("img[src=x]") !== null`) {
		t.Errorf("%s took markup for its own", b.URL())
	}
}

// approveStep has reviewer approve the first step of a run that is held.
func (p *Plane) approveStep(run string) {
	p.t.Helper()
	for step, err := range api.Progress[record.Progress](p.t.Context(), p.Client("admin"), run, 0) {
		if p.must(err); step.State == record.Held {
			p.Approve("reviewer", step.Request)
			return
		}
	}
	p.t.Fatalf("the run ended without asking:\n%s", p.Fabric("get", "run", run).Stdout)
}

func TestAGoalInWeaveBecomesARunWithoutScript(t *testing.T) {
	t.Parallel()
	p := Filled(t)
	b := p.SignIn(t, "operator").WithoutScript()
	b.Click("Weave")
	say(b, "resize in:hero.png to 40 wide")
	b.Sees("Proposed plan", "image.resize", "in the goal, by operator", "missing value", "nothing gives it")
	if plans, err := api.ListPage[record.Plan](t.Context(), p.Client("admin"), record.KindPlan, api.Listing{}); err != nil || len(plans.Items) > 0 {
		t.Errorf("a proposal should record no plan: %+v, %v", plans.Items, err)
	}

	b.Click("Make this plan")
	b.Sees("What is missing", "It cannot be accepted", "No model was asked", "No model was shown anything")
	b.Fill("Value of dest", "nowhere")
	b.Click("Plan again")
	b.Sees("Input dest")
	if typed := b.Value("Value of dest"); typed != "nowhere" {
		t.Errorf("the form came back with %q", typed)
	}
	b.Fill("Value of dest", "out:hero-40.png")
	b.Click("Plan again")
	b.Sees("given by operator", "Nothing is missing", "Plan before")
	plan := path.Base(b.URL())

	b.Click("Accept")
	b.Sees("A dry run comes first", "Its dry run")
	p.until(func() error {
		if b.Reload(); !strings.Contains(b.Text(), "Start the run") {
			return fmt.Errorf("the run is not offered:\n%s", b.Text())
		}
		return nil
	})
	made := filepath.Join(p.Out, "hero-40.png")
	if _, err := os.Stat(made); err == nil {
		t.Error("the dry run wrote its file")
	}
	b.Click("Start the run")
	b.Sees("The plan is accepted")
	run := path.Base(b.URL())
	p.approveStep(run)
	p.Await(record.KindRun, run, record.Succeeded)
	file, err := os.ReadFile(made)
	p.must(err)
	if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != 40 {
		t.Errorf("the run made a picture %d wide: %v", size.Width, err)
	}
	b.Click(plan)
	b.Sees("accepted", "See the run succeeded")
	b.Click("Plans")
	b.Sees("Brier score", "over 1 plan")
}

func TestATicketInWeaveHasItsChoicesMade(t *testing.T) {
	t.Parallel()
	jira := sourcetest.NewJiraStandIn(t)
	jira.Put("ART-7", map[string]any{"summary": "Store art " + Markup, "labels": []string{"preview", "teaser"}, "description": "picture: in:hero.png"})
	p := &Plane{t: t}
	p.Home, p.Server = rig.Team(t, "sqlite", "  hosts: []", `  hosts: ["`+jira.Host+`"]`, `jira: ""`, `jira: "`+jira.URL+`"`)
	p.drawPictures()
	p.StartAgent()
	p.Pilot("image.inspect")
	p.Pilot("image.resize")
	for _, name := range []string{"preview", "teaser"} {
		p.Ask("admin", api.Allow, api.AddDefinition{File: name + ".yaml", Source: strings.ReplaceAll(preview, "preview", name), Pin: true})
		p.Ask("admin", api.Allow, api.EnableDefinition{Definition: name + "@1"})
	}

	b := p.SignIn(t, "operator")
	b.Go("weave")
	say(b, "ART-7")
	b.Sees("Proposed plan", "missing choice", "definition/preview@1, definition/teaser@1")
	onlyText(t, b)
	look(t, b, "weave-ticket")
	b.Click("Make this plan")
	b.Select("Choice for family", "definition/teaser@1")
	b.Click("Plan again")
	b.Sees("operator named it", `"in:hero.png" from line 1 of the description`, "Nothing is missing")
	onlyText(t, b)

	jira.Put("ART-7", map[string]any{"description": "picture: in:banner.jpg"})
	b.Click("Accept")
	b.Sees("Policy denied run.start", "its ticket has changed since")

	b.Go("weave")
	say(b, "smallify in:hero.png")
	b.Click("No plan is proposed")
	b.Click("Plan it anyway")
	b.Sees("missing capability", "see the acquisition")
	look(t, b, "plan-gap")
	b.Select("Choice for step", "image.resize")
	b.Click("Plan again")
	b.Sees("image.resize by a person", "missing value")

	jira.Put("ART-8", map[string]any{"summary": "Resize in:hero.png to 32 wide as out:8.png", "description": "Then inspect it."})
	b.Go("weave")
	say(b, "ART-8")
	b.Click("Make this plan")
	b.Sees("missing step", "only the description asks for it")
	b.Select("Choice for inspect", "none")
	b.Click("Plan again")
	b.Sees("Nothing is missing")
}

func TestWeaveAnswersAndRemembers(t *testing.T) {
	t.Parallel()
	p := Empty(t)
	p.upload("style.md", "art", styleGuide)
	p.awaitIndex()
	b := p.SignIn(t, "admin")
	b.Go("weave")
	say(b, "How wide is an icon?")
	b.Sees("No model answered", "No model is in the lanes", "64 pixels wide")
	b.Lacks("Proposed plan")
	look(t, b, "weave-passages")
	address := b.URL()
	say(b, "zebra quagga okapi gnu "+Markup)
	b.Sees("That is not known here")
	onlyText(t, b)
	say(b, "ART-7")
	b.Click("No plan is proposed")
	b.Sees("cannot be read, since the policy has no sources.jira")

	ollama := standin.NewModels(t, api.Ollama, "qwen3-8b")
	ollama.Answer(standin.Reply{Text: "An icon is 64 pixels wide [1]. " + Markup})
	p.Ask("admin", api.Allow, api.AddModel{Card: ollama.Card("qwen3-8b", api.Local, 0.9, "reason")})
	say(b, "And how many pixels wide is an icon?")
	b.Sees("An icon is 64 pixels wide [1]. "+Markup, "cited", "Context budget")
	if calls := ollama.Requests(); len(calls) != 1 || !bytes.Contains(calls[0].Body, []byte("quagga")) {
		t.Errorf("the model should be asked once, with the earlier turns: %d calls", len(calls))
	}
	look(t, b, "weave-answer")
	b.Click("[1]")
	if cited := browser.Eval[string](b, `() => document.querySelector(":target").innerText`); !strings.Contains(cited, "64 pixels wide") {
		t.Errorf("the citation led to %q", cited)
	}
	b.In("turn 5").Click("Pin")
	b.Sees("Turn 5 stays whole", "pinned", "[1] upload:style.md")
	onlyText(t, b)

	p.Ask("admin", api.Allow, api.DisableAdvice{})
	say(b, "How many pixels wide is an icon, again?")
	b.Sees("No model answered", "switched", "upload:style.md, in art")
	if calls := len(ollama.Requests()); calls != 1 {
		t.Errorf("the model has had %d calls, and should have had none since advice went off", calls)
	}

	id := path.Base(address)
	for i := range 20 {
		p.Ask("admin", api.Allow, api.SayTurn{Conversation: id, Role: "assistant", Text: strings.Repeat(fmt.Sprint("Remark ", i, ". "), 2500)})
	}
	p.until(func() error {
		if b.Reload(); !strings.Contains(b.Text(), "earlier turns") {
			return fmt.Errorf("no turn of %s is archived", id)
		}
		return nil
	})
	b.Sees("An icon is 64 pixels wide [1]", "Remark 19.", "This page has no room for it")
	sound(t, p.Crawler("admin").Get(address))

	if page := p.Crawler("admin2").Get(address); page.Status == http.StatusOK || bytes.Contains(page.Body, []byte("quagga")) {
		t.Errorf("another person got the conversation, with the status %d", page.Status)
	}
	b.Click("Remove")
	b.Click("Erase it")
	b.Sees("The conversation is erased", "You have none")
	b.Go(address)
	b.Sees("That conversation was removed")
}
