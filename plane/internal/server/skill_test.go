package server_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// skillFolder takes the body of SKILL.md, and then pairs of a path and a text.
func skillFolder(name, body string, more ...string) api.AddSkill {
	files := map[string][]byte{"SKILL.md": fmt.Appendf(nil, "---\nname: %s\ndescription: All about %[1]s.\nallowed-tools: Bash(quokka:*)\n---\n%s", name, body)}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = []byte(pair[1])
	}
	return api.AddSkill{Skill: name, Files: files}
}

func (w *world) learnSkill(r api.AddSkill) record.Pin {
	w.Helper()
	w.allowed(w.do("admin", r))
	return record.Pin{Name: r.Skill, Digest: get[record.SkillView](w, r.Skill).Digest}
}

// skillExcerpts searches the skills for a reader who may see all but one.
func (w *world) skillExcerpts(query, unseen string, pins []record.Pin) []record.Retrieved {
	q := keeper.Lexical(query)
	q.K = 10
	reader := knowledge.Reader{May: func(r engine.Resource) bool { return r.Key != api.Key{Kind: record.KindSkill, ID: unseen} }}
	return must(must(w.plane.Workspace(w.Context(), api.Default)).Skills.Search(w.Context(), reader, q, pins)).Hits
}

func TestSkillsAreIndexedApart(t *testing.T) {
	eachStore(t, func(t *testing.T, s setup) {
		w := newWorld(t, s)
		finds := func(want, query, unseen string, pins []record.Pin) {
			t.Helper()
			var found []string
			for _, hit := range w.skillExcerpts(query, unseen, pins) {
				found = append(found, hit.ID)
			}
			if slices.Sort(found); strings.Join(found, " ") != want {
				t.Errorf("%q with the pins %v finds %v, want %q", query, pins, found, want)
			}
		}
		finds("", "anything", "", nil)
		const key = "AKIAIOSFODNN7EXAMPLQ"
		folder := skillFolder("capes", "# Dye\n\nUse zanzibarite dye.\n", "references/keys.md", "Vats open with "+key+".\n",
			"scripts/dye.md", "wombat", "assets/notes.txt", "wombat", "tool.py", "print('wombat')")
		added := w.allowed(w.do("admin", folder))
		capes, hats := record.Pin{Name: "capes", Digest: get[record.SkillView](w, "capes").Digest}, w.learnSkill(skillFolder("hats", "Hats take no dye.\n"))
		w.know("docs:dye.md", "Dye comes in barrels.")
		w.indexed()

		w.best("zanzibarite", "")
		finds("", "barrels", "", nil)
		if hit := w.skillExcerpts("zanzibarite", "", nil)[0]; hit.Source != "skill/capes" || hit.Place != "SKILL.md, line 8" || hit.Heading != "Dye" ||
			hit.Trust != record.TrustReference || hit.Authority != "" || hit.Provenance.Digest != capes.Digest {
			t.Errorf("the hit is %+v", hit)
		}
		finds("capes hats", "dye", "", nil)
		finds("capes", "dye", "hats", nil)
		finds("hats", "dye", "", []record.Pin{hats})
		finds("", "dye", "", []record.Pin{})
		finds("", "dye", "", []record.Pin{{Name: "capes", Digest: hats.Digest}})
		view := get[record.SkillView](w, "capes")
		if view.Description != "All about capes." || !slices.Equal(view.Document.Secrets, []string{"references/keys.md, line 1"}) || view.Document.Salt != "" {
			t.Errorf("the view is %+v, with %+v", view, view.Document)
		}
		for text, kept := range map[string]bool{"zanzibarite": true, key: false, "wombat": false, "quokka": false, "d29tYmF0": false} {
			if w.holds(s, text) != kept {
				t.Errorf("%q should be stored: %v", text, kept)
			}
		}

		// While the skill is there, its text cannot be erased from under it.
		plan := must(w.as("admin").PlanErasure(t.Context(), api.AskErasure{Names: []string{fmt.Sprint(added.Index)}, Reason: "a test"}))
		if len(plan.Erasures) > 0 || plan.Kept["skill.add"] != 1 {
			t.Errorf("the plan is %+v", plan)
		}

		// Another checkout is the same folder, and one whose script differs is not.
		w.restart()
		folder.Files["SKILL.md"] = append([]byte("\ufeff"), bytes.ReplaceAll(folder.Files["SKILL.md"], []byte("\n"), []byte("\r\n"))...)
		w.denied("changed")(w.do("admin", folder))
		folder.Files["tool.py"] = []byte("print('numbat')")
		if w.learnSkill(folder) == capes {
			t.Error("the digest does not cover a script")
		}
		finds("", "zanzibarite", "", []record.Pin{capes})
		finds("capes", "zanzibarite", "", nil)

		w.learnSkill(skillFolder("capes", "Use mithrilium dye.\n"))
		finds("", "zanzibarite", "", nil)
		finds("capes", "mithrilium", "", nil)
		w.allowed(w.do("admin", api.RemoveSkill{Skill: "capes"}))
		finds("hats", "mithrilium dye", "", nil)
		w.allowed(w.do("admin", api.RemoveSkill{Skill: "hats"}))
		finds("", "dye", "", nil)
		w.until("the text to go", func() bool {
			return !w.holds(s, "zanzibarite") && !w.holds(s, "mithrilium") && !w.holds(s, "take no dye")
		})
	})
}

func TestAHeldSkillCanBeErased(t *testing.T) {
	s := setup{files: engine.Files{"fabric/skill/add/local.rego": `package fabric.skill.add
import data.lib.approval
requires["approval"] := {"says": "an admin approves", "next": "fabric approve {id}", "waits_for": "admin"}
subjects := {input.request.skill: input.request.revision}
met contains "approval" if approval.given(1, ["admin"], subjects)
`}}
	w := newWorld(t, s)
	welcome, unwelcome := w.held(w.do("admin", skillFolder("capes", "Zanzibarite."))), w.held(w.do("admin", skillFolder("hats", "Mithrilium.")))
	w.allowed(w.approve(w.second, welcome.Request))
	w.allowed(w.do(w.second, api.Reject{Request: unwelcome.Request}))
	w.erase(unwelcome.Request)
	if w.holds(s, "Mithrilium") || len(w.skillExcerpts("zanzibarite", "", nil)) != 1 {
		t.Error("the rejected skill is stored, or the approved one is not found")
	}
	w.needed("skill capes", welcome.Request)
}

func TestUnsoundSkillsAreRefused(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("oli", "operator")
	renamed := skillFolder("capes", "")
	renamed.Skill = "hats"
	w.refused(http.StatusUnprocessableEntity, "calls it capes")(w.do("admin", renamed))
	w.refused(http.StatusUnprocessableEntity, "has no SKILL.md")(w.do("admin", api.AddSkill{Skill: "capes"}))
	w.refused(http.StatusUnprocessableEntity, "over 2 MiB")(w.do("admin", skillFolder("capes", "", "long.md", strings.Repeat("a ", api.MaxSkillTextBytes))))
	w.refused(http.StatusUnprocessableEntity, "over 16 MiB")(w.do("admin", skillFolder("capes", "", "a.bin", strings.Repeat("\x00", api.MaxSkillBytes))))
	w.denied("permitted")(w.do("auditor", renamed))

	// The plane reads the folder itself, whatever the caller says of it.
	forged := skillFolder("capes", "", "a.bin", strings.Repeat("\x00", api.MaxSkillBytes-1000), "references/empty.md", "")
	forged.Digest, forged.Content = api.DigestOf(nil), new(api.NewBlob([]byte(`{"title":"forged","passages":[]}`)))
	w.learnSkill(forged)
	if s := get[record.SkillView](w, "capes"); s.Digest == forged.Digest || s.Description != "All about capes." || !strings.Contains(s.Document.Notes[0], "empty.md was not read") {
		t.Errorf("the skill is %+v, with %+v", s, s.Document)
	}
	w.denied("permitted")(w.do("oli", skillFolder("capes", "Mine now.")))
}

func TestASkillIsExecutableOnlyUnderItsContract(t *testing.T) {
	w := newWorld(t, setup{})
	desk, pin := w.puppet("desk"), w.learnSkill(skillFolder("capes", "1. Hash it.\n"))
	waits := func(want string) {
		t.Helper()
		if s := get[record.SkillView](w, "capes"); s.Executable != (want == "") || strings.Join(s.WaitsFor, "|") != want {
			t.Errorf("it is executable: %v, and waits for %q; want %q", s.Executable, s.WaitsFor, want)
		}
	}
	hash := get[record.CapabilityView](w, "file.hash")
	contract := api.ActivateSkill{Skill: "capes", Digest: pin.Digest, Steps: []api.SkillStep{{Says: "Hash it.", Capability: "file.hash", Digest: hash.Digest}}}
	says(t, w.denied("capabilities")(w.do("admin", contract)).Detail, "step 1: file.hash is only a candidate")
	desk.pilot("file.hash")
	activate := func() {
		t.Helper()
		held := w.held(w.as("admin").Ask(t.Context(), contract))
		waits("it has no activation contract")
		w.allowed(w.approve(w.second, held.Request))
		waits("")
	}
	activate()
	w.allowed(w.do("admin", api.DeactivateSkill{Skill: "capes"}))
	activate()

	revised := w.learnSkill(skillFolder("capes", "1. Hash it twice.\n"))
	w.denied("revision")(w.do("admin", contract))
	contract.Digest = revised.Digest
	activate()

	hash.Contract.Summary = "Give a digest."
	w.allowed(w.do("admin", api.AddCapability{Contract: *hash.Contract}))
	waits("step 1: file.hash is not the contract that it pins")
}

func TestOnlyFittingExcerptsReachAModel(t *testing.T) {
	w := newWorld(t, setup{})
	var long strings.Builder
	for i := range 6 {
		fmt.Fprintf(&long, "# Hem %d\n\nHems%s.\n\n", i, strings.Repeat(" stitch"+strings.Repeat("a", i), 50))
	}
	w.learnSkill(skillFolder("capes", "# Dye\n\nCloth is dyed in a cold vat overnight.\n\n# Buttons\n\nThe vat has no bearing on wombat buttons.\n\n"+long.String()))
	const dyed = "How long is cloth dyed in the cold vat?"
	if advice := w.advise("admin", api.Question{Question: dyed}); advice.Outcome != record.OnlyPassages || !slices.Equal(advice.Unmatched, []string{"long"}) {
		t.Errorf("with no model: %+v", advice)
	}
	server := standin.NewModels(t, api.Ollama, "near")
	card := server.Card("near", api.Local, 0.9, "reason")
	card.Context = 1000
	w.cards(card)
	server.Answer(standin.Reply{Text: "Overnight [1]."})
	advice := w.advise("admin", api.Question{Question: dyed})
	if prompt := lastPrompt(server); advice.Outcome != record.Answered || advice.Passages[0].Source != "skill/capes" || advice.Context.Sections[2].Candidate.Items != 1 ||
		!strings.Contains(prompt, "overnight") || strings.Contains(prompt, "wombat") || strings.Contains(prompt, "stitch") {
		t.Errorf("got %+v from %s", advice, prompt)
	}
	advice = w.advise("admin", api.Question{Question: "hems"})
	if s := advice.Context.Sections[2]; s.Injected.Items == 0 || s.Deferred.Items == 0 || strings.Count(lastPrompt(server), "Hems ") != s.Injected.Items {
		t.Errorf("the window: %+v", advice.Context)
	}
	server.AnswerWith(func(standin.Request) standin.Reply {
		w.learnSkill(skillFolder("capes", "Cloth is never dyed."))
		return standin.Reply{Text: "Overnight [1]."}
	})
	if advice := w.advise("admin", api.Question{Question: dyed}); advice.Outcome != record.Gap || advice.Why != "skill/capes was changed or removed meanwhile; ask again" {
		t.Errorf("after a new revision: %+v", advice)
	}
}
