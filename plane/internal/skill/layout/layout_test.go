package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
)

const sound = "---\nname: thumbs\ndescription: Makes thumbnails.\n---\nResize it.\n"

func TestFrontMatter(t *testing.T) {
	for front, want := range map[string]string{
		"name: 3d-thumbs\ndescription: >\n  Makes\n  thumbnails.\nmetadata: {v: 1.0, on: 2026-01-02}\nallowed-tools: [Read]\nmodel: x": "",
		"name: thumbs\ndescription: " + strings.Repeat("é", 1024):                                                                      "",

		"name: thumbs\ndescription: " + strings.Repeat("é", 1025): "over 1024 characters",
		"description: d\nname: " + strings.Repeat("a", 65):        "over 64 characters",
		"name: Thumbs\ndescription: d":                            "single hyphens",
		"name: -thumbs\ndescription: d":                           "single hyphens",
		"name: a--b\ndescription: d":                              "single hyphens",
		"name: 12\ndescription: d":                                "name is not text",
		"description: d":                                          "has no name",
		"name: thumbs\ndescription:":                              "has no description",
		"name: thumbs\ndescription: Use when: asked":              "in quotes",
		"name: a\nname: b\ndescription: d":                        "not YAML",
		"- name":                                                  "not YAML",
		"":                                                        "has no name",
	} {
		_, err := layout.Read(map[string][]byte{layout.Main: []byte("---\n" + front + "\n---")})
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.80q: got %v, want %q", front, err, want)
		}
	}
}

func TestFolders(t *testing.T) {
	many := map[string][]byte{}
	for i := range api.MaxSkillFiles + 1 {
		many[fmt.Sprint(i)] = nil
	}
	for want, files := range map[string]map[string][]byte{
		"has no SKILL.md":   {"skill.md": []byte(sound)},
		"does not start":    {layout.Main: []byte("# Thumbs\n" + sound)},
		"not Unicode":       {layout.Main: []byte(sound + "\xe9")},
		`"../a" is no path`: {layout.Main: []byte(sound), "../a": nil},
		`"a\nb" is no path`: {layout.Main: []byte(sound), "a\nb": nil},
		"two files":         {layout.Main: []byte(sound), "\u00e9": nil, "e\u0301": nil},
		"over 500 files":    many,
	} {
		if _, err := layout.Read(files); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDigest(t *testing.T) {
	digest := func(path, content string) api.Digest {
		f, err := layout.Read(map[string][]byte{layout.Main: []byte(sound), path: []byte(content)})
		if err != nil {
			t.Fatal(err)
		}
		return f.Digest
	}
	want := api.DigestOf(fmt.Appendf(nil, "%s  SKILL.md\n%s  \u00e9\n", api.DigestOf([]byte(sound)).Hex(), api.DigestOf([]byte("a\n")).Hex()))
	for _, same := range []api.Digest{digest("\u00e9", "a\n"), digest("e\u0301", "\ufeffa\r\n"), digest("\u00e9", "\xff\xfea\x00\n\x00")} {
		if same != want {
			t.Errorf("got %s, want %s", same, want)
		}
	}
	seen := map[api.Digest]bool{want: true}
	for _, other := range [][2]string{{"e", "a\n"}, {"e", "a"}, {"e", "\x00\r\n"}, {"e", "\x00\n"}, {"e", "\ufeff\x80"}, {"e", "\ufeff\x81"}} {
		d := digest(other[0], other[1])
		if seen[d] {
			t.Errorf("%q has another folder's digest", other)
		}
		seen[d] = true
	}
}
