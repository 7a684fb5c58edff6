package engine_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

func TestABundleIsCompiledOnceAndThenLetGo(t *testing.T) {
	files := plus(tiny, engine.Files{"once.cedar": "// one"})
	b := load(t, files)
	if load(t, files) != b || must(engine.Open(t.Context(), b.Blob.Data))(t) != b || must(engine.Reopen(t.Context(), b.Blob.Data))(t) != b {
		t.Error("the same files were compiled again")
	}
	files["once.cedar"] = "// two"
	if load(t, files) == b || b.Files["once.cedar"] != "// one" {
		t.Error("an edit to the caller's files reached the bundle")
	}
	held := weak.Make(b)
	// The goroutines that loaded it may not have ended yet.
	for i := 0; i < 100 && held.Value() != nil; i++ {
		runtime.GC()
	}
	if held.Value() != nil {
		t.Error("a bundle that nobody holds is kept")
	}
}

func TestBundlesThatShareTheirRulesDifferByTheirData(t *testing.T) {
	t.Parallel()
	base := load(t, tiny)
	draft := load(t, plus(tiny, engine.Files{"data.yaml": strings.Replace(tiny["data.yaml"], "1234", "4321", 1)}))
	if !must(engine.Compare(base, draft))(t).Affects("door.open") {
		t.Error("another code does not affect the door")
	}
	knock(t, base).decide(api.Allow)
	knock(t, draft).decide(api.Deny, "code")
}

func TestReopeningVouchesForNothing(t *testing.T) {
	t.Parallel()
	blob := must(api.Canonical(plus(tiny, extra(`met contains "code" if input.request.reopened`))))(t)
	b := must(engine.Reopen(t.Context(), blob))(t)
	if _, err := engine.Open(t.Context(), blob); err == nil || !strings.Contains(err.Error(), "reopened") {
		t.Errorf("a misspelt field got %v", err)
	}
	if got := b.Requirements("door.open"); len(got) != 2 {
		t.Errorf("got %+v, want the gate's two requirements", got)
	}
}

func TestAGateIsCheckedAgainWhenWhatItRestsOnChanges(t *testing.T) {
	t.Parallel()
	load(t, tiny)
	for _, c := range []struct{ file, old, new, want string }{
		{"data.yaml", `code: "1234"`, "", "data.code is neither"},
		{"schemas/door/open/input.json", `"night"`, `"day"`, "night"},
		{"lib/hold/hold.rego", "3600", "input.request.lifetime", "lifetime"},
	} {
		_, err := engine.Load(t.Context(), plus(tiny, engine.Files{c.file: strings.Replace(tiny[c.file], c.old, c.new, 1)}))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("a change to %s got %v, want %q", c.file, err, c.want)
		}
	}
}
