//go:build cgo

package syntax_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
)

func wantSections(t *testing.T, impact codeindex.Impact, sections map[string]string) {
	t.Helper()
	for name, want := range sections {
		if got := indextest.Section(impact, name); got != want {
			t.Errorf("%s: %s is %q, want %q", impact.View, name, got, want)
		}
	}
}

func TestWhatStillUsesARemovedSymbolDependsOnIt(t *testing.T) {
	for _, c := range []struct{ file, barrel, test, archive string }{
		{"lib/money.ts", "lib/index.ts", "adds up", `-- lib/money.ts --
export function round(n) { return n }
-- lib/index.ts --
export { round as cents } from './money'
-- src/cart.ts --
import { round as r } from '../lib/money'
export function total() { return r(1) }
export function other(what) { return Math.round(1) + what.round() }
-- src/till.ts --
import { cents } from '../lib'
export function pay() { return cents(1) }
-- src/cart.test.ts --
import { total, other } from './cart'
it('adds up', () => { total() })
it('does not', () => { other() })
`},
		{"lib/money.py", "lib/__init__.py", "test_total", `-- lib/money.py --
def round(n): return n
-- lib/__init__.py --
from .money import round as cents
-- src/cart.py --
from lib.money import round as r
def total(): return r(1)
def other(what): return round(1) + what.round()
-- src/till.py --
from lib import cents
def pay(): return cents(1)
-- src/test_cart.py --
from cart import total
def test_total(): total()
`},
	} {
		t.Run(c.file, func(t *testing.T) {
			r := indextest.New(t, "shop", c.archive)
			ix, users := indextest.Open(t, r), c.barrel+", total, pay"
			for _, change := range []func(){
				func() { r.Edit(c.file, "round", "nearest") },
				func() { r.Git("rm", "-qf", c.file) },
			} {
				change()
				review := ix.Assess(codeindex.Change{})
				wantSections(t, review, map[string]string{"removed": "round", "leftovers": users, "callers": users})
				wantSections(t, ix.Assess(codeindex.Change{View: codeindex.ValidationPlanning}), map[string]string{"tests": c.test})
				wantSections(t, ix.Assess(codeindex.Change{View: codeindex.RootCause, Symbols: []string{"pay"}}), map[string]string{"suspects": "round"})
				if risk := ix.Assess(codeindex.Change{View: codeindex.ReleaseRisk}); !strings.Contains(risk.Summary, "; 3 dependents") || indextest.Says(review.Basis, "no callers") {
					t.Errorf("the risk is %q, and the review's notes %q", risk.Summary, review.Notes)
				}
			}
		})
	}
}

func TestASymbolThatMovedBehindItsOldNameLeavesNothingOver(t *testing.T) {
	r := indextest.New(t, "shop", "-- money.py --\ndef tax(): ...\n-- cart.py --\nfrom money import tax as t\ndef total(): t()\n")
	r.Write("duty.py", r.Read("money.py"))
	r.Write("money.py", "from duty import tax\n")
	wantSections(t, indextest.Open(t, r).Assess(codeindex.Change{}), map[string]string{"removed": "tax", "leftovers": ""})
}

func TestFixturesAndValuesOfUnknownTypeLeadToTests(t *testing.T) {
	ix := indextest.Open(t, indextest.Folder(t, "shop", `-- shop.py --
class Cart:
    def total(self): ...
class Bill:
    def total(self): ...
def show(what): what.total()
-- conftest.py --
import pytest, shop
@pytest.fixture
def cart(): return shop.Cart()
@pytest.fixture(scope="session")
def bill(): yield shop.Bill()
-- tests/test_cart.py --
import pytest, shop
def test_total(cart): assert cart.total() == 1
def test_bill(bill): bill.total()
def test_show(): shop.show(None)
@pytest.mark.parametrize("n, cart", [])
def test_given(n, cart): cart.total()
class TestOwn:
    @pytest.fixture
    def cart(self, bill): return bill
    def test_own(self, cart): cart.total()
`))
	ix.WantCallers("Cart.total", codeindex.ByName, "test_total")
	ix.WantCallers("Bill.total", codeindex.ByName, "test_bill", "TestOwn.test_own")
	if possible := ix.Ask("Cart.total", codeindex.Callers).Matches.Items[0].PossibleCallers; possible == nil || possible.Total() != 2 {
		t.Errorf("the possible callers are %+v", possible)
	}
	change := codeindex.Change{Symbols: []string{"Cart.total"}}
	wantSections(t, ix.Assess(change), map[string]string{"possible_callers": "show, test_given"})
	change.View = codeindex.ValidationPlanning
	wantSections(t, ix.Assess(change), map[string]string{"tests": "test_total, test_given, test_show"})
}

func TestImportsFollowTSConfig(t *testing.T) {
	r := indextest.Folder(t, "shop", `-- tsconfig.base.json --
{
  // Shared by the apps.
  "extends": "./web/tsconfig.json",
  "compilerOptions": {"baseUrl": "libs", "paths": {"@money": ["cash/main.ts"], "@x/*": ["wrong/*"], "@x/ui/*": ["none/*", "widgets/*"],}},
} // the end
-- web/tsconfig.json --
{"extends": "../tsconfig.base"}
-- libs/cash/main.ts --
export function round() {}
-- libs/widgets/button.ts --
export function press() {}
-- libs/wrong/ui/button.ts --
export function press() {}
-- libs/tax.ts --
export function tax() {}
-- web/page.ts --
import { round } from '@money'
import { press } from '@x/ui/button'
import { tax } from 'tax'
export function page() { round(); press(); tax() }
`)
	ix := indextest.Open(t, r)
	for _, symbol := range []string{"round", "widgets:press", "tax"} {
		ix.WantCallers(symbol, codeindex.ByName, "page")
	}
	r.Write("web/tsconfig.json", `{"extends": ["../tsconfig.base.json"], "compilerOptions": {"paths": {}}}`)
	ix.WantCallers("round", codeindex.ByName)
	ix.WantCallers("tax", codeindex.ByName, "page")
	r.Write("web/tsconfig.json", "{")
	ix.WantCallers("tax", codeindex.ByName)
}
