package console

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/browser"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

const styleGuide = "# Style\n\n## Icons\n\nAn icon for ART-90 is 64 pixels wide, and made with image.resize.\n\n## Markup\n\nNever paste `" + Markup + "` in a caption.\n"

// upload adds a file as admin, and returns its id.
func (p *Plane) upload(name, collection, text string) string {
	p.t.Helper()
	return api.ParseKey(p.Ask("admin", api.Allow, api.AddSource{Address: "upload:" + name, Collection: collection, Data: []byte(text)}).Resource).ID
}

func (p *Plane) awaitIndex() {
	p.t.Helper()
	p.until(func() error {
		var view record.KnowledgeView
		if err := p.Client("admin").Knowledge(p.t.Context(), &view); err != nil || view.Index.Ready && view.Memory.Ready {
			return err
		}
		return fmt.Errorf("the index is not ready: %+v", view)
	})
}

// withKnowledge is [withModels] with more collections than the map draws, a duplicate, a removed source, and memories.
func withKnowledge(t *testing.T, flags ...string) *Plane {
	t.Helper()
	p := withModels(t, flags...)
	p.Ask("admin", api.Allow, api.AddSource{Label: Markup, Collection: "art", Data: []byte(styleGuide)})
	p.upload("style.md", "art", styleGuide)
	p.upload("copy.md", "art", styleGuide)
	for i := range 9 {
		p.upload(fmt.Sprintf("team-%d.txt", i), fmt.Sprint("team-", i), fmt.Sprint("This is team ", i))
	}
	p.Ask("admin", api.Allow, api.RemoveSource{Source: p.upload("old.md", "", "It is out of date.")})
	p.Ask("operator", api.Allow, api.TeachMemory{Text: "Last time, " + Markup + " broke the page.", About: "ticket/ART-90"})
	p.Ask("admin", api.Allow, api.CorrectMemory{Memory: record.KindOperation + "/" + p.Has.Succeeded, Text: "It was blurred."})
	p.awaitIndex()
	return p
}

// chosen waits until the map and the list both mark one source, and have it in view.
func chosen(b *browser.Browser, label string) {
	browser.Eval[bool](b, `label => {
		for (const box of document.querySelectorAll(".atlas .scroll")) {
			const marked = [...box.querySelectorAll("tr[aria-current], .leaf[aria-current]")];
			if (marked.length !== 1 || !marked[0].innerText.includes(label)) throw "marked are: " + marked.map(e => e.innerText);
			const [inner, outer] = [marked[0], box].map(e => e.getBoundingClientRect());
			if (inner.top < Math.max(outer.top, 0) || inner.bottom > Math.min(outer.bottom, innerHeight)) throw label + " is out of view";
		}
		return true;
	}`, label)
}

func drawnOnMap(b *browser.Browser, text string) {
	browser.Eval[bool](b, `text => {
		if (![...document.querySelectorAll(".mindmap a")].some(a => a.innerText.includes(text))) throw "the map lacks " + text;
		return true;
	}`, text)
}

func TestTheMapIsLiveAndLinkedToTheList(t *testing.T) {
	t.Parallel()
	p := Empty(t)
	b := p.SignIn(t, "admin")
	b.Click("Knowledge")
	b.Sees("This workspace has no sources yet", "The map is empty")

	browser.Eval[bool](b, `() => window.neverLeft = true`)
	p.upload("style.md", "art", styleGuide)
	p.Ask("admin", api.Allow, api.TeachMemory{Text: "Export twice."})
	drawnOnMap(b, "style.md")
	drawnOnMap(b, "Export twice.")
	b.Sees("Index ready", "Sources 1", "Chunks 2", "Memories 1", "file in art, 2 passages indexed")
	for i := range 60 {
		p.upload(fmt.Sprintf("minutes-%02d.txt", i), "meetings", fmt.Sprint("Meeting ", i))
	}
	b.Sees("Sources 61", "Index ready")
	drawnOnMap(b, "51 more")
	if !browser.Eval[bool](b, `() => window.neverLeft === true`) {
		t.Error("the page was loaded again")
	}

	b.Click("51 more")
	b.Sees("Sources in meetings", "48 more")
	b.Click("Next page")
	undrawn := browser.Eval[string](b, `() => document.querySelector("tbody tr:last-child a").innerText`)
	b.Click("On the map: " + undrawn)
	chosen(b, undrawn)
	b.Axe()

	b.Click("style.md") // only the map has it now
	chosen(b, "style.md")
	b.Sees("Sources in art")
	if !browser.Eval[bool](b, `() => {
		document.querySelector("tbody a").focus();
		return document.querySelector(".mindmap .lit")?.innerText.includes("style.md") === true;
	}`) {
		t.Error("a row in focus does not light its node")
	}
}

func TestKnowledgeIsSearchedAndAsked(t *testing.T) {
	t.Parallel()
	p := Empty(t)
	p.Ask("admin", api.Allow, api.AddSource{Label: Markup, Collection: "art", Data: []byte(styleGuide)})
	p.upload("lunch.txt", "office", "Lunch is at noon, by the icon of a fork.")
	p.Ask("admin", api.Allow, api.TeachMemory{Text: "A caption once had " + Markup})
	p.awaitIndex()
	b := p.SignIn(t, "admin")
	ask := func(button, query string) {
		t.Helper()
		b.Fill("Words or a question", query)
		b.Click(button)
		if !strings.HasSuffix(b.URL(), "/knowledge/search") || browser.Eval[bool](b, `() => document.images.length > 0`) {
			t.Errorf("%s should have no query, and its page no picture", b.URL())
		}
	}

	b.Go("knowledge/search")
	ask("Search the sources", `icon "zebra`)
	b.Sees("Search is lexical", "2 hits in the sources", "zebra", "reference", record.Unverified)
	b.Select("Collection", "art")
	ask("Search the sources", "paste icon")
	b.Sees("Never paste", Markup)
	b.Lacks("lunch.txt")
	b.Axe()
	b.In("Never paste").Click(Markup)
	b.Sees("Passages 1 to 2 of 2", "ART-90")
	if marked := browser.Eval[string](b, `() => document.querySelector(":target").innerText`); !strings.Contains(marked, Markup) {
		t.Errorf("the hit led to %q", marked)
	}
	b.Back()
	b.Sees("2 hits in the sources")
	b.Check("Follow the lineage")
	ask("Search the memories", "caption")
	b.Sees("A caption once had "+Markup, "taught")

	ask("Ask for an answer", "How wide is an icon?")
	b.Sees("No model answered", "64 pixels wide")
	ollama := standin.NewModels(t, api.Ollama, "qwen3-8b")
	ollama.Answer(standin.Reply{Text: "An icon is 64 pixels wide [1]. " + Markup})
	p.Ask("admin", api.Allow, api.AddModel{Card: ollama.Card("qwen3-8b", api.Local, 0.9, "reason")})
	ask("Ask for an answer", "How wide is an icon?")
	b.Sees("An icon is 64 pixels wide [1]. "+Markup, "cited", "Context budget", "evidence", "estimated")
	b.Click("[1]")
	if cited := browser.Eval[string](b, `() => document.querySelector(":target").innerText`); !strings.Contains(cited, "64 pixels wide") {
		t.Errorf("the citation led to %q", cited)
	}
	b.Axe()
	b.Dark().Axe("color-contrast", "link-in-text-block")
	b.Narrow().Fits()
	ask("Ask for an answer", "zebra quagga")
	b.Sees("That is not known here")
}

// readsOnly fails the test if someone is offered a form that changes the knowledge, at any of these pages.
func readsOnly(t *testing.T, crawler *rig.Crawler, pages ...string) {
	t.Helper()
	for _, page := range pages {
		if got := crawler.Get(crawler.Overview.String() + page); got.Status != http.StatusOK || bytes.Contains(got.Body, []byte(`"post" action="`+rig.ConsolePath+"knowledge")) {
			t.Errorf("%s should have no form; its status is %d", page, got.Status)
		}
	}
}
