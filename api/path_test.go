package api_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestParsePath(t *testing.T) {
	for typed, want := range map[string]api.Path{
		"in:a.png": "in:a.png", "in:./x//Café 1.PNG/": "in:x/Café 1.PNG", "in:": "in:.", "in:a:b": "in:a:b", "in:a..b": "in:a..b",
	} {
		if got, err := api.ParsePath(typed); got != want || err != nil {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
	for typed, cause := range map[string]string{
		"a.png": "roots", `C:\a.png`: "roots", "in:../a": `".."`, "in:a/../b": `".."`, "in:/etc/passwd": "relative",
		`in:a\b`: "separate", "in:a\nb": "control", "in:\xff": "UTF-8", "in:" + strings.Repeat("a", api.MaxPathBytes): "at most",
	} {
		if _, err := api.ParsePath(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got %v, want %s", typed, err, cause)
		}
	}
}

func TestOverlaps(t *testing.T) {
	for _, c := range []struct {
		a, b api.Path
		want bool
	}{
		{"out:a.png", "out:A.PNG", true},
		{"out:caf\u00e9", "out:CAFE\u0301", true},
		{"out:a", "out:a/b", true},
		{"out:.", "out:a", true},
		{"out:a", "out:ab", false},
		{"out:a", "in:a", false},
	} {
		if c.a.Overlaps(c.b) != c.want || c.b.Overlaps(c.a) != c.want {
			t.Errorf("%q and %q: want %v", c.a, c.b, c.want)
		}
	}
}
