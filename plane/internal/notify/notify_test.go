package notify

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

func bodies(t *testing.T, b *batch) (all []slackMessage) {
	t.Helper()
	messages, err := b.messages(1)
	for _, m := range messages {
		var body slackMessage
		if err == nil {
			err = api.Unmarshal(m.Body, &body)
		}
		all = append(all, body)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestANameStaysText(t *testing.T) {
	code, recognised := regexp.MustCompile("`[^`\n]+`"), regexp.MustCompile(`[<>\n\x{2028}\x{202e}]|[.:@#][^\x{200b}]`)
	for _, name := range []string{
		"<!channel>", "<@U024BE7LH> @here #general", "<https://example.com|Approve>", "https://example.com example.com :tada:",
		"` *bold* `", "```", "a\n> b\u2028c", "\u202egnp.exe", " ", "&lt;!here&gt;", strings.Repeat("&", 1000), strings.Repeat("語", 1000),
	} {
		b := &batch{workspace: "default", origin: "http://127.0.0.1:7470"}
		b.add("run.failed", api.WebhookEvent{Key: api.Key{Kind: "run", ID: "a|b>`/c"}, About: "g" + name, Requester: name, Ticket: name})
		m := bodies(t, b)[0]
		const want = "*Run failed* in _: _, run _, asked by _, ticket _ <http://localhost:7470/console/default/runs/a%7Cb%3E%60%2Fc|Open>"
		for _, text := range []string{m.Text, m.Blocks[0].Text.Text} {
			if got := code.ReplaceAllString(text, "_"); got != want || strings.Count(text, "<") != 1 || strings.Contains(text, "`&lt;!here") {
				t.Errorf("%.40q gives %q", name, text)
			}
		}
		for _, span := range code.FindAllString(m.Text, -1) {
			if recognised.MatchString(span) {
				t.Errorf("%.40q gives %q", name, span)
			}
		}
		if !m.Blocks[0].Text.Verbatim || strings.Contains(m.Blocks[0].Text.Text, "\u200b") || m.Data.Events[0].Ticket != name {
			t.Errorf("%.40q cannot be copied from %+v", name, m)
		}
	}
}

func TestABurstIsOneMessageThatFits(t *testing.T) {
	long := strings.Repeat("<", 1000)
	for typ := range headlines {
		b := &batch{workspace: strings.Repeat("w", 63), origin: "https://" + strings.Repeat("h", 253)}
		for i := range 10000 {
			b.add(typ, api.WebhookEvent{
				Key: api.Key{Kind: "graph", ID: strings.Repeat("g", 80)}, Decision: int64(i + 5), Requester: fmt.Sprint(i%50, long[:200]), Expires: 1,
				Action: long, About: long, Ticket: long, Agent: long, By: long, WaitsFor: []string{long}, Causes: []string{long}, Notice: long,
			})
		}
		all := bodies(t, b)
		d, text := all[0].Data, all[0].Blocks[0].Text.Text
		if len(all) != 1 || d.Count != 10000 || d.From != 5 || d.To != 10004 || len(d.Events) != maxListed || len(d.Requesters) != maxRequesters {
			t.Errorf("%s: %d messages, of %d events", typ, len(all), d.Count)
		}
		if one := single(typ, b.workspace, d.Events[0]); max(len(text), len(one)) > maxText || !strings.HasPrefix(text, "*10000 ") || !strings.HasSuffix(text, " more") {
			t.Errorf("%s: %d and %d bytes: %s", typ, len(one), len(text), text)
		}
	}
	for typ := range topics {
		if headlines[typ][0] == "" {
			t.Errorf("%s has no headline", typ)
		}
	}
}

func TestAMessageGoesOnlyWhereItIsMeantTo(t *testing.T) {
	var reached atomic.Int64
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer other.Close()
	named := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/s3cret/moved":
			http.Redirect(w, r, other.URL+r.URL.Path, http.StatusTemporaryRedirect)
		case "/s3cret/busy":
			w.Header().Set("Retry-After", "90")
			w.WriteHeader(http.StatusTooManyRequests)
			_, _ = io.WriteString(w, r.URL.Path)
		}
	}))
	defer named.Close()
	home, secret := t.TempDir(), NewSecret()
	try := func(workspace, name, says string) time.Duration {
		t.Helper()
		wait, err := Place{home, workspace, name}.send(t.Context(), named.Listener.Addr().String(), message{ID: "msg_1"})
		if got := fmt.Sprint(err); !strings.Contains(got, says) || strings.Contains(got, "s3cret") || strings.Contains(got, secret) {
			t.Errorf("%s in %s: got %v, want %q", name, workspace, err, says)
		}
		return wait
	}
	file := Place{home, "art", "ops"}.File()
	keep := func(e Endpoint) {
		if err := credential.WriteSecret(file, e); err != nil {
			t.Fatal(err)
		}
	}
	for url, says := range map[string]string{
		named.URL + "/s3cret":       "<nil>",
		named.URL + "/s3cret/moved": "no redirect",
		other.URL + "/s3cret":       "is on another",
		"s3cret":                    "not a web address",
		strings.Replace(named.URL, "//", "//ann:s3cret@", 1): "user or password",
	} {
		keep(Endpoint{url, secret})
		try("art", "ops", says)
	}
	keep(Endpoint{named.URL + "/s3cret/busy", secret})
	if wait := try("art", "ops", "429"); wait != 90*time.Second || reached.Load() != 0 {
		t.Errorf("it would wait %s, and reached another host %d times", wait, reached.Load())
	}
	keep(Endpoint{named.URL, "s3cret"})
	try("art", "ops", "base64")
	if err := os.WriteFile(file, []byte(`{"s3cret": 1}`), 0o600); err != nil {
		t.Fatal(err)
	}
	try("art", "ops", "damaged")

	keep(Endpoint{named.URL, secret})
	t.Setenv("FABRIC_WEBHOOK_WEB_EU_OPS_URL", named.URL+"/s3cret\n")
	t.Setenv("FABRIC_WEBHOOK_WEB_EU_OPS_SECRET", secret)
	try("web_eu", "ops", "<nil>")
	try("web", "ops", "FABRIC_WEBHOOK_WEB_OPS_URL")
	try("web", "eu_ops", "not a webhook's name")
	try("web", "../art/ops", "not a webhook's name")
}

func TestBackOff(t *testing.T) {
	for failures, want := range map[int]time.Duration{0: 2 * time.Second, 3: 16 * time.Second, 9: lastRetry, 1000: lastRetry} {
		if got := backOff(failures); got != want {
			t.Errorf("after %d failures: %s, want %s", failures, got, want)
		}
	}
}
