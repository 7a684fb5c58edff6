package graph_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
)

// outcome checks a result against want, which after "!" is part of an error.
func outcome(t *testing.T, name, got string, err error, want string) {
	t.Helper()
	if part, fails := strings.CutPrefix(want, "!"); fails != (err != nil) || fails && !strings.Contains(err.Error(), part) || !fails && got != want {
		t.Errorf("%.200s: got %s, %v; want %s", name, got, err, want)
	}
}

func input(typed string) api.Input {
	name, list := strings.CutPrefix(typed, "[]")
	return api.Input{Type: name, List: list}
}

func TestParseInput(t *testing.T) {
	for _, c := range [][3]string{
		{"string", " a, b ", `" a, b "`},
		{"string", "12", `"12"`},
		{"string", "caf\xe9", "!not UTF-8"},
		{"path", " in:./a//b\n", `"in:a/b"`},
		{"path", "in:../a", `!".." is not allowed`},
		{"path", "handoff:a", "!kept for files"},
		{"integer", " 128.0 ", "128"},
		{"integer", "1.5", "!must be a whole number"},
		{"integer", "1,000", `!not the text "1,000"`},
		{"integer", "9007199254740993", "!whole number"},
		{"integer", "", "!whole number"},
		{"number", "1.50", "1.5"},
		{"number", "NaN", "!must be a number"},
		{"boolean", "TRUE", "true"},
		{"boolean", "1", "!true or false"},
		{"[]string", "a, b,", `["a","b"]`},
		{"[]string", "Smith, J\r\n\r\nLee, K\r\n", `["Smith, J","Lee, K"]`},
		{"[]string", `["a,b"]`, `["a,b"]`},
		{"[]string", "[a, b]", "!not a JSON list"},
		{"[]string", "", "[]"},
		{"[]integer", "1, x", "!item 2"},
		{"[]path", "in:a/,in:.", `["in:a","in:."]`},
		{"[]integer", strings.Repeat("1,", api.MaxFanOut+1), "!over the limit"},
	} {
		got, err := graph.ParseInput(input(c[0]), c[1])
		outcome(t, c[0]+" "+c[1], string(got), err, c[2])
	}
}

func TestCheckInput(t *testing.T) {
	for _, c := range [][3]string{
		{"integer", "1e2", "100"},
		{"integer", "1e30", "!too large"},
		{"integer", `"1"`, "!not the text"},
		{"string", "1", "!must be text"},
		{"string", "null", "!not null"},
		{"string", "", "!EOF"},
		{"path", "1", "!must be a path"},
		{"[]path", `"in:a"`, "!must be a list"},
		{"[]path", `[ "in:./a" ]`, `["in:a"]`},
		{"date", "1", "!not a type"},
	} {
		got, err := graph.CheckInput(input(c[0]), api.JSON(c[1]))
		outcome(t, c[0]+" "+c[1], string(got), err, c[2])
	}
}
