package console

import (
	"bytes"
	"cmp"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/html"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestTrainTakesEveryKindOfSource(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	wiki := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() || r.URL.Path != "/naming" {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, "<html><title>Naming</title><p>Names are in lower case.</p></html>")
	}))
	defer wiki.Close()
	unlisted := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a host that policy does not name was asked") }))
	defer unlisted.Close()
	home, _ := rig.Team(t, "sqlite", "hosts: []", `hosts: ["`+wiki.Listener.Addr().String()+`"]`)
	p, dir := &Plane{Home: home, t: t}, t.TempDir()
	for name, text := range map[string]string{
		"style.md": styleGuide, "broken.pdf": "%PDF-1.7 and no more", "naïve 資産.csv": "asset,size\nhero,64\n",
		"docs/guide/setup.md": "Install it.", "docs/.env": "hidden", "docs/node_modules/a.md": "clutter",
		"docs/.gitignore": "*.local.md\n", "docs/+first.local.md": "Mine.", "docs/guide/.gitignore": "drafts/\n", "docs/guide/drafts/a.md": "Not yet.",
	} {
		file := filepath.Join(dir, name)
		p.must(cmp.Or(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)))
	}
	b := p.SignIn(t, "admin")

	b.Go("knowledge/train")
	b.Click("Add the files")
	b.Sees("No file arrived")
	b.Attach("Files", filepath.Join(dir, "style.md"), filepath.Join(dir, "broken.pdf"), filepath.Join(dir, "naïve 資産.csv"))
	b.Click("Add the files")
	b.Sees("2 files added, 1 not added", "not added broken.pdf", "added naïve 資産.csv", "Sources 2", "Index ready")
	b.Axe()
	b.Narrow().Fits()
	b.Wide().AttachFolder("Or a folder", filepath.Join(dir, "docs"))
	b.Click("Add the files")
	b.Sees("1 file added, 4 passed over", "docs/guide/setup.md") // two files of rules and what they list: the clutter was not even sent

	for address, says := range map[string]string{
		unlisted.URL: "what is fetched is on a host that the policy names", wiki.URL + "/gone": "could not be fetched", wiki.URL + "/naming": "The page is added",
	} {
		b.Fill("URL", address)
		b.Click("Add the page")
		b.Sees(says)
	}
	b.Go("knowledge/index")
	b.Click("Rebuild now")
	b.Sees("failed", "The index is as it was")
	down.Store(true)
	b.Click("Refresh now")
	b.Sees("2 failing")

	b.Go("audit?action=knowledge.collect&resource=source/" + record.SourceID(wiki.URL+"/naming"))
	b.Click("knowledge.collect")
	b.Click(record.SourceID(wiki.URL + "/naming"))
	b.Sees("It cannot be fetched now", "Names are in lower case.")

	b.Go("knowledge/train")
	b.Fill("Note", "Exports go out on Fridays.")
	b.In("Add the note").Fill("Collection", "Not A Name")
	b.Click("Add the note")
	b.Sees("is not a name")
	b.In("Add the note").Fill("Collection", "")
	b.Click("Add the note") // its text was kept
	b.Click("Open it")
	b.Sees("Exports go out on Fridays.", "(suggested)")
	b.Click("Amend")
	b.Fill("Label", Markup)
	b.Click("Save")
	b.Sees("It is amended", Markup)
	b.Lacks("(suggested)")
	b.Click("Rank")
	b.Select("Standing", "official")
	b.Click("Set the standing")
	b.Sees("Standing official")
	b.Click("Replace")
	b.Fill("New text", "Exports go out on Mondays.")
	b.Click("Replace the text")
	b.Sees("on Mondays", "Revision 2", Markup)
	b.Click("Remove")
	b.Click("Remove it")
	b.Sees("It was removed")
	b.Lacks("on Mondays")

	b.Go("knowledge/train")
	b.Fill("What to remember", "The banner was too dark.")
	b.Fill("About", "ticket/ART-7")
	b.Click("Teach it")
	b.Click("Open it")
	b.Click("Correct")
	b.Fill("What to remember", "The banner was too light.")
	b.Click("Correct it")
	b.Sees("too light", "ticket/ART-7")
	memory := b.URL()
	readsOnly(t, p.Crawler("auditor"), "knowledge", "knowledge/train", "knowledge/index",
		"knowledge/sources/"+record.SourceID("upload:style.md"), "knowledge/memories/"+path.Base(memory))
	b.Click("Remove")
	b.Click("Remove it")
	b.Sees("You can recall no such memory")
	b.Go(memory)
	b.Sees("It was removed")
}

// TestUploadsWithoutScript sends what a browser without script does, and what a broken connection leaves of that.
func TestUploadsWithoutScript(t *testing.T) {
	t.Parallel()
	p := Empty(t)
	crawler := p.Crawler("admin")
	panel := crawler.Get(crawler.Overview.String() + "knowledge/train")
	token := rig.Attribute(panel.Elements[slices.IndexFunc(panel.Elements, func(n *html.Node) bool { return rig.Attribute(n, "name") == "_token" })], "value")

	for _, c := range []struct {
		name, token string
		files       []string // names and texts
		cut, status int
		says        []string
	}{
		{"another's form", "stale", []string{"a.md", "A"}, 0, http.StatusForbidden, []string{"Nothing was done"}},
		{
			"a folder", token,
			[]string{".docs/.env", "A", ".docs/large.txt", strings.Repeat("a", api.MaxSourceBytes+1), ".docs/empty.md", "", ".docs/b.md", "Bee"},
			0, http.StatusOK,
			[]string{"1 file added, 2 not added, 1 passed over", "over the limit of 32 MiB"},
		},
		{"cut short", token, []string{"c.md", "Sea", "d.md", strings.Repeat("half ", 100)}, 200, http.StatusOK, []string{"1 file added, 1 not added", "was cut short"}},
	} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		p.must(form.WriteField("_token", c.token))
		for file := range slices.Chunk(c.files, 2) {
			part, err := form.CreateFormFile("folder", file[0])
			p.must(err)
			_, _ = io.WriteString(part, file[1]) // it is in memory
		}
		p.must(form.Close())
		body.Truncate(body.Len() - c.cut)
		response, err := crawler.Client.Post(panel.URL.String(), form.FormDataContentType(), &body)
		p.must(err)
		page, err := io.ReadAll(response.Body)
		p.must(cmp.Or(err, response.Body.Close()))
		if response.StatusCode != c.status || slices.ContainsFunc(c.says, func(text string) bool { return !bytes.Contains(page, []byte(text)) }) {
			t.Errorf("%s: want %d and %q, got %d:\n%s", c.name, c.status, c.says, response.StatusCode, page)
		}
	}
	var view record.KnowledgeView
	if p.must(p.Client("admin").Knowledge(t.Context(), &view)); view.Sources != 2 {
		t.Errorf("there are %d sources, and only b.md and c.md should be", view.Sources)
	}
}
