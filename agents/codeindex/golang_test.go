package codeindex_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
)

const exact = codeindex.Exact

func shop(t *testing.T) indextest.Repo { return indextest.New(t, "shop", indextest.Archive("shop")) }

func TestGoCallersFollowTypes(t *testing.T) {
	ix := indextest.Open(t, shop(t))
	ix.WantCallers("Cart.Close", exact, "Checkout", "Later reference", "TestClose", "sweep", "Finish via Closer.Close", "All via Closer.Close")
	ix.WantCallers("(*Cart).Add", exact, "TestAdd", "Unbox", "main")
	ix.WantCallers("Door.Close", exact, "TestDoor")
	ix.WantCallers("Box.Get", exact, "Unbox")
	ix.WantCallers("First", exact, "Unbox")
	ix.WantCallers("cart.New", exact, "Open", "TestAdd", "TestClose")
	ix.WantCallers("Gift", exact, "Open use")

	m := ix.Ask("till/till.go:Open", codeindex.Callees, codeindex.Imports, codeindex.Tests).Matches.Items[0]
	if got := fmt.Sprint(m.Callees.Items[0].Name, m.Imports.Items[0].Name, m.Importers.Items[0].Name, m.Tests.Items[0].Name); got != "Newexample.com/shop/cartmain.goTestCheckout" {
		t.Errorf("Open's callee, import, importer and test are %s", got)
	}
}

func TestGoThatDoesNotCompileGivesWhatItCan(t *testing.T) {
	r := shop(t)
	r.Write("till/wrong.go", "package till\n\nimport \"example.com/shop\"\n\nfunc Wrong() { var n int = \"one\"; missing(); Checkout() }\n")
	r.Write("till/cut.go", "package till\n\nfunc Cut() {\n\tCheckout()\n\tif {\n")
	r.Write("till/noise.go", "\x00\xff\xfe not Go")
	r.Write("till/empty.go", "")
	r.Write("cart/cycle.go", "package cart\n\nimport \"example.com/shop/till\"\n\nvar _ = till.Open\n")
	r.Write("till/huge.go", strings.Repeat(" ", 10<<20))
	ix := indextest.Open(t, r)
	ix.WantCallers("Checkout", exact, "Cut", "TestCheckout", "Wrong")
	status := indextest.Must(ix.Status(t.Context()))
	if problems := fmt.Sprint(status.Repositories[0].Problems); strings.Count(problems, "does not parse") != 3 || !strings.Contains(problems, "huge.go it is too large") || !indextest.Says(status.Basis, "4 files") {
		t.Errorf("the problems are %s, and the notes %q", problems, status.Notes)
	}
}

func TestGoUsesTheStandardLibraryAndSurvivesADamagedHome(t *testing.T) {
	r, home := shop(t), t.TempDir()
	r.Write("till/sort.go", `package till

import (
	"sort"
	"sync/atomic"

	"example.com/shop/cart"
)

type byPrice []int

func (byPrice) Len() int           { return 0 }
func (byPrice) Less(i, j int) bool { return true }
func (byPrice) Swap(i, j int)      {}

func size(s sort.Interface) int { return s.Len() }

func load(p *atomic.Pointer[cart.Cart]) { p.Load().Discount() }
`)
	r.Write("size.go", "package main\n\nimport \"sort\"\n\nfunc far(s sort.Interface) int { return s.Len() }\n")
	check := func() {
		ix := indextest.OpenIn(t, home, r)
		ix.WantCallers("byPrice.Len", exact, "size via sort.Interface.Len")
		if possible := ix.Ask("byPrice.Len", codeindex.Callers).Matches.Items[0].PossibleCallers; possible.Total() != 1 || possible.Items[0].Name != "far" {
			t.Errorf("the possible callers are %+v", possible)
		}
		ix.WantCallers("Discount", exact, "load")
	}
	check()
	r.Edit("till/sort.go", "return 0", "return 1")
	check()
	for _, pattern := range []string{"types/*", "snapshot"} {
		names := indextest.Must(filepath.Glob(home + "/.index/*/" + pattern))
		if names == nil {
			t.Fatalf("the home has no %s", pattern)
		}
		for _, name := range names {
			if err := os.Truncate(name, 100); err != nil {
				t.Fatal(err)
			}
		}
		r.Edit("till/sort.go", "return true", "return true && true")
		check()
	}
}

func TestGoCallsCrossRepositories(t *testing.T) {
	client := indextest.Folder(t, "client", `-- go.mod --
module example.com/client

require example.com/shop v1.0.0
-- main.go --
package main

import "example.com/shop/cart"

func buy() { cart.New().Discount() }
`)
	ix := indextest.Open(t, client, shop(t))
	ix.WantCallers("Cart.Discount", exact, "buy")
	if got := indextest.Section(ix.Assess(codeindex.Change{View: codeindex.ReleaseRisk, Symbols: []string{"Cart.Discount"}}), "other_repositories"); got != "buy" {
		t.Errorf("the uses from other repositories are %q", got)
	}
}

func TestGoFollowsPackagesThatAreNotIndexed(t *testing.T) {
	for name, c := range map[string]struct{ importPath, file string }{
		"ignored":  {"ex.com/shop/gen", "gen/gen.go"},
		"replaced": {"ex.com/lib/gen", "../lib/gen/gen.go"},
	} {
		t.Run(name, func(t *testing.T) {
			r := indextest.New(t, "shop", `-- .gitignore --
gen/
-- go.mod --
module ex.com/shop

go 1.24

require ex.com/lib v0.0.0

replace ex.com/lib => ../lib
-- ../lib/go.mod --
module ex.com/lib
-- kinds/kinds.go --
package kinds

type T struct{ Next *T }
type U struct{ Next *U }

func (T) Do() {}
func (U) Do() {}
-- main.go --
package main

import "`+c.importPath+`"

func main() { gen.Make().Next.Do() }
`)
			generate := func(kind string) {
				r.Write(c.file, "package gen\n\nimport \"ex.com/shop/kinds\"\n\nfunc Make() (v "+kind+") { return }\n")
			}
			ix := indextest.Open(t, r)
			ix.WantCallers("T.Do", exact)
			generate("kinds.T")
			ix.WantCallers("T.Do", exact, "main")
			generate("*kinds.U")
			if s := indextest.Must(ix.Status(t.Context())); !s.Stale || s.Repositories[0].Fresh {
				t.Errorf("before a refresh: %+v", s)
			}
			ix.WantCallers("T.Do", exact)
			ix.WantCallers("U.Do", exact, "main")

			r.Edit("kinds/kinds.go", "Next *U", "Next *T")
			ix.WantCallers("T.Do", exact, "main")
			r.Edit("kinds/kinds.go", "Do() {}", "Do() { return }")
			if s := indextest.Must(ix.Refresh(t.Context())); s.Read != 1 || s.Stale {
				t.Errorf("after editing a body: %+v", s)
			}
			if err := os.Remove(r.Path(c.file)); err != nil {
				t.Fatal(err)
			}
			ix.WantCallers("T.Do", exact)
		})
	}
}

func TestAPackageThatComesBackIsNotMissing(t *testing.T) {
	r := shop(t)
	ix := indextest.Open(t, r)
	r.Git("rm", "-qr", "till")
	if s := indextest.Must(ix.Refresh(t.Context())); !indextest.Says(s.Basis, "example.com/shop/till") {
		t.Errorf("without the package: %q", s.Notes)
	}
	r.Git("reset", "-q", "--hard")
	if s := indextest.Must(ix.Refresh(t.Context())); s.Notes != nil {
		t.Errorf("with it again: %q", s.Notes)
	}
}

// Each edit changes what a file that it does not touch refers to.
func TestRefreshingEqualsIndexingAnew(t *testing.T) {
	r := indextest.Folder(t, "shop", indextest.Archive("shop"))
	edits := [][3]string{
		{"cart/cart.go", "func New() *Cart { return &Cart{} }", "func New() (d *Door) { return }"},
		{"cart/cart.go", "Close() error }", "Close() }"},
		{"cart/cart.go", "func (c *Cart) Close(", "func (c *Cart) Shut("},
		{"cart/tax.go", "func tax(", "func duty("},
		{"cart/tax.go", "Get() T {", "Get() Door {"},
		{"cart/tax.go", "type Door struct{}", "type Door struct{ *Cart }"},
		{"till/till.go", "struct{ *basket.Cart }", "struct{ basket.Door }"},
		{"till/till.go", "func Shadow(", "func (Gift) Add(int) {}\nfunc Shade("},
		{"till/till.go", `"example.com/shop/cart"`, `"example.com/shop/till"`},
		{"cart/cart_test.go", "Peek() *Cart", "Peek() Door"},
		{"go.mod", "example.com/shop\n", "example.com/shop\n// edited\n"},
	}
	everything := func(ix indextest.Index) (all []codeindex.Match) {
		for _, name := range []string{"cart/cart.go", "cart/tax.go", "till/till.go", "main.go", "cart/outer_test.go", "cart/cart_test.go"} {
			all = append(all, ix.Ask(name, codeindex.Callers, codeindex.Callees).Matches.Items...)
		}
		return all
	}
	ix, random := indextest.Open(t, r), rand.New(rand.NewPCG(1, 2))
	for step := range 50 {
		e := &edits[random.IntN(len(edits))]
		r.Edit(e[0], e[1], e[2])
		e[1], e[2] = e[2], e[1]
		if got, want := everything(ix), everything(indextest.Open(t, r)); !reflect.DeepEqual(got, want) {
			t.Fatalf("at step %d, after writing %q in %s, the refreshed index differs", step, e[1], e[0])
		}
	}
}

func TestIndexingFetchesAndRunsNothing(t *testing.T) {
	outside := indextest.Folder(t, "outside", "-- secret.go --\npackage shop\n\nfunc Secret() {}\n")
	marker, program := outside.Path("ran"), outside.Path("program")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho ran >"+marker+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	// The proxy is a folder, which holds a module that must stay there.
	proxy := indextest.Folder(t, "proxy", "-- example.com/far/@v/v1.0.0.mod --\nmodule example.com/far\n")
	modules := t.TempDir()
	for name, value := range map[string]string{
		"GOPACKAGESDRIVER": program, "GOFLAGS": "-mod=mod", "GOPROXY": "file://" + proxy.Dir, "GOSUMDB": "off", "GOMODCACHE": modules, "GOTOOLCHAIN": "auto", "CC": program,
	} {
		t.Setenv(name, value)
	}
	r := indextest.New(t, "shop", `-- go.mod --
module example.com/shop

require example.com/far v1.0.0
-- shop.go --
package shop

// #include <stdio.h>
import "C"
import "example.com/far"

func Near() { far.Away(); C.puts(nil); nearer() }
func nearer() {}
-- new/go.mod --
module example.com/new

go 1.999
-- new/new.go --
package new

import "unicode/utf8"

var _ = utf8.RuneError
`)
	if err := os.Symlink(outside.Path("secret.go"), r.Path("link.go")); err != nil {
		t.Fatal(err)
	}
	r.Commit()
	ix := indextest.Open(t, r)
	ix.WantCallers("nearer", exact, "Near")
	if answer := ix.Ask("Secret"); !answer.Empty || !indextest.Says(answer.Basis, "1 Go import is not on this machine (example.com/far)") {
		t.Errorf("got %+v", answer)
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("a program ran")
	}
	if fetched, _ := filepath.Glob(modules + "/cache/download/*/*/@v/*.mod"); fetched != nil {
		t.Errorf("it fetched %v", fetched)
	}
	if changed := r.Git("status", "--porcelain", "--ignored"); changed != "" {
		t.Errorf("it wrote in the repository: %s", changed)
	}
}
