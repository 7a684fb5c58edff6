package window_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/advice/window"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
)

func item(text string, relevance float64) window.Item {
	return window.Item{Text: text, Gist: text, Relevance: relevance}
}

func TestRelevantAndDiverse(t *testing.T) {
	evidence := window.Section{Name: window.Evidence, Share: 1, Ranked: true, Items: []window.Item{
		item("sprites are exported 512 wide", 1), item("Sprites are exported, 512 wide.", 0.99), item("sprites are exported 256 wide", 0.9),
		item("icons have no border", 0.8), item("lunch is at noon", 0.1), item(strings.Repeat("long ", 400), 0.7), item("tiles repeat", 0.3),
	}}
	injected, use, err := window.Fit(300, 100, window.Section{Name: window.Task, Items: []window.Item{item("how wide?", 0)}}, evidence)
	s := use.Sections[1]
	if want := [][]int{{0}, {0, 3, 2, 6}}; err != nil || !reflect.DeepEqual(injected, want) ||
		[4]int{s.Candidate.Items, s.Selected.Items, s.Injected.Items, s.Deferred.Items} != [4]int{7, 5, 4, 1} || use.Prompt.Exact {
		t.Errorf("got %v, %+v, %v; want %v", injected, use, err, want)
	}
}

func TestItFits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		sections := []window.Section{{}, {Share: 0.2}, {Share: 0.5, Ranked: true}, {Share: 0.3}}
		for i := range sections {
			for n := range random.IntN(6) {
				sections[i].Items = append(sections[i].Items, item(strings.Repeat(string(rune('a'+n))+"xy ", 1+random.IntN(90)), random.Float64()))
			}
		}
		size := int64(100 + random.IntN(900))
		injected, use, err := window.Fit(size, 50, sections...)
		if errors.Is(err, window.ErrNoRoom) {
			continue
		}
		var all strings.Builder
		for i, s := range sections {
			for _, n := range injected[i] {
				all.WriteString(s.Items[n].Text + "\n")
			}
			u := use.Sections[i]
			if u.Injected.Items != len(injected[i]) || u.Selected.Tokens.Count != u.Injected.Tokens.Count+u.Deferred.Tokens.Count {
				t.Fatalf("the account is %+v for %v", u, injected[i])
			}
			if u.Deferred.Items == 1 && u.Deferred.Tokens.Count <= size-50-use.Prompt.Count {
				t.Fatalf("there was room for what was deferred: %+v", use)
			}
		}
		if text := all.String(); len(injected[0]) != len(sections[0].Items) || terms.Tokens(text) > use.Prompt.Count || use.Prompt.Count+50 > size {
			t.Fatalf("%d tokens were injected in %d: %+v", terms.Tokens(text), size, use)
		}
	}
}
