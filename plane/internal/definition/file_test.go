package definition

import (
	"bytes"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
)

// What a person certifies is the file, so it must say exactly what the definition did.
func FuzzAFileKeepsItsText(f *testing.F) {
	for _, text := range []string{
		"", "plain", "true", "null", "no", "inf", "010", "1e3", "<<", "a: b", "a #b", "- a", "*a", "${inputs.a}", `"\`, "'", " a ", "a\tb", "a\r\nb\n",
		"\x00\x1b\x7f", "\u0085\u00a0\u2028\ufeff", "héros 勇者 🙂", "---", "a@b", "{}", `\u0041\n`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := api.Marshal(map[string]any{text: text, "list.": []any{text, map[string]any{text: 1e-7}, []any{}}, "none.": map[string]any{}})
		if err != nil || len(text) > 100 {
			return // it is not UTF-8, or is too long for a key
		}
		var written file
		written.add("a", node{With: map[string]api.JSON{"value": value}})
		got, err := language.Expand("g.yaml", written.yaml(), "")
		want, _ := api.Canonical(written)
		if err != nil || got.Canonicalize() != nil || !bytes.Equal(got, want) {
			t.Errorf("%s\nreads as %s (%v), want %s", written.yaml(), got, err, want)
		}
	})
}
