package models

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// paraphrase shares no word with the handbook. It is about cars.md.
const paraphrase = "automobile garage"

// fillers each come to more tokens than the window within one passage. The plane can tell that of the first by its
// characters. The second looks like prose, so only Ollama's refusal shows it.
var fillers = map[string]string{
	"code":    strings.Repeat("v[1]=f(2); ", 70),
	"letters": strings.Repeat("xqzj vkqx ", 90),
}

// endings follow each filler, in two files that are otherwise the same. Each has a paraphrase.
var endings = map[string]struct{ fact, paraphrase string }{
	"a": {"Dogs and puppies are welcome on Mondays.", "canine pets"},
	"b": {"Violins and cellos are tuned on Mondays.", "orchestra music"},
}

func handbook() map[string]string {
	files := map[string]string{
		"cars.md":     "# Parking\n\nStaff may leave their cars in the lot behind the studio.",
		"lunch.md":    "# Lunch\n\nThe kitchen serves soup and bread at noon.",
		"textures.md": "# Textures\n\nExport each texture as PNG, at 2048 pixels wide.",
		"first.md":    "# Ticket\n\nART-1042 is about the shield, whose rim is too dark.",
		"second.md":   "# Ticket\n\nART-1043 is about the sword, whose blade is too short.",
		"long.md":     "# Studio rules\n",
	}
	// These come to more than the window.
	for i := range 12 {
		files["long.md"] += fmt.Sprintf("\n## Rule %d\n\nEach sprite of level %[1]d is reviewed by its lead before it is merged into the main branch. "+
			"It is then listed in the weekly report, with the name of whoever drew it and the day on which it was approved.\n", i+1)
	}
	files["long.md"] += "\n## Rule 13\n\nAnyone who has a fever or a cough must stay at home and see a doctor."
	for name, filler := range fillers {
		for suffix, ending := range endings {
			files[name+"-"+suffix+".txt"] = filler + ending.fact
		}
	}
	return files
}

// Its steps build on each other, since each embedding of the folder takes seconds.
func knowledge(s scene) {
	embedder, dir := s.card(rig.EmbedModel, "embed"), s.TempDir()
	for name, text := range handbook() {
		s.must(os.WriteFile(filepath.Join(dir, name), []byte(text+"\n"), 0o600))
	}
	s.fabric("knowledge", "add", dir, "--root", "handbook", "--wait").Exits(0)
	s.Cleanup(func() { s.fabric("knowledge", "remove", "-r", "handbook:").Exits(0) })

	if found := s.search("parking"); found.Mode != record.Lexical || !strings.Contains(found.Why, "no model") || place(found, "cars.md") != 0 {
		s.Errorf("with no card, got %+v", found)
	}
	if found := s.search(paraphrase); len(found.Hits) != 0 {
		s.Errorf("a paraphrase found %+v by its words", found.Hits)
	}
	s.add(embedder)
	if x := s.indexed(); x.Mode != record.Fused || x.Embedded != x.Chunks || x.Contract.Dimensions != 384 || x.Contract.Digest == "" {
		s.Fatalf("with a card, the index is %+v", x)
	}

	for _, c := range []struct {
		name string
		run  func(scene)
	}{
		{"a paraphrase finds its passage", func(s scene) { s.findsFirst(s.byMeaning(paraphrase), "cars.md", "cars") }},
		{"the end of a long document", func(s scene) { s.findsFirst(s.byMeaning("illness symptoms"), "long.md", "fever") }},
		{"the end of a passage that overflows the context", overflowingPassages},
		{"an identifier beats its neighbour", identifiers},
		{"an answer cites what exists", answerOrGap},
		{"the model is replaced under its name", modelIsReplaced},
	} {
		s.Run(c.name, func(t *testing.T) { c.run(scene{t, s.world}) })
	}
}

func (s scene) indexed() record.IndexView {
	s.Helper()
	var view record.KnowledgeView
	s.fabric("knowledge", "status", "--wait", "--json").Exits(0).JSON(&view)
	return view.Index
}

// search asks for every passage of the handbook.
func (s scene) search(query string) (found record.Found) {
	s.Helper()
	s.must(s.client().SearchKnowledge(s.Context(), api.Search{Query: query, K: 100}, &found))
	return found
}

// byMeaning fails the case if the query's words could have found anything.
func (s scene) byMeaning(query string) record.Found {
	s.Helper()
	found := s.search(query)
	if found.Mode != record.Fused || !slices.Equal(found.Unmatched, strings.Fields(query)) {
		s.Fatalf("%q is %s (%s), and nothing has %q", query, found.Mode, found.Why, found.Unmatched)
	}
	return found
}

// place returns that of a file's best passage, or -1.
func place(found record.Found, file string) int {
	return slices.IndexFunc(found.Hits, func(hit record.Retrieved) bool { return hit.Source == "handbook:"+file })
}

func (s scene) findsFirst(found record.Found, file, text string) {
	s.Helper()
	if found.Mode != record.Fused || place(found, file) != 0 || !strings.Contains(found.Hits[0].Text, text) {
		s.Errorf("want %q of %s first, and fused: %+v", text, file, found)
	}
}

// Two passages that were cut at the window would have one vector, and so the same order for both paraphrases.
func overflowingPassages(s scene) {
	for suffix, ending := range endings {
		near, byWords := s.byMeaning(ending.paraphrase), s.search(ending.fact)
		for name := range fillers {
			file := name + "-" + suffix + ".txt"
			if at := place(byWords, file); at < 0 || at >= len(fillers) {
				s.Fatalf("%s has the place %d for its own last sentence", file, at)
			}
			first := slices.IndexFunc(near.Hits, func(hit record.Retrieved) bool { return strings.HasPrefix(hit.Source, "handbook:"+name) })
			if first < 0 || first != place(near, file) {
				s.Fatalf("%s is not ahead of its twin for %q: %+v", file, ending.paraphrase, near.Hits)
			}
			s.says(near.Hits[first].Text, ending.fact)
			s.refused(s.embed(strings.TrimSuffix(near.Hits[first].Text, ending.fact)), "context_length_exceeded")
		}
	}
}

func identifiers(s scene) {
	for id, file := range map[string]string{"ART-1042": "first.md", "ART-1043": "second.md"} {
		s.findsFirst(s.search(id), file, id)
		s.findsFirst(s.search("What is wrong in the ticket "+id+"?"), file, id)
	}
}

// So small a model seldom cites, and its answer is then withheld.
func answerOrGap(s scene) {
	s.allowed(api.AddModel{Card: s.card(rig.ChatModel, "fast")})
	var a record.Advice
	s.fabric("knowledge", "ask", "Where may staff leave their cars?", "--json").Exits(0).JSON(&a)
	s.Logf("%s: %s%s", a.Outcome, a.Answer, a.Why)
	if a.Mode != record.Fused || a.Model != rig.ChatModel || len(a.Passages) == 0 || a.Passages[0].Source != "handbook:cars.md" {
		s.Fatalf("got %+v", a)
	}
	cites := len(a.Citations) > 0 && slices.Min(a.Citations) >= 1 && slices.Max(a.Citations) <= len(a.Passages)
	answered, gap := a.Outcome == record.Answered && a.Answer != "" && cites, a.Outcome == record.Gap && a.Answer == "" && a.Why != "" && len(a.Citations) == 0
	if !answered && !gap {
		s.Errorf("got %+v", a)
	}
	counted, use := s.ended(a.Call).End.Attempts[0], a.Context
	if counted.Estimated || use.Prompt != (record.Tokens{Count: counted.Input, Exact: true}) || use.Window != window || use.Prompt.Count+use.Reserved > window {
		s.Errorf("the window is spent as %+v, and Ollama counted %+v", use, counted)
	}
}

// A parameter changes the digest and not the vectors, so the canary cannot be what shows it.
func modelIsReplaced(s scene) {
	before := s.indexed().Contract.Digest
	s.must(s.ollama().Call(http.MethodPost, "/api/create", map[string]any{"model": rig.EmbedModel, "from": rig.EmbedModel, "parameters": map[string]int{"seed": 1}, "stream": false}, nil))
	var found record.Found
	s.await("a search is lexical", func() bool { found = s.search("parking"); return found.Mode == record.Lexical })
	if s.says(found.Why, rig.EmbedModel+" has another digest"); place(found, "cars.md") != 0 {
		s.Errorf("meanwhile it found %+v", found.Hits)
	}
	if x := s.indexed(); x.Mode != record.Fused || x.Contract.Digest == before {
		s.Fatalf("the index is %+v, under %+v", x, x.Contract)
	}
	s.findsFirst(s.byMeaning(paraphrase), "cars.md", "cars")
}
