package console

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// concern is what the stand-in specialist finds wrong.
const concern = "It looks wrong. " + Markup

// qualify adds a stand-in that passes the test sets of verification and art, by the words of their cases.
// Besides those, it has a concern about icons.
func (p *Plane) qualify() *standin.Models {
	p.t.Helper()
	server := standin.NewModels(p.t, api.Ollama, "critic-4b")
	server.AnswerWith(func(r standin.Request) standin.Reply {
		faults := []string{"too small", "image.crop", "commit it", "title.png", "picture bright", "picture yellow", "icons"}
		if slices.ContainsFunc(faults, func(words string) bool { return bytes.Contains(r.Body, []byte(words)) }) {
			return standin.Reply{Text: `{"concerns": [{"cites": 1, "says": ` + strconv.Quote(concern) + `}]}`}
		}
		return standin.Reply{Text: `{"concerns": []}`}
	})
	p.Ask("admin", api.Allow, api.AddModel{Card: server.Card("critic-4b", api.Local, 0.99, "review", "vision")})
	for _, role := range []string{api.RoleVerification, api.RoleArt} {
		p.Ask("admin", api.Allow, api.QualifySpecialist{Role: role, Model: "critic-4b"})
		p.Await(record.KindSpecialist, record.SpecialistID(role, "critic-4b"), record.Qualified)
	}
	return server
}

// plan has operator make one.
func (p *Plane) plan(r api.MakePlan) (plan record.PlanView) {
	p.t.Helper()
	p.must(p.Client("operator").Get(p.t.Context(), record.KindPlan, p.Ask("operator", api.Allow, r).ID, &plan))
	return plan
}

// addSkill adds one of operator's, and returns a contract for it.
func (p *Plane) addSkill(name string) api.ActivateSkill {
	p.t.Helper()
	text := "---\nname: " + name + "\ndescription: How a thumbnail is made. " + Markup + "\n---\nThumbnails are 96 pixels wide.\n\n1. Resize the picture. " + Markup + "\n"
	p.Ask("operator", api.Allow, api.AddSkill{Skill: name, Files: map[string][]byte{"SKILL.md": []byte(text)}})
	var skill record.SkillView
	var resize record.CapabilityView
	p.must(p.Client("operator").Get(p.t.Context(), record.KindSkill, name, &skill))
	p.must(p.Client("operator").Get(p.t.Context(), record.KindCapability, "image.resize", &resize))
	return api.ActivateSkill{Skill: name, Digest: skill.Digest, Steps: []api.SkillStep{{Says: "Resize the picture. " + Markup, Capability: resize.ID, Digest: resize.Digest}}}
}

const preview = `
format: fabric-definition/1
name: preview
version: 1
summary: Make a preview of a picture. ` + Markup + `
planning: deterministic
flow: linear
inputs:
  picture: {type: path, summary: The picture to show.}
  width: {type: integer, default: 128}
stages:
  - {name: measure, uses: image.inspect, with: {source: "${inputs.picture}"}}
  - {name: shrink, uses: image.resize, with: {source: "${inputs.picture}", dest: "out:preview.png", width: "${inputs.width}"}}
  - {name: tell, notify: The preview is there.}
`

// withPlanning is [withKnowledge] with a pack, definitions, skills, specialists, a conversation, and plans of every sort.
func withPlanning(t *testing.T, flags ...string) *Plane {
	t.Helper()
	p := withKnowledge(t, flags...)
	p.qualify()
	p.Fabric("pack", "install", "toolsmith-profile").Exits(0)
	p.Ask("admin", api.Allow, api.AddDefinition{File: "preview.yaml", Source: preview, Pin: true})
	p.Ask("admin", api.Allow, api.EnableDefinition{Definition: "preview@1"})
	p.Approve("reviewer", p.Ask("operator", api.Hold, p.addSkill("thumbnails")).Request)
	p.Await(record.KindSkill, "thumbnails", record.Active)
	p.Ask("operator", api.Hold, p.addSkill("avatars"))

	p.Fabric("--as", "operator", "plan", "accept", p.plan(api.MakePlan{Goal: "inspect in:hero.png"}).ID, "--wait").Exits(0)
	p.plan(api.MakePlan{Goal: "make a preview of in:hero.png", Ticket: "ART-111"})
	p.plan(api.MakePlan{Goal: "paint " + Markup})
	p.plan(api.MakePlan{Goal: "resize in:hero.png to 96 wide and then rig its skeleton", Assisted: true})
	doubted := p.plan(api.MakePlan{Goal: "resize in:icons/gem.png to 32 wide", Ticket: "ART-110", Answers: map[string]string{"dest": "out:gem-small.png"}})
	p.Fabric("--as", "operator", "plan", "accept", p.plan(api.MakePlan{Follows: doubted.ID, Verify: true}).ID).Exits(4)

	conversation := p.Ask("admin", api.Allow, api.SayTurn{Role: "user", Text: "What is " + Markup + "?", Pinned: true}).ID
	p.Ask("admin", api.Allow, api.SayTurn{Conversation: conversation, Role: "assistant", Text: "It is markup [1].\n\n[1] upload:style.md"})
	p.Ask("admin", api.Allow, api.SayTurn{Conversation: conversation, Role: "user", Text: "resize in:hero.png to 128 wide"})
	p.awaitIndex()
	return p
}
