package source_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider/sheets/sheetstest"
	"github.com/fabric-intelligence/fabric/api/rows"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

// tabName needs quoting in A1 notation, and escaping in a URL.
const tabName = "Ada's log/2027?&"

func newSpreadsheet(t *testing.T) *sheetstest.StandIn {
	return sheetstest.New(t,
		sheetstest.Sheet{Title: "Salaries", Hidden: true, Rows: [][]any{{"private"}}},
		sheetstest.Sheet{Title: tabName, Rows: [][]any{
			{"Size", "Twice", "Due"},
			{7.0, sheetstest.Formula{Text: "=A2*2", Value: 14.0}, sheetstest.Date{Serial: 46388, Shown: "1/1/2027"}},
		}},
		sheetstest.Sheet{Title: "Chart", Chart: true},
		sheetstest.Sheet{Title: "A1"},
	)
}

func fromGoogle(t *testing.T, file []byte) source.Credential {
	t.Helper()
	c, err := google.ParseCredential(web.Plane, file)
	must(t, err)
	return source.Credential{Google: c}
}

// eachAccount runs f with both kinds of Google's file.
func eachAccount(t *testing.T, f func(*testing.T, *sheetstest.StandIn, source.Credential)) {
	for name, file := range map[string]func(*sheetstest.StandIn) []byte{
		"service account": (*sheetstest.StandIn).ServiceAccount, "user": (*sheetstest.StandIn).AuthorizedUser,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSpreadsheet(t)
			f(t, s, fromGoogle(t, file(s)))
		})
	}
}

func TestSpreadsheet(t *testing.T) {
	eachAccount(t, func(t *testing.T, s *sheetstest.StandIn, key source.Credential) {
		file := filepath.Join(t.TempDir(), "sources.json")
		must(t, source.SaveCredential(file, "art", s.Host, key))
		c := &source.Client{Hosts: []string{s.Host}, Credential: func(host string) (source.Credential, error) {
			return source.LoadCredential(file, "art", host)
		}}
		first := content(t, c, s.Address)
		want := source.Content{Document: source.Document{Digest: first.Digest, Hosts: c.Hosts}, Name: sheetstest.Title, Tabs: []source.Tab{
			{Name: tabName, Grid: rows.Grid{{"Size", "Twice", "Due"}, {"7", "14", "1/1/2027"}}}, {Name: "A1"},
		}}
		if !reflect.DeepEqual(first, want) {
			t.Errorf("got %+v", first)
		}
		if key.Google.Email != "" && s.Writers() > 0 {
			t.Error("the token could write")
		}

		s.Edit(func(all []sheetstest.Sheet) { all[0].Rows[0][0] = "changed" })
		if content(t, c, s.Address).Digest != first.Digest {
			t.Error("a hidden sheet changed the digest")
		}
		s.Edit(func(all []sheetstest.Sheet) { all[1].Rows[1][0] = 8.0 })
		if content(t, c, s.Address).Digest == first.Digest {
			t.Error("a cell did not change the digest")
		}
		s.Edit(func(all []sheetstest.Sheet) { all[1].Rows = [][]any{{" "}} })
		unread(t, c, s.Address, "is empty")
		unread(t, c, s.Address+"x", "missing or not permitted")
	})
}

func TestManySheetsShareOneLimit(t *testing.T) {
	all := make([]sheetstest.Sheet, 40)
	for i := range all {
		all[i] = sheetstest.Sheet{Title: fmt.Sprint(i), Rows: [][]any{{fmt.Sprint(i)}}}
	}
	s := sheetstest.New(t, all...)
	c := client(fromGoogle(t, s.ServiceAccount()), s.Host)
	tabs := content(t, c, s.Address).Tabs
	if !slices.EqualFunc(tabs, all, func(tab source.Tab, sheet sheetstest.Sheet) bool {
		return tab.Name == sheet.Title && tab.Grid.At(0, 0) == sheet.Title
	}) {
		t.Errorf("got %v", tabs)
	}
	s.Edit(func(all []sheetstest.Sheet) {
		for _, sheet := range all {
			sheet.Rows[0][0] = strings.Repeat("x", 1<<20)
		}
	})
	unread(t, c, s.Address, "over 32 MiB")
}

func TestTokensAreKeptUntilTheyExpire(t *testing.T) {
	eachAccount(t, func(t *testing.T, s *sheetstest.StandIn, key source.Credential) {
		now := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
		c := &source.Client{Credential: func(string) (source.Credential, error) { return key, nil }, Now: func() time.Time { return now }}
		issues := func(want int) {
			t.Helper()
			content(t, c.WithHosts([]string{s.Host}), s.Address)
			if s.Issued() != want {
				t.Fatalf("%d tokens were issued, want %d", s.Issued(), want)
			}
		}
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() { _, _ = c.WithHosts([]string{s.Host}).Read(t.Context(), s.Address) })
		}
		wg.Wait()
		now = now.Add(55 * time.Minute)
		issues(1)
		now = now.Add(5 * time.Minute)
		issues(2)
		s.Expire()
		issues(3)
		key.Google.KeyID = "another"
		issues(4)
		s.Revoke()
		unread(t, c.WithHosts([]string{s.Host}), s.Address, `refused (400 "invalid_grant")`)
	})
}

func TestBothOfGooglesHostsMustBeListed(t *testing.T) {
	eachAccount(t, func(t *testing.T, s *sheetstest.StandIn, key source.Credential) {
		// The stand-in's second name makes it a second host.
		address := strings.Replace(s.Address, "127.0.0.1", "localhost", 1)
		host := source.NeedsHost(address)
		c := client(key)
		unread(t, c.WithHosts([]string{host}), address, "does not name the host "+s.Host)
		unread(t, c.WithHosts([]string{s.Host}), address, "does not name the host "+host)
		if s.Issued() > 0 {
			t.Error("a token was asked for")
		}
		for _, want := range [][]string{{s.Host, host}, {host}} {
			if got := content(t, c.WithHosts([]string{host, s.Host}), address).Hosts; !slices.Equal(got, want) {
				t.Errorf("the hosts are %v, want %v", got, want)
			}
		}
		unread(t, c.WithHosts([]string{host}), address, "does not name the host "+s.Host)
	})
}

func TestBadAnswersFromTheTokenHost(t *testing.T) {
	eachAccount(t, func(t *testing.T, s *sheetstest.StandIn, key source.Credential) {
		tokens, other := sourcetest.NewFileStandIn(t, ""), sourcetest.NewFileStandIn(t, "text")
		key.Google.TokenURI, key.Google.ClientSecret, key.Google.RefreshToken = tokens.URL+"/"+secret, secret, secret
		c := client(key, s.Host, tokens.Host, other.Host)
		for _, bad := range []struct {
			fault http.Handler
			want  string
		}{
			{http.RedirectHandler(other.Address+"?"+secret, http.StatusTemporaryRedirect), "redirected"},
			{sourcetest.Answer(400, "application/json", `{"error":"s3cret","error_description":"s3cret"}`), "refused (400)"},
			{sourcetest.Answer(500, "text/html", secret), "try again later"},
			{sourcetest.LoginPage(), "no token"},
			{sendsJSON(`{"expires_in":"s3cret"}`), "no token"},
			{sendsJSON(`{}`), "no token"},
			{sendsJSON(`{"access_token":"s3cret\n"}`), "no token"},
			{sendsJSON(`{"access_token":"s3cret","expires_in":3600}`), "401 Unauthorized; run: fabric source login " + s.Host},
			{sourcetest.RateLimited(30), "try again later"},
			{nil, "asked for no requests until"},
		} {
			tokens.Fail(bad.fault)
			unread(t, c, s.Address, bad.want)
		}
		if other.Requests() > 0 {
			t.Error("the credential followed a redirect")
		}

		ctx, cancel := context.WithCancel(t.Context())
		tokens.Fail(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_ = r.ParseForm() // until the body is read, a server does not see its client go
			cancel()
			<-r.Context().Done()
		}))
		if _, err := client(key, s.Host, tokens.Host).Read(ctx, s.Address); !errors.Is(err, context.Canceled) {
			t.Errorf("giving up gave %v", err)
		}
	})
}

func TestBadAnswersFromTheSheetsHost(t *testing.T) {
	eachAccount(t, func(t *testing.T, s *sheetstest.StandIn, key source.Credential) {
		sheets, other := sourcetest.NewFileStandIn(t, ""), sourcetest.NewFileStandIn(t, "text")
		address := sheets.URL + "/v4/spreadsheets/abc"
		c := &source.Client{Hosts: []string{sheets.Host, s.Host}, Credential: func(host string) (source.Credential, error) {
			return map[string]source.Credential{sheets.Host: key}[host], nil
		}}
		echo := func(status int) http.HandlerFunc {
			return func(w http.ResponseWriter, r *http.Request) {
				sourcetest.Answer(status, "application/json", fmt.Sprintf(`{"error":{"message":%q}}`, r.Header.Get("Authorization"))).ServeHTTP(w, r)
			}
		}
		for want, fault := range map[string]http.Handler{
			"Excel file":             echo(400),
			"fabric source login":    echo(401),
			"share the spreadsheet":  echo(403),
			"other than spreadsheet": echo(200),
			"login page":             sourcetest.LoginPage(),
			"other sheets":           sendsJSON(`{"spreadsheetId":"abc","sheets":[{"properties":{"title":"s3cret","sheetType":"GRID"}}]}`),
			"redirected: the policy": sourcetest.Redirect(other.Address + "?" + secret),
		} {
			sheets.Fail(fault)
			if text := unread(t, c, address, want); strings.Contains(text, "ya29") {
				t.Errorf("the token is in %q", text)
			}
		}
		if other.Requests() > 0 {
			t.Error("a redirect to an unlisted host was followed")
		}

		sheets.Fail(sourcetest.Redirect(other.Address))
		unread(t, c.WithHosts(append(c.Hosts, other.Host)), address, "malformed JSON")
		if header := other.Received()[0].Header; header.Get("Authorization")+header.Get("X-Goog-User-Project") != "" {
			t.Errorf("the second host was sent %v", header)
		}
	})
}

func TestSpreadsheetByBearerToken(t *testing.T) {
	s := sourcetest.NewFileStandIn(t, "")
	s.Fail(sendsJSON(`{"spreadsheetId":"abc","sheets":[{"properties":{"title":"A","sheetType":"GRID"}}],"valueRanges":[{"values":[["x"]]}]}`))
	content(t, client(source.Credential{Token: secret}, s.Host), s.URL+"/v4/spreadsheets/abc")
	for _, r := range s.Received() {
		if r.Header.Get("Authorization") != "Bearer "+secret {
			t.Errorf("%s was sent %v", r.URL, r.Header)
		}
	}
}

func TestBadKeysAreNotQuoted(t *testing.T) {
	for file, want := range map[string]string{
		`{"private_key": s3cret`:  "not JSON",
		`{"installed": "s3cret"}`: "neither",
		`{"client_id":"a","refresh_token":"s3cret","token_uri":"http://tokens.example/s3cret"}`: "token_uri",
	} {
		_, err := google.ParseCredential(web.Plane, []byte(file))
		fails(t, err, want)
	}
	s := newSpreadsheet(t)
	key := fromGoogle(t, s.ServiceAccount())
	key.Google.Key = secret
	unread(t, client(key, s.Host), s.Address, "private key is damaged")
	if text := fmt.Sprintf("%v %+[1]v %#[1]v %[2]v %+[2]v %#[2]v", key, key.Google); strings.Contains(text, secret) {
		t.Error(text)
	}
}

func TestRealSpreadsheet(t *testing.T) {
	address, name := os.Getenv("FABRIC_TEST_SHEETS"), os.Getenv("FABRIC_TEST_SHEETS_CREDENTIAL")
	if address == "" || name == "" {
		t.Skip("opt-in: set FABRIC_TEST_SHEETS to a spreadsheet's address, and FABRIC_TEST_SHEETS_CREDENTIAL to a key file")
	}
	file, err := os.ReadFile(name)
	must(t, err)
	key := fromGoogle(t, file)
	endpoint, err := key.Google.Endpoint(web.Plane)
	must(t, err)
	c := client(key, source.NeedsHost(address), endpoint.Host)
	if first, again := content(t, c, address), content(t, c, address); first.Name == "" || first.Digest != again.Digest {
		t.Errorf("%q gave %s, and then %s", first.Name, first.Digest, again.Digest)
	}
	unread(t, c, "https://docs.google.com/spreadsheets/d/"+strings.Repeat("0", 44), "missing or not permitted")
}
