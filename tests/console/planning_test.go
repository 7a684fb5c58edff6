package console

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

func TestADoubtedPlanIsEscalated(t *testing.T) {
	t.Parallel()
	p := Filled(t)
	p.qualify()
	p.upload("sizes.md", "art", "width: 24\n")
	p.upload("old-sizes.md", "art", "width: 48\n\ndest: out:gem-small.png\n")
	p.awaitIndex()
	first := p.plan(api.MakePlan{Goal: "resize in:icons/gem.png", Ticket: "ART-110", Sources: []string{"upload:sizes.md", "upload:old-sizes.md"}})

	b := p.SignIn(t, "operator")
	b.Go("plans/" + first.ID)
	b.Sees(`only a suggestion "out:gem-small.png" from upload:old-sizes.md`, "only a suggestion 24 from upload:sizes.md")
	look(t, b, "plan-missing")
	b.Click("Plan again")
	b.Sees("takes the place of the one before", "What is missing", "only a suggestion 24")
	b.Check(`Confirm only a suggestion "out:gem-small.png" from upload:old-sizes.md`)
	b.Check("Confirm only a suggestion 24 from upload:sizes.md")
	b.Fill("Value of width", "25")
	b.Click("Plan again")
	b.Sees("You both gave width and confirmed")
	b.Fill("Value of width", " ")
	b.Click("Plan again")
	b.Sees("width 24 given by operator", `dest "out:gem-small.png" given by operator`)

	b.Click("Verify")
	b.Click("Ask the specialist")
	b.Sees("critic-4b advised on verification", concern, "escalate", "Reserved for the answer")
	plan := path.Base(b.URL())
	onlyText(t, b)
	look(t, b, "plan-doubted")
	b.Click("Accept")
	b.Sees("Nothing was written")
	b.Click("Start the run")
	b.Sees("Your request is held", "Carry out a plan")
	request := path.Base(b.URL())
	b.Click("All of it")
	b.Sees("waits for approval")
	b.Lacks("Start the run")

	approver := p.Signer(t, "admin2")
	approver.Go("inbox/" + request)
	approver.Sees("width 24 given by operator", `"in:icons/gem.png" in the goal, by operator`, concern)
	onlyText(t, approver)
	look(t, approver, "inbox-plan")
	approver.Click("Approve")
	p.Await(record.KindPlan, plan, record.Accepted)
	b.Reload()
	b.Sees("See the run running")
}

func TestAFailedPlanIsReplannedAndErased(t *testing.T) {
	t.Parallel()
	p := Filled(t)
	p.Ask("admin", api.Allow, api.AddDefinition{File: "preview.yaml", Source: preview, Pin: true})
	b := p.SignIn(t, "operator")
	b.Go("definitions/preview@1")
	b.Click("Enable")
	b.Sees("It is ready, and the planner may pick it")
	b.Go("plans")
	b.Fill("A ticket, or a goal in plain words", "make a preview of in:hero.png")
	b.Fill("The ticket that a goal is for", "ART-120")
	b.Click("Plan it")
	b.Sees("definition preview@1", "the default of preview@1", "by rules")
	first := path.Base(b.URL())
	b.Click("Accept")
	b.Sees("Nothing was written")
	look(t, b, "plan-rehearsed")

	p.must(os.Remove(filepath.Join(p.In, "hero.png")))
	b.Click("Start the run")
	p.Await(record.KindRun, path.Base(b.URL()), record.Failed)
	b.Go("plans/" + first)
	b.Click("Replan")
	b.Fill("Value of picture", "in:rings.png")
	look(t, b, "plan-failed")
	b.Click("Plan what is left")
	b.Sees("The failure that it answers", "measure failed", "A new run starts", `"in:rings.png" given by operator`)
	look(t, b, "plan-replanned")
	b.Click("Accept")
	b.Sees("Nothing was written")
	b.Click("Start the run")
	run := path.Base(b.URL())
	p.approveStep(run)
	p.Await(record.KindRun, run, record.Succeeded)

	secret := p.Ask("operator", api.Allow, api.MakePlan{Goal: "inspect in:unannounced.png"})
	p.Approve("admin2", p.held("content", "erase", fmt.Sprint(secret.Index), "--reason", "It names a secret."))
	b.Go("plans/" + secret.ID)
	p.until(func() error {
		if b.Reload(); !strings.Contains(b.Text(), "Its content was erased") {
			return fmt.Errorf("the plan is not shown as erased:\n%s", b.Text())
		}
		return nil
	})
	b.Lacks("unannounced", "Accept")
	look(t, b, "plan-erased")
}

func TestAPackAndASkillGrantNothing(t *testing.T) {
	t.Parallel()
	p := Filled(t)
	p.addSkill("character-review")
	b := p.SignIn(t, "admin")
	b.Go("packs")
	b.Click("character-production")
	b.Sees("Installing it grants nothing", "differs")
	look(t, b, "pack-differs")
	b.Check("REPLACE the skill character-review The workspace's differ from the pack's.")
	b.Click("Install")
	b.Sees("which granted nothing", "It is not ready", "fabric capability pilot")
	b.Lacks("Enable")
	p.Await(record.KindDefinition, "character-production@1", record.Draft)
	p.Await(record.KindGraph, "character-production@1", record.Candidate)
	b.Go("packs/character-production")
	b.Sees("The workspace has all of it")

	request := p.Ask("operator", api.Hold, p.addSkill("thumbnails")).Request
	b.Go("skills")
	b.Sees("character-review", "it has no activation contract")
	b.Lacks("executable")
	b.Go("inbox/" + request)
	b.Sees("Activate a skill", "Resize the picture. "+Markup+" image.resize")
	onlyText(t, b)
	look(t, b, "inbox-skill")
	p.Approve("reviewer", request)
	b.Go("skills/thumbnails")
	b.Sees("executable", "96 pixels wide")
	onlyText(t, b)

	crawler := p.Crawler("auditor")
	plan := p.plan(api.MakePlan{Goal: "resize in:hero.png"})
	for _, page := range []string{"weave", "plans", "plans/" + plan.ID, "definitions/character-production@1", "skills/thumbnails", "packs/unity-profile"} {
		section, _, _ := strings.Cut(page, "/")
		if got := crawler.Get(crawler.Overview.String() + page); got.Status != http.StatusOK || bytes.Contains(got.Body, []byte(`action="`+rig.ConsolePath+section)) {
			t.Errorf("%s should offer an auditor no form; its status is %d", page, got.Status)
		}
	}
	b.Click("Deactivate")
	b.Click("End its contract")
	b.Sees("it has no activation contract")
}

func TestArtAdviceAndTheKillSwitch(t *testing.T) {
	t.Parallel()
	p := Filled(t)
	p.Pilot(api.ReviewSheet)
	p.Publish("icons@1", icons)
	var request string
	for step, err := range api.Progress[record.Progress](t.Context(), p.Client("admin"), p.Ask("operator", api.Allow, api.StartRun{Graph: "icons@1", Ticket: "ART-60"}).ID, 0) {
		if p.must(err); step.State == record.Held && step.Node == "review" {
			request = step.Request
			break
		} else if step.State == record.Held {
			p.Approve("reviewer", step.Request)
		}
	}
	b := p.SignIn(t, "reviewer")
	b.Go("inbox/" + request)
	b.Sees("No model can be asked")
	server := p.qualify()
	b.Reload()
	b.Click("Ask for advice")
	b.Sees("critic-4b had 1 concern about these very pictures", concern, "decides nothing")
	onlyText(t, b)
	look(t, b, "inbox-advice")
	p.Await(record.KindRequest, request, record.Held)
	server.Answer(standin.Reply{Text: "Approved!"})
	b.Click("Ask for advice")
	b.Sees("There is no advice")

	b.Click("The gateway")
	b.Sees("Advice is on", "critic-4b passed 4 of 5 cases", "answered", "unusable")
	b.Click("Kill switch")
	b.Fill("Reason", "It talks nonsense. "+Markup)
	b.Click("Switch advice off")
	b.Sees("Advice is off. reviewer switched it off")
	b.Lacks("Switch advice on")
	onlyText(t, b)
	look(t, b, "gateway-off")
	calls := len(server.Requests())
	b.Go("inbox/" + request)
	b.Sees("No model can be asked: advice is off", concern)
	b.Go("plans/" + p.plan(api.MakePlan{Goal: "inspect in:icons/gem.png"}).ID)
	b.Click("Verify")
	b.Click("Ask the specialist")
	b.Sees("No specialist has verified plan", "advice is switched on")
	if more := len(server.Requests()) - calls; more != 0 {
		t.Errorf("the model got %d calls while advice was off", more)
	}

	admin := p.SignIn(t, "admin")
	admin.Go("gateway")
	admin.Click("Switch advice on")
	admin.Sees("Advice is on")
}

func TestTheGatewayShowsItsLock(t *testing.T) {
	t.Parallel()
	p := Empty(t)
	p.Server.Kill()
	locked := rig.Command(t.Context(), "fabric", "--home", p.Dir, "serve", "--listen", strings.TrimPrefix(p.Server.URL, "http://"))
	locked.Env = append(locked.Env, "FABRIC_ADVICE=off")
	rig.Start(t, locked)
	p.until(func() error {
		_, err := p.Client("admin").Status(t.Context())
		return err
	})
	b := p.SignIn(t, "admin")
	b.Go("gateway")
	b.Sees("Advice is locked off")
	b.Lacks("Advice is on", "Switch advice on")
}
