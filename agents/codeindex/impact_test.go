package codeindex_test

import (
	"testing"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
)

func TestEachViewOfAChange(t *testing.T) {
	r := shop(t)
	r.Edit("cart/tax.go", "price * 2", "price * 3")
	r.Edit("cart/tax.go", "func First[T any](items []T) T { return items[0] }", "// A remark.")
	r.Edit("cart/cart.go", "Discount()", "Discount(percent int)")
	r.Write("schema.sql", "DROP TABLE carts;")
	ix := indextest.Open(t, r)

	check := func(base string) {
		for _, c := range []struct {
			view     codeindex.View
			symbols  []string
			sections map[string]string
			commands string
		}{
			{view: codeindex.CodeReview, sections: map[string]string{
				"changed": "Cart.Discount, tax", "removed": "First", "leftovers": "Unbox", "callers": "Cart.Add, Unbox", "untested": "Cart.Discount", "not_indexed": "schema.sql",
			}},
			{view: codeindex.CodeReview, symbols: []string{"Cart.Close"}, sections: map[string]string{"changed": "", "contracts": "Closer.Close"}},
			{view: codeindex.ValidationPlanning, sections: map[string]string{"tests": "TestAdd, TestCheckout"},
				commands: ".: go test ./cart -run '^(TestAdd)$'\n.: go test ./till -run '^(TestCheckout)$'"},
			{view: codeindex.FeatureImpact, symbols: []string{"tax"}, sections: map[string]string{"entry_points": "main, Unbox", "areas": "shop/cart, shop, shop/till"}},
			{view: codeindex.RootCause, symbols: []string{"main"}, sections: map[string]string{"suspects": "tax", "dependencies": "Open, Cart.Add, New, tax"}},
			{view: codeindex.ReleaseRisk, sections: map[string]string{"public": "First, Cart.Discount", "most_used": "tax, First"}},
			{view: codeindex.RootCause, symbols: []string{"Unbox"}, sections: map[string]string{"suspects": "First, tax"}},
		} {
			impact := ix.Assess(codeindex.Change{View: c.view, Symbols: c.symbols, Base: base})
			for name, want := range c.sections {
				if got := indextest.Section(impact, name); got != want {
					t.Errorf("%s of %v since %q: %s is %q, want %q", c.view, c.symbols, base, name, got, want)
				}
			}
			if got := indextest.Commands(impact); got != c.commands {
				t.Errorf("%s: the commands are\n%s", c.view, got)
			}
		}
	}
	check("")
	r.Git("switch", "-qc", "work")
	r.Commit()
	check("main")
}

func TestARenamedGoMethodKeepsItsCallers(t *testing.T) {
	r := shop(t)
	r.Edit("cart/cart.go", "Cart) Add(", "Cart) Put(")
	if got := indextest.Section(indextest.Open(t, r).Assess(codeindex.Change{}), "callers"); got != "main, Unbox, TestAdd" {
		t.Errorf("the callers are %s", got)
	}
}

func TestACommandKeepsAPathOneWord(t *testing.T) {
	ix := indextest.Open(t, indextest.Folder(t, "odd", "-- -it's $(here)/a_test.go --\npackage a\n\nfunc TestA(t any) {}\n"))
	got := indextest.Commands(ix.Assess(codeindex.Change{View: codeindex.ValidationPlanning, Symbols: []string{"TestA"}}))
	if want := `.: go test './-it'\''s $(here)' -run '^(TestA)$'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
