package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider/sheets/sheetstest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

func TestCollectors(t *testing.T) {
	wiki, page := sourcetest.NewConfluenceStandIn(t, "Export", "<h1>Sizes</h1><p>Sprites are marmot wide.</p>"), sourcetest.NewFileStandIn(t, "# Icons\n\nIcons are narwhal high.")
	sheet := sheetstest.New(t, sheetstest.Sheet{Title: "Assets", Rows: [][]any{{"Name", "Owner"}, {"hero", "ocelot"}}})
	unlisted := sourcetest.NewFileStandIn(t, "never fetched")
	w := newWorld(t, setup{files: edited("hosts: []", fmt.Sprintf("hosts: [%q, %q, %q]", wiki.Host, page.Host, sheet.Host))})
	key := source.Credential{Google: must(google.ParseCredential(web.Plane, sheet.ServiceAccount()))}
	must(0, source.SaveCredential(sources.CredentialsFile(string(w.home)), api.Default, sheet.Host, key))
	state := func(id string, want record.State, revision int64) {
		t.Helper()
		if s := await[record.Source](w, record.KindSource, id, want); s.Revision != revision || (s.Problem == "") != (want == record.Active) {
			t.Errorf("the source is %+v, want revision %d", s, revision)
		}
	}

	says(t, w.denied("host")(w.do("admin", api.AddSource{Address: unlisted.Address})).Detail, unlisted.Host)
	page.Fail(http.RedirectHandler(unlisted.Address, http.StatusFound))
	icons, sizes, assets := w.know(page.Address, ""), w.know(wiki.Address, ""), w.know(sheet.Address, "")
	if state(icons, record.Unavailable, 0); unlisted.Requests() > 0 {
		t.Error("a host that policy does not name was asked")
	}
	server := w.embedder()
	w.indexed()
	address := get[record.Source](w, sizes).Address
	w.best("marmot", address)
	says(t, w.best("ocelot", get[record.Source](w, assets).Address).Text, "Name: hero; Owner: ocelot")

	// One that is back is found without being asked for.
	page.Recover()
	w.pass(6 * time.Minute)
	state(icons, record.Active, 1)
	w.indexed()

	// Only news is logged, and only what changed is embedded.
	before := len(server.Requests())
	wiki.Edit("<h1>Sizes</h1><p>Sprites are marmot wide.</p><h1>Tiles</h1><p>Tiles are pelican deep.</p>")
	says(t, w.tend(api.JobRefresh).Result, "3 fetched, 1 changed, 0 failing")
	state(sizes, record.Active, 2)
	w.indexed()
	if sent := server.Requests()[before:]; len(sent) != 1 || len(sent[0].Inputs) != 2 || w.count("knowledge.collect", api.Allow) != 2 {
		t.Errorf("it embedded %+v", sent)
	}

	// One that is down keeps what it had, and no rebuild goes on without it.
	wiki.Fail(sourcetest.Status(http.StatusBadGateway))
	w.pass(time.Hour)
	state(sizes, record.Degraded, 2)
	built := w.indexed().Built
	if run, view := w.tend(api.JobRebuild), w.knowledge(); !run.Failed || !strings.Contains(run.Result, address) || view.Index.Built != built ||
		!w.best("pelican", address).Degraded || view.Collectors[0].Degraded != 1 {
		t.Errorf("%+v, %+v", run, view)
	}
	wiki.Recover()
	if run := w.tend(api.JobRebuild); run.Failed || w.indexed().Built == built {
		t.Errorf("the rebuild: %+v", run)
	}
	state(sizes, record.Active, 2)
}

func TestPlanesShareAnIndex(t *testing.T) {
	url, schema := storetest.Schema(t)
	w := newWorld(t, setup{database: url, schema: schema})
	first := w.url
	second, stop := w.serve("127.0.0.1:0")
	defer stop()
	server := w.embedder()
	for i := range 40 {
		w.url = []string{first, second}[i%2]
		w.know(fmt.Sprint("docs:", i, ".txt"), fmt.Sprint("page ", strings.Repeat("z", i+1), "ebra"))
	}
	w.indexed()
	texts := 0
	for _, r := range server.Requests() {
		texts += len(r.Inputs) - 1
	}
	if texts != 40 {
		t.Errorf("two planes embedded %d texts for 40", texts)
	}
	w.allowed(w.do("admin", api.RemoveSource{Source: w.best("zzebra", "docs:1.txt").ID}))
	w.url = first
	server.Answer(standin.Reply{Fault: standin.Broken})
	w.best("zzebra", "")
}
