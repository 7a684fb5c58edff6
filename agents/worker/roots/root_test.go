package roots

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for text, want := range map[string]Root{
		"art=a":              {Name: "art", Dir: "a"},
		"art=a=b c:ro":       {Name: "art", Dir: "a=b c", ReadOnly: true},
		"art=a:ro:shared":    {Name: "art", Dir: "a", ReadOnly: true, Shared: true},
		"art=./a/:shared:ro": {Name: "art", Dir: "a", ReadOnly: true, Shared: true},
	} {
		want.Dir = filepath.Join(dir, want.Dir)
		if got, err := Parse(text); err != nil || got != want {
			t.Errorf("Parse(%q) = %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "art", "art=", "art=:ro", "=a", "Art=a"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %+v", text, got)
		}
	}
}

func TestResolve(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a/sub", "ab", "home/out"} {
		check(t, os.MkdirAll(filepath.Join(dir, name), 0o777))
	}
	check(t, os.Symlink(filepath.Join(dir, "a", "sub"), filepath.Join(dir, "link")))
	check(t, os.Symlink(filepath.Join(dir, "home"), filepath.Join(dir, "door")))
	t.Chdir(dir)
	for list, want := range map[string]string{
		"x=a y=ab":          "",
		"x=a:ro y=a/sub:ro": "",
		"x=home/out":        "",
		"x=a y=a":           "overlap",
		"x=a y=link":        "overlap",
		"x=a:ro y=a/sub":    "overlap",
		"x=a y=a/sub:ro":    "overlap",
		"x=a x=ab":          "two roots",
		"x=door:ro":         "would expose",
	} {
		var all []Root
		for text := range strings.FieldsSeq(list) {
			r, err := Parse(text)
			check(t, err)
			all = append(all, r)
		}
		usable, _, err := Resolve(all, Guard{Homes: []string{filepath.Join(dir, "home")}})
		if want == "" && len(usable) != len(all) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("Resolve(%s) = %v, %v; want %q", list, usable, err, want)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
