package reading

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

var resize = []Slot{
	{Name: "source", Labels: []string{"source", "input file"}, Role: Source, Input: api.Input{Type: "path"}},
	{Name: "dest", Labels: []string{"dest", "output"}, Role: Target, Input: api.Input{Type: "path"}},
	{Name: "width", Labels: []string{"width"}, Input: api.Input{Type: "integer"}},
}

// spelt has NAME=VALUE for what is sure, NAME~TEXT for a hint, NAME!TEXT for what is no value, and ?TEXT for what no slot took.
func spelt(found []Found) string {
	var all []string
	for _, f := range found {
		i := slices.IndexFunc(resize, func(s Slot) bool { return s.Name == f.Name })
		if i < 0 {
			all = append(all, "?"+f.Text)
		} else if value, err := Typed(resize[i].Input, f.Text); err != nil {
			all = append(all, f.Name+"!"+f.Text)
		} else {
			all = append(all, f.Name+map[bool]string{true: "=", false: "~"}[f.Sure]+strings.Trim(string(value), `"`))
		}
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestValues(t *testing.T) {
	const all = "dest=out:b.png source=art:a.png width=128"
	for text, want := range map[string]string{
		"resize art:a.png to 128 wide as out:b.png":                    all,
		"Resize art:a.png to a width of 128px, into out:b.png.":        all,
		"resize `art:a.png` -> “out:b.png” (WIDTH 128)":                all,
		"resize source=art:a.png dest=out:b.png width=128":             all,
		"resize art:a.png from 512 wide to 128 wide, as out:b.png":     all,
		"resize art:a.png to 128, not 256 wide, into out:b.png":        all,
		`resize "art:my hero.png" to 1,024 pixels wide`:                "source=art:my hero.png width=1024",
		"resize art:a.png to about 100 wide":                           "source=art:a.png width~100",
		"resize art:a.png to 100-150 wide":                             "source=art:a.png width!100-150",
		"resize each picture in art:npcs":                              "source~art:npcs",
		"resize art:a.png to 50%":                                      "?50 source=art:a.png",
		"resize art:a.png to 128 tall":                                 "?128 source=art:a.png",
		"resize art:a.png to 64x32":                                    "source=art:a.png width~64",
		"resize art:a.png for sprint 14, see https://example.com/a:b":  "?14 source=art:a.png",
		"resize art:a.png and art:b.png":                               "source=art:a.png source=art:b.png",
		"resize art:a.png to 12.5 wide":                                "source=art:a.png width!12.5",
		"resize art:a.png, and don't save it to out:b.png, by 10:30am": "?10 source=art:a.png",
	} {
		if got := spelt(Whole(text).Values(resize)); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestClauses(t *testing.T) {
	for text, want := range map[string]string{
		"crop art:a.png, then resize it and commit it": "crop resize commit",
		"Resize the black and white picture.":          "resize",
		"Copy art:a.png. Do not delete it.":            "copy",
		"hash art:a.png; thanks!":                      "hash",
		"":                                             "",
	} {
		var verbs []string
		for _, c := range Clauses(text) {
			verbs = append(verbs, c.Verb())
		}
		if got := strings.TrimSpace(strings.Join(verbs, " ")); got != want {
			t.Errorf("%q asks for %q, want %q", text, got, want)
		}
	}
}

func TestAsks(t *testing.T) {
	for text, want := range map[string]string{
		"Hi, please crop art:a.png. Then resize that, and finally hash it.": "crop resize hash",
		"It is too big. Crop art:a.png. Copy art:b.png to out:b. Hash it.":  "crop",
		"Inspect art:a.png, and tell me its size.":                          "inspect",
		"Crop it or scale it. art:a.png looks off.":                         "",
	} {
		var verbs []string
		for _, c := range Asks(text, "") {
			verbs = append(verbs, c.Verb())
		}
		if got := strings.Join(verbs, " "); got != want {
			t.Errorf("%q asks for %q, want %q", text, got, want)
		}
	}
}

func TestLinesAsPeopleTypeThem(t *testing.T) {
	const want = "source=art:a.png width=1024"
	for _, text := range []string{
		"source: art:a.png\nwidth: 1024",
		"\ufeffSource: art:a.png\r\n\r\nWIDTH : 1024\r\n",
		"Details\n\n- **Input file**: `art:a.png`\n- Width (px): 1,024 px.",
		"1. input_file = \"art:a.png\"\n2. width – 1024px",
		"Source:\u00a0art:a.png\u00a0\nWidth:\u00a01024",
		"| Source | art:a.png |\n| Width | 1024 |",
		"Sizes\n|| Source || Width ||\n| --- | --- |\n| art:a.png | 1024 |\n\nThanks",
		"*Source:* art:a.png\n*Width*: 1024\n> Width: 999",
		"source\twidth\tnote\nart:a.png\t1024\tsoon",
	} {
		if found, _ := Lines(text, resize); spelt(found) != want {
			t.Errorf("%q gives %s", text, spelt(found))
		}
	}
	caption := []Slot{{Name: "caption", Labels: []string{"caption"}}}
	if found, _ := Lines("Caption: Rock | Roll in art/**/*.png\nDo not use these:\nCaption: Jazz", caption); len(found) != 1 || found[0].Text != "Rock | Roll in art/**/*.png" {
		t.Errorf("it found %+v", found)
	}
	if found, prose := Lines("Old width: 64\nWidth: about 100\nwidth: 1.024", resize); spelt(found) != "width!1.024 width!about 100" || prose != "Old width: 64\n" {
		t.Errorf("it found %s, and left %q", spelt(found), prose)
	}
}

// Were any of it quadratic, this would take many minutes.
func TestALongListIsCutUp(t *testing.T) {
	for _, piece := range []string{"ash,", "copy art:a.png ", "1 ", "to out:a.png. ", "a: b\n", "|a"} {
		_, prose := Lines("Crop art:a.png "+strings.Repeat(piece, 32<<10/len(piece)), resize)
		for _, c := range slices.Concat(Clauses(prose), Asks(prose, "")) {
			if c.Values(resize); len(c) > 2*maxTokens {
				t.Fatalf("%q gives a clause of %d tokens", piece, len(c))
			}
		}
	}
}

func TestNothingIsFoundThatIsNotThere(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 1))
	words := strings.Split(`resize copy to as from in of width width: source: wide px x not then and , . ; = | " ' “ - % art: art:. art:a.png out:b.png dest= é`+" \n \t \r \xff", " ")
	for range 3000 {
		var text strings.Builder
		for range random.IntN(14) {
			word := words[random.IntN(len(words))]
			if random.IntN(5) == 0 {
				word = fmt.Sprint(random.IntN(500))
			}
			text.WriteString(word + " "[:min(1, random.IntN(6))])
		}
		found, _ := Lines(text.String(), resize)
		for _, c := range slices.Concat(Clauses(text.String()), Asks(text.String(), "art:a.png")) {
			found = append(found, c.Values(resize)...)
			c.Wordings(c.Subject(""))
		}
		// A table's bars and a number's commas are not part of a value.
		bare := strings.NewReplacer(",", "", "|", "", "\t", "").Replace
		for _, f := range found {
			if f.Name != "" && !strings.Contains(bare(text.String()), bare(f.Text)) {
				t.Fatalf("%q gives %q for %s", text.String(), f.Text, f.Name)
			}
		}
	}
}
