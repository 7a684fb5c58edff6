package source_test

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

// Every secret and every word of a server in these tests has this in it, and no error may.
const secret = "s3cret"

var login = source.Credential{User: "ada@example.com", Token: secret + "-token"}

func client(c source.Credential, hosts ...string) *source.Client {
	return &source.Client{Hosts: hosts, Credential: func(string) (source.Credential, error) { return c, nil }}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
		t.Errorf("got error %v; want one that says %q, and quotes nothing", err, want)
	}
}

func read(t *testing.T, c *source.Client, address string) source.Document {
	t.Helper()
	doc, err := c.Procedure(t.Context(), address)
	must(t, err)
	return doc
}

func refuses(t *testing.T, c *source.Client, address, want string) {
	t.Helper()
	doc, err := c.Procedure(t.Context(), address)
	fails(t, err, want)
	if doc.Digest != "" || doc.Revision != "" {
		t.Errorf("an error came with %+v", doc)
	}
}

func sendsJSON(body string) http.Handler {
	return sourcetest.Answer(http.StatusOK, "application/json", body)
}

// An ask is one way to use a source.
type ask func(context.Context, *source.Client) error

// eachSource runs f for everything that can be asked, on a server that has the answer.
func eachSource(t *testing.T, f func(t *testing.T, s *sourcetest.Server, ask ask)) {
	procedure := func(t *testing.T, s *sourcetest.Server, address string) {
		f(t, s, func(ctx context.Context, c *source.Client) error {
			before := s.Requests()
			doc, err := c.Procedure(ctx, address)
			if s.Requests() > before && !slices.Equal(doc.Hosts, []string{s.Host}) {
				t.Errorf("the hosts are %v, want %s", doc.Hosts, s.Host)
			}
			return err
		})
	}
	t.Run("url", func(t *testing.T) {
		s := sourcetest.NewFileStandIn(t, "text")
		procedure(t, &s.Server, s.Address)
	})
	t.Run("confluence", func(t *testing.T) {
		s := sourcetest.NewConfluenceStandIn(t, "Export", "<p>text</p>")
		procedure(t, &s.Server, s.Address)
	})
	t.Run("git", func(t *testing.T) {
		s := sourcetest.NewGit(t)
		s.Commit("a.md", "text")
		procedure(t, &s.Server, s.Address("main", "a.md"))
	})
	t.Run("issue", func(t *testing.T) {
		s := newJira(t, 1)
		f(t, &s.Server, func(ctx context.Context, c *source.Client) error {
			_, err := c.Issue(ctx, s.URL, "ART-1", nil)
			return err
		})
	})
	t.Run("search", func(t *testing.T) {
		s := newJira(t, 1)
		f(t, &s.Server, func(ctx context.Context, c *source.Client) error {
			_, err := c.Search(ctx, s.URL, "project = ART")
			return err
		})
	})
}

func TestBadAnswersAreErrors(t *testing.T) {
	raw := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				_, _ = io.WriteString(conn, text)
				conn.Close()
			}
		}
	}
	eachSource(t, func(t *testing.T, s *sourcetest.Server, ask ask) {
		for _, c := range []struct {
			fault http.Handler
			want  string
		}{
			{sourcetest.Answer(401, "text/plain", secret), "fabric source login " + s.Host},
			{sourcetest.Answer(403, "text/plain", secret), "let the account read it"},
			{sourcetest.Answer(404, "text/plain", secret), "missing or not permitted"},
			{sourcetest.Answer(429, "text/plain", secret), "429"},
			{sourcetest.Answer(500, "text/plain", secret), "try again later"},
			{sourcetest.Answer(206, "text/plain", secret), "206"},
			{sourcetest.Status(204), "204"},
			{sourcetest.Status(304), "304"},
			{sourcetest.Empty(), "empty"},
			{sendsJSON("\ufeff \r\n\t"), "empty"},
			{sourcetest.LoginPage(), "fabric source login"},
			{sendsJSON(strings.Repeat("x", 8<<20+1)), "over 8 MiB"},
			{sourcetest.Redirect("/again?token=" + secret), "redirected"},
			{sourcetest.Redirect("%zz" + secret), "redirected"},
			{sourcetest.Redirect("ftp://" + s.Host), "redirected"},
			{raw(secret + "\r\n\r\n"), "broke off"},
			{raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nhalf"), "broke off"},
		} {
			s.Fail(c.fault)
			fails(t, ask(t.Context(), client(login, s.Host)), c.want)
		}
		s.Recover()
		must(t, ask(t.Context(), &source.Client{Hosts: []string{s.Host}}))
	})
}

func TestLogin(t *testing.T) {
	eachSource(t, func(t *testing.T, s *sourcetest.Server, ask ask) {
		for _, right := range []source.Credential{login, {Token: secret}} {
			s.RequireLogin(right.User, right.Token)
			must(t, ask(t.Context(), client(right, s.Host)))
			for _, wrong := range []source.Credential{{}, {User: right.User, Token: secret + "-expired"}} {
				fails(t, ask(t.Context(), client(wrong, s.Host)), "fabric source login "+s.Host)
			}
		}
		fails(t, ask(t.Context(), client(source.Credential{Token: secret + "\nX: y"}, s.Host)), "line break")
	})
}

func TestCallerCanGiveUp(t *testing.T) {
	eachSource(t, func(t *testing.T, s *sourcetest.Server, ask ask) {
		ctx, cancel := context.WithCancel(t.Context())
		s.Fail(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			cancel()
			<-r.Context().Done()
		}))
		if err := ask(ctx, client(login, s.Host)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestUntrustedCertificate(t *testing.T) {
	s := httptest.NewUnstartedServer(sendsJSON("text"))
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.StartTLS()
	defer s.Close()
	refuses(t, client(login, s.Listener.Addr().String()), s.URL, "not trusted")
}

func TestFileIsDigestedAsItIs(t *testing.T) {
	s := sourcetest.NewFileStandIn(t, "")
	for _, text := range []string{"Export at 512.\r\n", "Export at 512.\n"} {
		s.Edit(text)
		if doc := read(t, client(login, s.Host), s.Address); doc.Digest != api.DigestOf([]byte(text)) {
			t.Errorf("%q gave %+v", text, doc)
		}
	}
}

func TestPageDigestFollowsItsTextAlone(t *testing.T) {
	s := sourcetest.NewConfluenceStandIn(t, "Export", "<p>512</p>")
	c := client(login, s.Host)
	first := read(t, c, s.Address)
	s.Edit("<p>256</p>")
	edited := read(t, c, s.Address)
	s.Edit("<p>512</p>")
	restored := read(t, c, s.Address)
	s.Rename("Export (obsolete)")
	renamed := read(t, c, s.Address)
	if first.Revision != "1" || restored.Revision != "3" || restored.Digest != first.Digest || edited.Digest == first.Digest || renamed.Digest == first.Digest {
		t.Errorf("first %v\nedited %v\nrestored %v\nrenamed %v", first, edited, restored, renamed)
	}
	// Commissions hold this digest, so its form may never change.
	if first.Digest != api.DigestOf([]byte(`{"body":"<p>512</p>","title":"Export"}`)) {
		t.Error("the digest's form has changed")
	}
}

func TestPageThatIsNoProcedure(t *testing.T) {
	s := sourcetest.NewConfluenceStandIn(t, "Export", "")
	c := client(login, s.Host)
	for _, body := range []string{"", " \n", "<p />", `<p local-id="1">&nbsp;<br/></p>`} {
		s.Edit(body)
		refuses(t, c, s.Address, "is empty")
	}
	s.Edit("<p>512</p>")
	s.SetStatus("trashed")
	refuses(t, c, s.Address, "restore")
	for body, want := range map[string]string{
		`{"id":"7","status":"current","version":{"number":1},"body":{"storage":{"value":"x"}}}`: "other than page",
		`{"id":"98311","status":"current","version":{"number":1},"body":{}}`:                    "is empty",
		`null`:          "other than page",
		`{"id":"s3cret`: "malformed JSON",
	} {
		s.Fail(sendsJSON(body))
		refuses(t, c, s.Address, want)
	}
}
