//go:build cgo

package syntax_test

import (
	"math/rand/v2"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
)

func TestCallersAndTests(t *testing.T) {
	for _, c := range []struct {
		language, tax, command string
		callers                map[string][]string
	}{
		{"typescript", "tax", ".: npx vitest run ./src/cart.test.ts", map[string][]string{
			"Cart.close":       {"Cart.reset", "annotated", "constructed", "returned", "looped", "mapped", "called", "Till.finish", "Gift.wrap", "abstractly via Closer.close"},
			"Door.close":       {"others"},
			"tax":              {"Cart.add", "passed reference", "total", "whole"},
			"Cart.constructor": {"open", "constructed"},
			"Price":            {"Page"},
		}},
		{"python", "shop.cart.tax", ".: python -m pytest ./tests/test_cart.py::TestCart::test_add", map[string][]string{
			"Cart.close":    {"Cart.reset", "annotated", "constructed", "returned", "looped", "Till.finish", "Gift.close"},
			"Door.close":    {"others"},
			"tax":           {"Cart.add", "passed reference", "whole"},
			"Cart.__init__": {"open_cart", "constructed"},
			"Cart.reset":    {"guessed"},
		}},
		{"csharp", "Shop.Carts.Tax.Of", "Tests: dotnet test ./Tests.csproj --filter 'FullyQualifiedName~Adding.AddsTax'", map[string][]string{
			"Cart.Close":       {"Cart.Reset", "Tax.Empty", "Till.Annotated", "Till.Constructed", "Till.Returned", "Till.Looped", "Till.Property", "Till.Abstractly via ICloser.Close"},
			"Door.Close":       {"Till.Others"},
			"Tax.Of":           {"Cart.Add", "Till.Constructed", "Broken.Whole"},
			"Tax.Empty":        {"Till.Property"},
			"Cart.constructor": {"Till.Cart", "Till.Constructed", "Adding.AddsTax"},
		}},
	} {
		t.Run(c.language, func(t *testing.T) {
			r := indextest.Folder(t, "shop", indextest.Archive(c.language))
			ix := indextest.Open(t, r)
			for symbol, want := range c.callers {
				ix.WantCallers(symbol, codeindex.ByName, want...)
			}
			if got := indextest.Commands(ix.Assess(codeindex.Change{View: codeindex.ValidationPlanning, Symbols: []string{c.tax}})); got != c.command {
				t.Errorf("the commands are %s", got)
			}
			if p := indextest.Must(ix.Status(t.Context())).Repositories[0].Problems; p.Total() != 1 || !strings.Contains(p.Items[0].Cause, "does not parse at line") {
				t.Errorf("the problems are %+v", p)
			}

			clean := ix.Ask(c.tax, codeindex.Callers).Matches
			for _, f := range txtar.Parse([]byte(indextest.Archive(c.language))).Files {
				r.Write(f.Name, "\ufeff"+strings.ReplaceAll(string(f.Data), "\n", "\r\n"))
			}
			if saved := indextest.Open(t, r).Ask(c.tax, codeindex.Callers).Matches; !reflect.DeepEqual(saved, clean) {
				t.Errorf("with a BOM and CRLF: %+v", saved)
			}
		})
	}
}

func TestADiffFindsTheMethodAndWhatStillCallsOne(t *testing.T) {
	r := indextest.New(t, "shop", indextest.Archive("python"))
	r.Edit("src/shop/cart.py", "return tax(price)", "return tax(price) + 1")
	r.Edit("src/shop/cart.py", "    def reset(self):\n        self.close()\n", "")
	impact := indextest.Open(t, r).Assess(codeindex.Change{})
	for name, want := range map[string]string{"changed": "Cart.add", "removed": "Cart.reset", "leftovers": "guessed"} {
		if got := indextest.Section(impact, name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestMangledFilesBreakNothing(t *testing.T) {
	r, random := indextest.Folder(t, "shop", ""), rand.New(rand.NewPCG(1, 2))
	for _, language := range []string{"typescript", "python", "csharp"} {
		for _, f := range txtar.Parse([]byte(indextest.Archive(language))).Files {
			for i := range min(40, len(f.Data)/10) {
				text := string(f.Data)
				for range 3 {
					at := random.IntN(len(text))
					text = text[:at] + text[min(len(text), at+random.IntN(12)):] + " "
				}
				r.Write(path.Join(path.Dir(f.Name), strings.Repeat("x", i)+path.Base(f.Name)), text)
			}
		}
	}
	r.Write("deep.ts", strings.Repeat("f(", 20_000)+strings.Repeat(")", 20_000))
	r.Write("cycle.py", "from cycle import a as b, b as a\nclass A(B): x = A.x.y\nclass B(A): pass\ndef whole(): a(); B().x.z()\n")
	if answer := indextest.Open(t, r).Ask("cycle.py:B", codeindex.Callers); answer.Empty || !indextest.Says(answer.Basis, "Indexed in part") {
		t.Errorf("got %+v", answer)
	}
}

func TestOldLineEndsAndCapitals(t *testing.T) {
	r := indextest.Folder(t, "shop", "-- README --\n")
	r.Write("Cart.CS", "class Cart {\r  // closes\r  void Close() {}\r  void Pay() { Close(); }\r}\r")
	indextest.Open(t, r).WantCallers("Cart.Close", codeindex.ByName, "Cart.Pay")
}
