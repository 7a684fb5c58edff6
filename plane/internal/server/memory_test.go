package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

func (w *world) recall(client *api.Client, s api.Search) (texts string, hits []record.Retrieved) {
	var found record.Found
	must(0, client.SearchMemories(w.Context(), s, &found))
	for _, hit := range found.Hits {
		texts += hit.Text + "\n"
	}
	return texts, found.Hits
}

// links checks that the lineage of something has some edges, each as "FROM verb TO trust" with ids left out of the records that Fabric names.
func (w *world) links(client *api.Client, of string, depth int, want ...string) (edges []string) {
	w.Helper()
	var l record.Lineage
	must(0, client.Lineage(w.Context(), of, depth, &l))
	names := map[string]string{}
	for _, n := range l.Nodes {
		if names[n.Key] = n.Label; api.TimeOfID(n.Label) != 0 || strings.HasPrefix(n.Label, "http") {
			names[n.Key] = api.ParseKey(n.Key).Kind
		}
	}
	for _, e := range l.Edges {
		edges = append(edges, fmt.Sprint(names[e.From], " ", e.Verb, " ", names[e.To], " ", e.Trust))
	}
	for _, edge := range want {
		if !slices.Contains(edges, edge) {
			w.Errorf("the lineage of %s lacks %q: %q", of, edge, edges)
		}
	}
	return edges
}

func TestWhatIsLearnt(t *testing.T) {
	wiki := sourcetest.NewConfluenceStandIn(t, "Stamping", "<p>Stamp it twice.</p>")
	w, a, _ := studio(t, setup{}, "hosts: []", fmt.Sprintf("hosts: [%q]", wiki.Host))
	admin, bot := w.as("admin").Client, w.bearer(w.service("bot").token, api.Default)
	w.add("oli", "operator")
	a.write("in:a", "the art")

	// Outcomes, checks, approvals and rates come from the log, and add nothing to it.
	a.before(func(context.Context, api.Call) error { return errors.New("the quagga jammed") })
	failed := a.attempt("ART-7", record.Failed)
	a.hook.Store(nil)
	held := w.held(bot.Do(t.Context(), api.Submit{Calls: copying("out:hero.png").Calls, Ticket: "ART-8"}))
	w.allowed(w.do("admin", api.Reject{Request: held.Request, Reason: "the okapi is not ready"}))
	done := w.operation(w.grant(api.Submit{Calls: copying("out:hero.png").Calls, Ticket: "art 9"}).ID, record.Succeeded)
	size := w.size()
	for query, want := range map[string][]string{
		"quagga":             {"file.copy on the ticket ART-7 failed", "the quagga jammed"},
		"okapi":              {"of bot for operation.submit (file.copy) on the ticket ART-8 was held", "rejected by admin"},
		"hero.png succeeded": {"Targets: out:hero.png", "Checks that passed"},
		"file.copy rate":     {"success rate of file.copy (production) is 66%"},
		"capability.promote": {"was granted. Approved by: admin2"},
	} {
		_, hits := w.recall(admin, api.Search{Query: query})
		for _, text := range want {
			says(t, hits[0].Text, text)
		}
		says(t, hits[0].Trust, record.TrustLogged)
	}
	if w.best("quagga", ""); w.size() != size {
		t.Error("recall was logged")
	}
	if texts, _ := w.recall(bot, api.Search{Query: "quagga okapi"}); strings.Contains(texts, "quagga") || !strings.Contains(texts, "okapi") {
		t.Errorf("a service, which reads only its own work, recalls %q", texts)
	}

	// Notes have a scope.
	teach := func(name string, r api.TeachMemory) string { return w.allowed(w.do(name, r)).ID }
	private := teach("oli", api.TeachMemory{Text: "gecko: my own trick", Private: true})
	teach("oli", api.TeachMemory{Text: "gecko: for the seventh", About: "art-007"})
	general := teach("oli", api.TeachMemory{Text: "gecko: for everyone"})
	for _, c := range []struct {
		client *api.Client
		about  string
		want   int
	}{{w.as("oli").Client, "", 3}, {admin, "", 2}, {bot, "", 2}, {admin, "ART-7", 2}, {admin, "ticket/ART-9", 1}} {
		if texts, hits := w.recall(c.client, api.Search{Query: "gecko", About: c.about}); len(hits) != c.want || hits[0].Trust != record.TrustTaught {
			t.Errorf("about %q: %q", c.about, texts)
		}
	}
	if err := admin.Memory(t.Context(), private, new(record.MemoryView)); api.StatusOf(err) != http.StatusNotFound {
		t.Errorf("an admin reads a private memory: %v", err)
	}
	w.denied("memory")(w.do("admin", api.CorrectMemory{Memory: private, Text: "mine"}))
	w.denied("permitted")(bot.Do(t.Context(), api.CorrectMemory{Memory: general, Text: "mine"}))

	// Each can be corrected and removed.
	outcome := "operation/" + failed.ID
	w.allowed(w.do("admin", api.CorrectMemory{Memory: general, Text: "iguana: for everyone"}))
	w.allowed(w.do("oli", api.CorrectMemory{Memory: outcome, Text: "the disk was full of ibex"}))
	w.refused(http.StatusNotFound, "no memory")(w.do("oli", api.CorrectMemory{Memory: "operation/none", Text: "invented"}))
	if _, hits := w.recall(admin, api.Search{Query: "ibex"}); !strings.Contains(hits[0].Text, "ART-7 failed") || hits[0].Trust != record.TrustTaught {
		t.Errorf("the correction is %+v", hits)
	}
	w.erase(failed.ID)
	w.allowed(w.do("admin", api.RemoveMemory{Memory: private}))
	w.until("the erasures", func() bool {
		return !w.stores("quagga") && !w.stores("my own trick") && !w.stores("gecko: for everyone")
	})
	w.allowed(w.do("oli", api.RemoveMemory{Memory: outcome}))
	if texts, _ := w.recall(admin, api.Search{Query: "ibex quagga ART-7", About: "ART-7"}); strings.Contains(texts, failed.ID) {
		t.Errorf("what was removed is recalled: %q", texts)
	}

	// A finished run has what it left indexed, and the remote sources fetched, in the background.
	page := w.know(wiki.Address, "")
	w.know("docs:copy.md", "Use file.copy to publish. It is slow for a platypus.")
	w.know("docs:art.txt", "the art")
	w.know("docs:todo.md", "ART-9 needs hero.png. ART-91 and UTF-8 are other things.")
	w.grant(w.commission("c", w.publish(stamp, nil), func(c *api.Commission) { c.Procedure = wiki.Address }))
	w.until("the first refresh", func() bool { return w.knowledge().Jobs[api.JobRefresh].Ended != 0 })
	w.ran(api.StartRun{Commission: "c", Ticket: "ART-10"}, record.Succeeded)
	last := w.knowledge().Jobs[api.JobRefresh].Ended
	w.pass(time.Minute)
	w.until("a refresh", func() bool {
		view := w.knowledge()
		return view.Jobs[api.JobRefresh].Ended > last && view.Memory.Pending == 0
	})

	w.indexed()
	w.links(admin, "art-9", 2, "operation is for ART-9 logged", "operation calls file.copy logged", "operation wrote out:hero.png logged",
		"operation read the bytes of docs:art.txt logged", "docs:todo.md mentions ART-9 reference")
	w.links(admin, "ART-7", 2, "operation was to read "+string(failed.Sources[0])+" logged")
	w.links(admin, "ART-10", 3, "run runs g@1 logged", "run follows procedure logged", "source is the text of procedure logged", "g@1 uses file.copy logged", "operation is a step of run logged")
	w.links(admin, done.ID[:14], 1, "operation read in:a logged")
	w.links(admin, "out:hero.png", 1, "operation wrote out:hero.png logged", "docs:todo.md mentions out:hero.png reference")
	w.links(admin, "file.copy", 1, "docs:copy.md mentions file.copy reference", "operation calls file.copy logged")
	if edges := w.links(admin, "docs:todo.md", 1, "docs:todo.md mentions ART-9 reference", "docs:todo.md mentions out:hero.png reference", "docs:todo.md mentions ART-91 reference"); len(edges) != 3 {
		t.Errorf("the source has the edges %q", edges)
	}
	if edges := w.links(bot, "ART-9", 1); !slices.Equal(edges, []string{"docs:todo.md mentions ART-9 reference"}) {
		t.Errorf("a service sees %q", edges)
	}
	for query, id := range map[string]string{"ART-9": record.SourceID("docs:copy.md"), "ART-10": page} {
		led := func(hit record.Retrieved) bool { return hit.ID == id && hit.Via[0] == "ticket/"+query }
		if slices.ContainsFunc(w.search("admin", api.Search{Query: query}).Hits, func(hit record.Retrieved) bool { return hit.ID == id }) ||
			!slices.ContainsFunc(w.search("admin", api.Search{Query: query, Follow: true}).Hits, led) {
			t.Errorf("following %s does not lead to %s", query, id)
		}
	}
}
