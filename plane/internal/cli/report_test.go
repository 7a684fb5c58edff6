package cli

import (
	"testing"

	"github.com/fabric-intelligence/fabric/api/record"
)

func TestMarkdownKeepsTextAsText(t *testing.T) {
	got := markdown("a|b\n<i>[x](https://example.com) `*_")
	if want := "a\\|b\\\\n\\<i\\>\\[x\\](https\\://example.com) \\`\\*\\_"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryKindHasAListing(t *testing.T) {
	for _, kind := range record.Kinds {
		if listings[kind].row == nil {
			t.Errorf("%s has none", kind)
		}
	}
}
