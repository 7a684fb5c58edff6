package server_test

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// know adds a source as admin, and returns its id.
func (w *world) know(address, text string) string {
	w.Helper()
	r := api.AddSource{Address: address, Restore: true}
	if text != "" {
		r.Data = []byte(text)
	}
	return api.ParseKey(w.allowed(w.do("admin", r)).Resource).ID
}

func (w *world) knowledge() (view record.KnowledgeView) {
	must(0, w.as("admin").Knowledge(w.Context(), &view))
	return view
}

func (w *world) indexed() record.IndexView {
	w.Helper()
	var view record.IndexView
	w.until("the index", func() bool { view = w.knowledge().Index; return view.Ready })
	return view
}

func (w *world) search(name string, s api.Search) (found record.Found) {
	must(0, w.as(name).SearchKnowledge(w.Context(), s, &found))
	return found
}

// best checks which source a query finds first, or that it finds none.
func (w *world) best(query, address string) record.Retrieved {
	w.Helper()
	hit := append(w.search("admin", api.Search{Query: query}).Hits, record.Retrieved{})[0]
	if hit.Source != address {
		w.Errorf("%q finds %+v, want %q", query, hit, address)
	}
	return hit
}

func (w *world) tend(job string) record.JobView {
	w.Helper()
	d := w.allowed(w.do("admin", api.TendIndex{Job: job}))
	w.until("the "+job, func() bool { return w.knowledge().Jobs[job].Chore > d.Index })
	return w.knowledge().Jobs[job]
}

// embedder adds a stand-in whose vectors go by words, to which a blade is a sword.
func (w *world) embedder() *standin.Models {
	server := standin.NewModels(w.T, api.Ollama, "nomic-embed-text")
	server.Answer(standin.Reply{Embed: func(text string) []float32 { return standin.Words(strings.ReplaceAll(text, "blade", "sword")) }})
	w.cards(server.Card("nomic-embed-text", api.Local, 0.9, api.LaneEmbed))
	return server
}

// holds reports whether a text is in the plane's files, in any row of its database or in an export.
func (w *world) holds(s setup, text string) bool {
	dir := w.TempDir()
	w.allowed(w.as("auditor").Export(w.Context(), filepath.Join(dir, "export")))
	must(0, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) { // a folder has nothing
			w.Errorf("an export has %q", text)
		}
		return err
	}))
	found := w.stores(text)
	if s.database == "" {
		return found
	}
	db := must(pgx.Connect(w.Context(), s.database))
	defer db.Close(w.Context())
	for _, table := range must(pgx.CollectRows(must(db.Query(w.Context(), `SELECT tablename FROM pg_tables WHERE schemaname = $1`, s.schema)), pgx.RowTo[string])) {
		var has bool
		must(0, db.QueryRow(w.Context(), fmt.Sprintf(`SELECT EXISTS (SELECT FROM %s.%s t WHERE t::text LIKE '%%' || $1 || '%%' OR t::text LIKE '%%' || $2 || '%%')`, s.schema, table),
			text, hex.EncodeToString([]byte(text))).Scan(&has))
		found = found || has
	}
	return found
}

func TestKnowledge(t *testing.T) {
	eachStore(t, func(t *testing.T, s setup) {
		w := newWorld(t, s)
		if found, view := w.search("admin", api.Search{Query: "anything"}), w.knowledge(); len(found.Hits) > 0 || view.Sources > 0 || !view.Index.Ready {
			t.Errorf("a new workspace has %+v, %+v", found, view)
		}
		const key = "AKIAIOSFODNN7EXAMPLQ"
		guide := w.know("docs:weapons.md", "# Weapons checklist\n\n## Sword\n\nIt is zanzibarite steel.\n\n## Keys\n\nUse "+key+" for ART-1042.\n")
		w.know("docs:other.md", "Shields are round. See ART-1043. Café crème. 金曜日は休み。")
		note := w.know("", "Ask quillibet about capes.")
		w.indexed()
		hit := w.best("zanzibarite", "docs:weapons.md")
		if p := hit.Provenance; hit.Place != "line 5" || hit.Heading != "Weapons checklist › Sword" || hit.Collection != "procedures" ||
			hit.Trust != record.TrustReference || hit.Authority != record.Unverified || p.Revision != 1 || p.Principal != "admin" || p.Digest == "" {
			t.Errorf("the hit is %+v", hit)
		}
		for query, address := range map[string]string{
			"art-1042": "docs:weapons.md", "ART-1043": "docs:other.md", "creme": "docs:other.md", "金曜日": "docs:other.md", "blade": "", key: "",
			`shields" OR 1=1; -- NEAR(a b) title:* \`: "docs:other.md",
		} {
			w.best(query, address)
		}
		if doc := get[record.SourceView](w, guide).Document; !slices.Equal(doc.Secrets, []string{"line 9"}) || w.holds(s, key) || !w.holds(s, "zanzibarite") {
			t.Errorf("the secret was kept, or not reported: %+v", doc)
		}

		// It is fused once there is a model, and lexical while that is down.
		says(t, w.search("admin", api.Search{Query: "sword"}).Why, "no model is in the lane embed")
		server := w.embedder()
		if x := w.indexed(); x.Mode != record.Fused || x.Embedded != 4 || x.Contract.Dimensions != 256 || x.Contract.Prefixes.Query != "search_query: " {
			t.Errorf("the index is %+v", x)
		}
		w.best("blade", "docs:weapons.md")
		if sent := server.Requests(); !slices.Contains(sent[len(sent)-1].Inputs, "search_query: blade") || w.holds(s, "blade") {
			t.Errorf("the query was stored, or embedded as %q", sent[len(sent)-1].Inputs)
		}
		if found := w.search("auditor", api.Search{Query: "sword"}); found.Mode != record.Lexical || len(found.Hits) != 1 || w.count("model.route", api.Deny) > 0 {
			t.Errorf("someone who may use no model got %+v", found)
		}
		server.AnswerWith(func(standin.Request) standin.Reply { return standin.Reply{Fault: standin.Broken} })
		if found := w.search("admin", api.Search{Query: "sword"}); found.Mode != record.Lexical || found.Why == "" || len(found.Hits) != 1 {
			t.Errorf("with the model down: %+v", found)
		}
		before := len(server.Requests())

		// The same name now gives other vectors.
		server.Answer(standin.Reply{Embed: func(text string) []float32 { v := standin.Words(text); slices.Reverse(v); return v }})
		w.pass(time.Minute)
		says(t, w.search("admin", api.Search{Query: "sword"}).Why, "has drifted")
		if w.indexed().Mode != record.Fused || w.tend(api.JobAudit).Failed || len(server.Requests()) == before {
			t.Errorf("it did not recover: %+v", w.knowledge())
		}

		// A revision erases the last, and keeps what people chose.
		w.allowed(w.do("admin", api.AmendSource{Source: guide, Collection: "armoury"}))
		w.know("docs:weapons.md", "# Weapons checklist\n\n## Sword\n\nIt is mithrilium steel.\n")
		if hit := w.best("sword steel", "docs:weapons.md"); !strings.Contains(hit.Text, "mithrilium") {
			t.Errorf("just after the revision: %+v", hit)
		}
		w.indexed()
		w.until("the old revision to go", func() bool { return !w.holds(s, "zanzibarite") })
		if hit := w.best("mithrilium", "docs:weapons.md"); hit.Collection != "armoury" || hit.Provenance.Revision != 2 {
			t.Errorf("the hit is %+v", hit)
		}
		if found := w.search("admin", api.Search{Query: "steel shields", Collection: "armoury"}); len(found.Hits) != 1 {
			t.Errorf("one collection has %+v", found.Hits)
		}

		for _, id := range []string{guide, note} {
			w.allowed(w.do("admin", api.RemoveSource{Source: id}))
		}
		if hits := w.search("admin", api.Search{Query: "mithrilium quillibet"}).Hits; len(hits) != 1 || hits[0].Source != "docs:other.md" {
			t.Errorf("just after the removal: %+v", hits)
		}
		w.until("the erasure", func() bool { return !w.holds(s, "mithrilium") && !w.holds(s, "quillibet") })
		w.restart()
		if report, x := w.verify(), w.indexed(); report.Erased > 0 || x.Chunks != 1 || x.Mode != record.Fused || get[record.Source](w, guide).State != record.Removed {
			t.Errorf("%+v, %+v", report, x)
		}
	})
}

func TestWhatIsNotAdded(t *testing.T) {
	w := newWorld(t, setup{})
	for cause, r := range map[string]api.AddSource{
		"it is empty":          {Address: "docs:a.md"},
		"is damaged":           {Address: "docs:a.docx", Data: []byte("PK\x03\x04 cut")},
		"lane vision":          {Address: "docs:a.png", Data: blank(8)},
		"fetches a URL itself": {Address: "https://wiki.example/page", Data: []byte("forged")},
		"ROOT:PATH":            {Address: "/etc/passwd", Data: []byte("x")},
		"not a web address":    {Address: "file:///etc/passwd"},
		"user or password":     {Address: "https://ada:hunter22@wiki.example/page"},
		"the collection":       {Address: "docs:a.md", Data: []byte("x"), Collection: "A B"},
	} {
		w.refused(http.StatusUnprocessableEntity, cause)(w.do("admin", r))
	}
	// A path is only ever a name.
	local := filepath.Join(t.TempDir(), "local.txt")
	must(0, os.WriteFile(local, []byte("on the plane's disk"), 0o600))
	w.refused(http.StatusUnprocessableEntity, "it is empty")(w.do("admin", api.AddSource{Address: "file:" + local}))

	// Nothing of a refused document is stored, and no caller chooses the blob that a removal erases.
	w.denied("permitted")(w.do("auditor", api.AddSource{Address: "docs:a.md", Data: []byte("unwelcome")}))
	w.denied("permitted")(w.do("auditor", api.TeachMemory{Text: "unwelcome", About: "?"}))
	w.denied("permitted")(w.do("auditor", api.AddSource{Address: "https://ada:unwelcome@wiki.example/"}))
	bundle := get[record.Workspace](w, api.Default).Bundle
	id := api.ParseKey(w.allowed(w.do("admin", api.AddSource{Address: "docs:a.md", Data: []byte("x"), Kept: api.Kept{Content: &api.Blob{Digest: bundle}}})).Resource).ID
	if get[record.Source](w, id).Content == bundle || w.holds(setup{}, "unwelcome") || w.holds(setup{}, "hunter22") {
		t.Error("what was refused is stored")
	}

	// A service has only its own, and a workspace only its own.
	bot := w.bearer(w.service("bot").token, api.Default)
	w.denied("permitted")(bot.Do(t.Context(), api.AddSource{Address: "docs:a.md", Data: []byte("mine now")}))
	w.denied("permitted")(bot.Do(t.Context(), api.RemoveSource{Source: id}))
	w.allowed(bot.Do(t.Context(), api.AddSource{Address: "docs:b.md", Data: []byte("pangolin")}))
	system := w.in(api.System, "admin")
	founders, invited, err := credential.InviteFounders(system.Plane(), rand.Text(), []string{"ada", "bob"}, "art")
	w.allowed(system.Do(t.Context(), api.CreateWorkspace{Name: "art", Founders: must(founders, err)}))
	w.allowed(w.join(invited[0].Invitation, ""))
	w.indexed()
	w.best("pangolin", "docs:b.md")
	var found record.Found
	if must(0, w.in("art", "ada").SearchKnowledge(t.Context(), api.Search{Query: "pangolin"}, &found)); len(found.Hits) > 0 {
		t.Errorf("another workspace finds %+v", found.Hits)
	}
}

func TestAHeldSourceCanBeErased(t *testing.T) {
	w := newWorld(t, setup{files: map[string]string{"fabric/knowledge/add/review.rego": `package fabric.knowledge.add

import data.lib.approval

requires["approval"] := {"says": "another admin approves", "waits_for": "admin"}

met contains "approval" if approval.given(1, {"admin"}, {})
`}})
	welcome := w.held(w.do("admin", api.AddSource{Address: "docs:a.md", Data: []byte("axolotl")}))
	unwelcome := w.held(w.do("admin", api.AddSource{Address: "docs:b.md", Data: []byte("basilisk")}))
	w.allowed(w.approve("admin2", welcome.Request))
	w.allowed(w.do("admin2", api.Reject{Request: unwelcome.Request}))
	w.erase(unwelcome.Request)
	w.indexed()
	if w.best("axolotl basilisk", "docs:a.md"); w.holds(setup{}, "basilisk") {
		t.Error("the rejected document is stored")
	}
	w.needed("source", welcome.Request)
}

func TestADenialTakesNoDocumentWithIt(t *testing.T) {
	w := newWorld(t, setup{})
	id := w.know("docs:a.md", "axolotl")
	note := w.allowed(w.do("admin", api.TeachMemory{Text: "basilisk"})).ID
	for _, digest := range []api.Digest{get[record.Source](w, id).Content, get[record.Memory](w, note).Content} {
		named := api.Blob{Digest: digest}
		for _, action := range []api.Action{
			api.TeachMemory{About: "?", Kept: api.Kept{Content: &named}}, api.VouchSource{Source: id, Caller: "admin", Sealed: api.Sealed{Evidence: named}},
		} {
			d, err := w.do("auditor", action)
			w.erase(w.want(api.Deny, d, err).Index)
		}
	}
	var m record.MemoryView
	if err := w.as("admin").Memory(t.Context(), note, &m); err != nil || get[record.SourceView](w, id).Document.Passages[0].Text != "axolotl" {
		t.Errorf("the memory is %+v, %v", m, err)
	}
}

func TestPicturesAreDescribed(t *testing.T) {
	w := newWorld(t, setup{})
	server := standin.NewModels(t, api.Ollama)
	server.Stock("eye", standin.Stocked{Size: 1, Abilities: []string{"completion", "vision"}})
	server.Answer(standin.Reply{Text: "A green orc with an axe."})
	w.cards(server.Card("eye", api.Local, 0.9, api.LaneVision))
	w.know("art:hero.PNG", string(blank(8)))
	w.indexed()
	if hit := w.best("orc", "art:hero.PNG"); hit.Trust != record.TrustDescribed || hit.Collection != "pictures" || !strings.Contains(string(server.Requests()[0].Body), `"images"`) {
		t.Errorf("the hit is %+v", hit)
	}
	w.refused(http.StatusUnprocessableEntity, "damaged")(w.do("admin", api.AddSource{Address: "art:bad.png", Data: []byte("no picture")}))
}

func TestSourceAuthority(t *testing.T) {
	w := newWorld(t, setup{files: edited("producers: {}", `producers: {pat: ["docs:specs/"]}`)})
	w.add("pat", "operator")
	w.add("oli", "operator")
	id, other := w.know("docs:specs/size.md", "Sprites are 512 wide."), w.know("docs:rumour.md", "Sprites are 256 wide.")
	w.indexed()
	vouch := func(name, id string) (api.Decision, error) {
		return w.as(name).Vouch(t.Context(), get[record.Source](w, id), "oli", must(w.as(name).Info(t.Context())).Time.Add(time.Hour))
	}
	is := func(name string, want bool) {
		t.Helper()
		hits := w.search(name, api.Search{Query: "sprites 512 wide"}).Hits
		d, err := w.do(name, api.VerifySource{Source: id})
		if i := slices.IndexFunc(hits, func(h record.Retrieved) bool { return h.ID == id }); want != (hits[i].Authority == record.TrustAuthoritative) ||
			want != (hits[i].Trust == record.TrustAuthoritative) || hits[1-i].Authority != record.Unverified {
			t.Errorf("%s finds %+v", name, hits)
		}
		if want {
			w.allowed(d, err)
		} else {
			w.denied(record.Unverified)(d, err)
		}
	}
	is("oli", false)
	w.denied("producer")(vouch("admin", id))
	w.denied("producer")(vouch("pat", other))
	foreign := record.Vouch{Scope: record.Scope{Workspace: "fabric/elsewhere"}, Source: "docs:specs/size.md", Revision: 1, Digest: get[record.Source](w, id).Digest, Caller: "oli", Expires: api.At(time.Now().Add(time.Hour))}
	d, err := w.do("pat", api.VouchSource{Source: id, Caller: "oli", Sealed: w.seal("pat", foreign)})
	w.want(api.Deny, d, err)

	for _, lapse := range []func(){
		func() { w.pass(time.Hour) },
		func() { // the same text comes back as another revision
			w.know("docs:specs/size.md", "Sprites are 1024 wide.")
			w.know("docs:specs/size.md", "Sprites are 512 wide.")
		},
		func() {
			w.allowed(w.do("admin", api.RemoveSource{Source: id}))
			w.know("docs:specs/size.md", "Sprites are 512 wide.")
		},
		func() {
			w.grant(api.RevokeEvidence{Evidence: get[record.Voucher](w, record.VoucherID(id, "oli")).Evidence})
		},
	} {
		w.allowed(vouch("pat", id))
		is("oli", true)
		is("admin", false)
		lapse()
		w.indexed()
		is("oli", false)
	}

	// Standing orders what matches alike, and is no authority.
	w.denied("permitted")(w.do("oli", api.RankSource{Source: other, Standing: "official"}))
	for _, first := range [][2]string{{other, "docs:rumour.md"}, {id, "docs:specs/size.md"}} {
		w.allowed(w.do("admin", api.RankSource{Source: id, Standing: "outdated"}))
		w.allowed(w.do("admin", api.RankSource{Source: other, Standing: "outdated"}))
		w.allowed(w.do("admin", api.RankSource{Source: first[0], Standing: "official"}))
		says(t, w.best("sprites", first[1]).Authority, record.Unverified)
	}
}
