package codeindex_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
)

func TestItFollowsTheWorkingTree(t *testing.T) {
	r, home := shop(t), t.TempDir()
	ix := indextest.OpenIn(t, home, r)
	if s := indextest.Must(ix.Status(t.Context())); !s.Stale || !s.Empty || !indextest.Says(s.Basis, "has not been indexed") {
		t.Errorf("before indexing: %+v", s)
	}
	read := func(want int) {
		t.Helper()
		if s := indextest.Must(indextest.OpenIn(t, home, r).Refresh(t.Context())); s.Read != want || s.Stale || s.Revisions[0].Revision != r.Git("rev-parse", "HEAD") {
			t.Errorf("got %+v, want %d files read", s, want)
		}
	}
	read(8)
	read(0)

	r.Git("switch", "-qc", "work")
	r.Edit("main.go", "Add(3)", "Discount()")
	if old := indextest.Must(ix.Query(t.Context(), codeindex.Query{Text: "Discount"})); !old.Stale || old.Revisions[0].Dirty || !indextest.Says(old.Basis, "This is stale") {
		t.Errorf("after an edit: %+v", old)
	}
	read(1)
	ix.WantCallers("Discount", exact, "main")

	r.Write(".gitignore", "ignored.go\n")
	r.Write("till/ignored.go", "package till\n\nfunc ignored() { Open().Discount() }\n")
	r.Write("till/sale.go", "\ufeffpackage till\r\n\r\nfunc sale() { Open().Discount() }\r\n")
	ix.WantCallers("Discount", exact, "main", "sale")
	r.Commit()
	read(0)
	r.Git("mv", "till/sale.go", "till/offer.go")
	if at := ix.Ask("sale").Matches; at.Total() != 1 || at.Items[0].Place != (codeindex.Place{Repository: "shop", File: "till/offer.go", Line: 3}) {
		t.Errorf("after a rename: %+v", at)
	}
	r.Git("rm", "-qf", "till/offer.go", "main.go")
	ix.WantCallers("Discount", exact)
	r.Commit()
	r.Git("clean", "-qfx")
	r.Git("switch", "-q", "main")
	ix.WantCallers("Cart.Add", exact, "TestAdd", "Unbox", "main")
}

func TestIndexesThatShareAHomeDoTheWorkOnce(t *testing.T) {
	r, home := shop(t), t.TempDir()
	var all sync.WaitGroup
	var read [4]int
	for i := range read {
		all.Go(func() { read[i] = indextest.Must(indextest.OpenIn(t, home, r).Refresh(t.Context())).Read })
	}
	if all.Wait(); read[0]+read[1]+read[2]+read[3] != 8 {
		t.Errorf("they read %v files", read)
	}
}

func TestAnswersSayWhatTheyLack(t *testing.T) {
	ix := indextest.Open(t, shop(t))
	if a := ix.Ask("Close"); !a.Ambiguous || a.Matches.Total() != 3 || !indextest.Says(a.Basis, "as in shop/cart/cart.go:Cart.Close") {
		t.Errorf("an ambiguous name: %+v", a)
	}
	if i := ix.Assess(codeindex.Change{Symbols: []string{"Close"}}); i.Candidates.Total() != 3 || i.Sections != nil {
		t.Errorf("an ambiguous target: %+v", i)
	}
	if a := ix.Ask("Discount", codeindex.Callers); !a.Empty || !indextest.Says(a.Basis, "no proof") {
		t.Errorf("no callers: %+v", a)
	}
	if a := ix.Ask("Refund"); !a.Empty || !indextest.Says(a.Basis, "no proof") {
		t.Errorf("no symbol: %+v", a)
	}
	if a := ix.Ask("closing the carts"); a.Empty || a.Matches.Items[0].Name != "Cart.Close" {
		t.Errorf("words: %+v", a)
	}
	if i := ix.Assess(codeindex.Change{}); !i.Empty || !indextest.Says(i.Basis, "No change") {
		t.Errorf("no change: %+v", i)
	}
	a := indextest.Must(ix.Query(t.Context(), codeindex.Query{Text: "Cart.Close", Include: []codeindex.Part{codeindex.Callers}, Limit: 2}))
	if callers := a.Matches.Items[0].Callers; len(callers.Items) != 2 || callers.Omitted != 4 {
		t.Errorf("a limit of 2: %+v", callers)
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	ix := indextest.Open(t, shop(t))
	for _, q := range []codeindex.Query{{}, {Text: strings.Repeat("x", 10<<20)}, {Text: "x", Limit: -1}, {Text: "x", Limit: codeindex.MaxLimit + 1}, {Text: "x", Include: []codeindex.Part{"all"}}} {
		if _, err := ix.Query(t.Context(), q); err == nil || len(err.Error()) > 200 {
			t.Errorf("%.40v: %.200v", q, err)
		}
	}
	for _, c := range []codeindex.Change{{View: "audit"}, {Symbols: []string{" "}}, {Files: make([]string, 1000)}, {Base: "nowhere"}, {Base: "--all"}} {
		if _, err := ix.Impact(t.Context(), c); err == nil {
			t.Errorf("%.40v was assessed", c)
		}
	}
	if _, err := codeindex.Open(t.Context(), t.TempDir(), "testdata/shop.txtar"); err == nil {
		t.Error("a file was opened as a repository")
	}
}
