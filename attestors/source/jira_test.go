package source_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

// newJira serves ART-1 to ART-n.
func newJira(t *testing.T, n int) *sourcetest.JiraStandIn {
	s := sourcetest.NewJiraStandIn(t)
	for i := range n {
		s.Put(fmt.Sprint("ART-", i+1), map[string]any{"summary": "Hero", "labels": []string{"export"}})
	}
	return s
}

func TestMovedIssueKeepsItsID(t *testing.T) {
	s := newJira(t, 7)
	c := client(login, s.Host)
	before, err := c.Issue(t.Context(), s.URL+"/", " [art–007] ", []string{"summary"})
	must(t, err)
	if text, _, _ := before.Text("summary"); text != "Hero" || before.Key != "ART-7" || before.Fields["labels"] != nil {
		t.Errorf("got %+v", before)
	}
	s.Move("ART-7", "GFX-1")
	after, err := c.Issue(t.Context(), s.URL, "ART-7", nil)
	if err != nil || after.ID != before.ID || after.Key != "GFX-1" || after.Updated == before.Updated {
		t.Errorf("got %+v, error %v", after, err)
	}
}

func TestNoTicket(t *testing.T) {
	s := newJira(t, 1)
	s.RequireLogin(login.User, login.Token)
	for _, ticket := range []string{"ART-2", "#10001", "../myself", ""} {
		if _, err := client(login, s.Host).Issue(t.Context(), s.URL, ticket, nil); !errors.Is(err, source.ErrNoTicket) {
			t.Errorf("%q: got %v", ticket, err)
		}
	}
	if _, err := client(source.Credential{Token: "expired"}, s.Host).Issue(t.Context(), s.URL, "ART-1", nil); err == nil || errors.Is(err, source.ErrNoTicket) {
		t.Errorf("an expired token gave %v", err)
	}
}

func TestSearchReadsEveryPageUpToItsCap(t *testing.T) {
	s := newJira(t, 101)
	s.Put("GFX-1", nil)
	c := client(login, s.Host)
	issues, err := c.Search(t.Context(), s.URL, `project = ART AND labels = "export" ORDER BY created`)
	if err != nil || len(issues) != 101 || issues[100].Key != "ART-101" || issues[100].Updated == "" || s.Requests() != 2 {
		t.Errorf("got %d issues in %d requests, error %v", len(issues), s.Requests(), err)
	}
	s.SetPageSize(2)
	issues, err = c.Search(t.Context(), s.URL, "project = ART")
	if fails(t, err, "cut off at 50 pages"); len(issues) != 100 {
		t.Errorf("got %d issues", len(issues))
	}
}

func TestSearchMayFindNothing(t *testing.T) {
	s := newJira(t, 1)
	for _, credential := range []source.Credential{{}, login} {
		if issues, err := client(credential, s.Host).Search(t.Context(), s.URL, "project = GFX"); err != nil || len(issues) > 0 {
			t.Errorf("got %v, error %v", issues, err)
		}
	}
}

const oneIssue = `{"id":"1","key":"ART-1","fields":{"updated":"2026-01-02T03:04:05.000+0000"}}`

func TestSearchPassesEmptyPagesAndRepeats(t *testing.T) {
	s := newJira(t, 0)
	s.Fail(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sendsJSON(map[string]string{
			"":  `{"issues":[],"nextPageToken":"a","isLast":false}`,
			"a": `{"issues":[` + oneIssue + `],"nextPageToken":"b"}`,
			"b": `{"issues":[` + oneIssue + `],"nextPageToken":null}`,
		}[r.FormValue("nextPageToken")]).ServeHTTP(w, r)
	}))
	if issues, err := client(login, s.Host).Search(t.Context(), s.URL, "project = ART"); err != nil || len(issues) != 1 {
		t.Errorf("got %v, error %v", issues, err)
	}
}

func TestBrokenSearchIsNotAnEmptyOne(t *testing.T) {
	s := newJira(t, 0)
	for body, want := range map[string]string{
		`{}`:                                "no list of issues",
		`{"issues":null,"isLast":true}`:     "no list of issues",
		`{"issues":[],"isLast":false}`:      "next page",
		`{"issues":[],"nextPageToken":"a"}`: "next page",
		`{"issues":[{"id":"1"}]}`:           "lacks its id, key or time",
		`[]`:                                "malformed JSON",
	} {
		s.Fail(sendsJSON(body))
		_, err := client(login, s.Host).Search(t.Context(), s.URL, "project = ART")
		fails(t, err, want)
	}
}

func TestJirasMessagesAreCarriedSafely(t *testing.T) {
	s := newJira(t, 0)
	c := client(login, s.Host)
	_, err := c.Search(t.Context(), s.URL, "project ART")
	fails(t, err, "Error in the JQL Query")

	basic := base64.StdEncoding.EncodeToString([]byte(login.User + ":" + login.Token))
	s.Fail(sourcetest.Answer(http.StatusForbidden, "application/json",
		`{"errorMessages":["`+login.Token+`","`+basic+`\u001b`+strings.Repeat("x", 9000)+`"],"errors":{"a":"s3cret"}}`))
	_, err = c.Search(t.Context(), s.URL, "project = ART")
	if fails(t, err, `[redacted] [redacted]\x1b`); len(err.Error()) > 500 {
		t.Errorf("the error has %d bytes", len(err.Error()))
	}
}
