package codeindex_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/proto"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
	"github.com/fabric-intelligence/fabric/agents/codeindex/syntax"
)

// standInSCIP is an index as scip-typescript would write it. Only a type checker knows what pick returns.
func standInSCIP() string {
	at := func(symbol string, role scip.SymbolRole, from, to int32) *scip.Occurrence {
		o := &scip.Occurrence{Symbol: "scip-typescript npm shop 1.0.0 " + symbol, SymbolRoles: int32(role)}
		o.SetSourceRange(scip.NewRangeUnchecked([]int32{0, from, to}))
		return o
	}
	const defines = scip.SymbolRole_Definition
	return string(indextest.Must(proto.Marshal(&scip.Index{Metadata: &scip.Metadata{}, Documents: []*scip.Document{
		{RelativePath: "cart.ts", Occurrences: []*scip.Occurrence{at("`cart.ts`/Cart#", defines, 13, 17), at("`cart.ts`/Cart#close().", defines, 20, 25)}},
		{RelativePath: "pay.ts", Occurrences: []*scip.Occurrence{at("`pay.ts`/pay().", defines, 9, 12), at("`cart.ts`/Cart#close().", 0, 28, 33)}},
	}})))
}

func TestSCIPHoldsForTheFilesThatItDescribes(t *testing.T) {
	const pay = "function pay() { pick('🛒').close() }\n"
	r := indextest.New(t, "shop", "-- .gitignore --\nindex.scip\n-- cart.ts --\nexport class Cart { close() {} }\n-- pay.ts --\n"+pay)
	ix := indextest.Open(t, r)
	if s := indextest.Must(ix.Refresh(t.Context())); indextest.Says(s.Basis, "need a current SCIP index, or a fabric-code that was built with cgo") == syntax.Available {
		t.Errorf("the notes are %q", s.Notes)
	}
	r.Write("index.scip", standInSCIP())
	ix.WantCallers("Cart.close", codeindex.Exact, "pay")

	edited := strings.Replace(pay, "pick", "door", 1)
	r.Write("pay.ts", edited)
	ix.WantCallers("Cart.close", codeindex.Exact)
	r.Write("pay.ts", pay)
	ix.WantCallers("Cart.close", codeindex.Exact, "pay")

	// An index that is first seen after an edit is told by the file's time, or else by where its names are.
	for text, age := range map[string]time.Duration{edited: -time.Hour, " " + pay: time.Hour} {
		r.Write("pay.ts", text)
		if err := os.Chtimes(r.Path("pay.ts"), time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
		indextest.Open(t, r).WantCallers("Cart.close", codeindex.Exact)
	}

	r.Write("index.scip", "not an index")
	if problems := fmt.Sprint(indextest.Must(ix.Refresh(t.Context())).Repositories[0].Problems); !strings.Contains(problems, "no SCIP index") {
		t.Errorf("the problems are %s", problems)
	}
}
