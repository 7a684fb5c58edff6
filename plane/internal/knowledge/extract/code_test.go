package extract

import (
	"strings"
	"testing"
)

func TestCode(t *testing.T) {
	// Each BODY is over half a passage, so that no two declarations share one.
	body := strings.Repeat("x", maxPassage*2/3)
	for name, c := range map[string][]string{
		"a.go": {
			"package a\n\nimport \"b\"\n\n// F does.\nfunc (t *T[K]) F() {\n\n\tBODY()\n}\n\n// Loose.\n\nconst C, D = 1, `\nfunc BODY`\n",
			"lines 1-9 [package a, func T.F]", "lines 11-14 [const C, D]",
		},
		"broken.go": {"func F() {\n\tBODY\n}\n// G.\nfunc G() {\n\tBODY\n", "lines 1-3 [func F]", "lines 4-6 [func G]"},
		"a.py": {
			"import os\n\ndef f(a):\n    BODY\n\n    return a\n# G.\n@cached\nclass G:\n    BODY\n",
			"lines 1-6 [def f]", "lines 7-10 [class G]",
		},
		"a.cs": {
			"namespace N\n{\n  class C\n  {\n    void F()\n    {\n#if A\n      BODY\n#endif\n    }\n\n    [Test]\n    static int G() => BODY;\n  }\n}",
			"lines 1-10 [namespace N › class C › void F]", "lines 12-15 [namespace N › class C › static int G]",
		},
		"a.json": {"{\n \"a\": {\n  \"x\": \"BODY\"\n },\n \"b\": [\n  \"BODY\"\n ]\n}", "lines 1-4 [a]", "lines 5-8 [b]"},
		"a.yaml": {"/v1/{id}:\n  x: BODY\nb:\n- BODY\n", "lines 1-2 [/v1/{id}]", "lines 3-4 [b]"},
		"a.toml": {"[one]\na = 'BODY'\n\n[two]\nb = 1\nc = 'BODY'", "lines 1-2 [[one]]", "lines 4-6 [[two]]"},
		"a.sql":  {"CREATE TABLE a (\n  BODY\n);\n-- B.\nCREATE TABLE b (\n  BODY\n);", "lines 1-3 [CREATE TABLE a]", "lines 4-7 [CREATE TABLE b]"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, p := range read(t, FormatOf(name, ""), name, strings.ReplaceAll(c[0], "BODY", body)).Passages {
				got = append(got, p.Place+" ["+p.Heading+"]")
			}
			if strings.Join(got, "\n") != strings.Join(c[1:], "\n") {
				t.Errorf("got %q, want %q", got, c[1:])
			}
		})
	}
}
