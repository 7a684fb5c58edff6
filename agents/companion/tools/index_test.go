package tools

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

const cart = "package shop\n\nfunc TotalDue() int { return 1 }\n\nfunc checkout() int { return TotalDue() }\n"

func TestEachAnswerHasAReceiptThatTheGateCanCite(t *testing.T) {
	dir := folder(t, "shop", cart)
	c := connect(t, dir)
	var status evidence[codeindex.Status]
	var query evidence[codeindex.Answer]
	var impact evidence[codeindex.Impact]
	asked := with{"text": "TotalDue", "include": []string{"callers"}}
	c.answer("fabric_status", nil, &status)
	c.answer("fabric_query", asked, &query)
	c.answer("fabric_impact", with{"symbols": []string{"TotalDue"}}, &impact)
	if status.Answer.Stale || query.Answer.Matches.Items[0].Callers.Items[0].Name != "checkout" || impact.Answer.Targets.Total() != 1 {
		t.Errorf("got %+v\n%+v\n%+v", status, query, impact)
	}
	covered, _ := api.Canonical(with{"tool": "query", "arguments": asked, "answer": query.Answer})
	if api.DigestOf(covered) != query.Receipt {
		t.Errorf("the receipt is not that of %s", covered)
	}

	tree, err := worktree.Look(t.Context(), dir)
	lookups := c.home.Lookups("shop", time.Now())
	if err != nil || len(lookups) != 3 {
		t.Fatalf("got %+v, %v", lookups, err)
	}
	for i, want := range []api.IndexLookup{{Tool: "status", Receipt: status.Receipt}, {Tool: "query", Receipt: query.Receipt}, {Tool: "impact", Receipt: impact.Receipt}} {
		if want.State, want.Age = tree.State, lookups[i].Age; lookups[i] != want {
			t.Errorf("got %+v, want %+v", lookups[i], want)
		}
	}
	journals, _ := filepath.Glob(c.home.Path("receipts", "*.json"))
	if data, _ := os.ReadFile(journals[0]); strings.Contains(string(data), "TotalDue") {
		t.Errorf("the journal has the query: %s", data)
	}

	for _, view := range codeindex.Views() {
		if c.answer("fabric_impact", with{"view": view, "files": []string{"cart.go"}}, &impact); impact.Answer.View != view {
			t.Errorf("%s gave %s", view, impact.Answer.View)
		}
	}
}

func TestAnswersFollowEditsAndSayWhenTheyAreEmptyOrCut(t *testing.T) {
	dir := folder(t, "shop", cart)
	c := connect(t, dir)
	var e evidence[codeindex.Answer]
	asked := with{"text": "refund", "include": []string{"callers"}, "limit": maxLimit}
	if c.answer("fabric_query", asked, &e); !e.Answer.Empty || len(e.Answer.Notes) == 0 || e.Receipt == "" {
		t.Errorf("got %+v", e)
	}
	var code strings.Builder
	code.WriteString("package shop\n\nfunc refund() {}\n")
	for i := range maxLimit {
		fmt.Fprintf(&code, "func %s%d() { refund() }\n", strings.Repeat("caller", 20), i)
	}
	if err := os.WriteFile(filepath.Join(dir, "cart.go"), []byte(code.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	c.answer("fabric_query", asked, &e)
	if callers := e.Answer.Matches.Items[0].Callers; e.Answer.Stale || callers.Omitted == 0 || callers.Total() != maxLimit || !strings.Contains(fmt.Sprint(e.Answer.Notes), "to fit") {
		t.Errorf("got %d callers and %d omitted, with %+v", len(callers.Items), callers.Omitted, e.Answer.Basis)
	}
}

func TestAnAnswerThatDidNotWaitIsStaleAndCountsForNothing(t *testing.T) {
	h, dir := home.Home{Dir: t.TempDir()}, folder(t, "shop", cart)
	ix, err := codeindex.Open(t.Context(), h.Dir, dir)
	if err != nil {
		t.Fatal(err)
	}
	// The server's own index is busy, as during a long refresh, and is not there to be touched.
	s := &server{Options: Options{Home: h, Folders: []string{dir}, Wait: time.Millisecond}, index: keep(t.Context(), nil)}
	s.index.busy <- struct{}{}
	for matches := range 2 { // before a first index, and after an edit
		e, err := s.query(t.Context(), codeindex.Query{Text: "TotalDue"})
		if err != nil || !e.Answer.Stale || e.Answer.Matches.Total() != matches || !strings.Contains(fmt.Sprint(e.Answer.Notes), "still being built") {
			t.Errorf("got %+v, %v", e, err)
		}
		_, err = ix.Refresh(t.Context())
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "cart.go"), []byte(cart+"\n"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if lookups := h.Lookups("shop", time.Now()); len(lookups) != 0 {
		t.Errorf("got %+v", lookups)
	}
}
