package workbench

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/engine"
)

func TestMerge(t *testing.T) {
	t.Parallel()
	// Each letter is a line, and "-" is no file.
	files := func(letters string) engine.Files {
		if letters == "-" {
			return engine.Files{}
		}
		return engine.Files{"f": strings.Join(strings.Split(letters, ""), "\n") + "\n"}
	}
	marks := strings.NewReplacer("<<<<<<< yours", "<", "||||||| old defaults", "|", "=======", "=", ">>>>>>> new defaults", ">")
	for _, c := range []struct {
		base, draft, next, want string
		change                  Change
		generated               bool
	}{
		{"abc", "aXc", "abc", "aXc", "", false},
		{"abc", "-", "abc", "-", "", false},
		{"-", "abc", "-", "abc", "", true},
		{"abc", "abc", "aXc", "aXc", Changed, false},
		{"abc", "abc", "-", "-", Removed, false},
		{"-", "-", "abc", "abc", Added, false},
		{"abcde", "Xbcde", "abceY", "XbceY", Merged, false},
		{"abcde", "XbcdY", "abcdY", "XbcdY", "", false},
		{"abcde", "aXcde", "aYcdZ", "a<X|b=Y>cdZ", Conflict, false},
		{"abcd", "aXcd", "abYd", "a<Xc|bc=bY>d", Conflict, false},
		{"ab", "aXb", "aYb", "a<X=Y>b", Conflict, false},
		{"ab", "aX", "-", "<aX|ab=>", Conflict, false},
		{"ab", "-", "aY", "<|ab=aY>", Conflict, false},
		{"-", "aXc", "aYcZ", "a<X=Y>c<=Z>", Conflict, false},
		{"abc", "aXc", "abc", "abc", Replaced, true},
		{"abc", "-", "abc", "abc", Added, true},
		{"abc", "aXc", "-", "-", Replaced, true},
	} {
		got, outcomes := Merge(files(c.base), files(c.draft), files(c.next), func(string) bool { return c.generated })
		for name, text := range got {
			got[name] = marks.Replace(text)
		}
		want := []Outcome{}
		if c.change != "" {
			want = append(want, Outcome{"f", c.change})
		}
		if !maps.Equal(got, files(c.want)) || !reflect.DeepEqual(outcomes, want) {
			t.Errorf("%+v: got %q, %v", c, got, outcomes)
		}
	}
}

// Edits to the two halves of a file, far more than the library searches for, all come through.
func TestMergeKeepsBothSides(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	edit := func(lines []string) (edited []string) {
		for _, line := range lines {
			switch random.IntN(6) {
			case 0:
			case 1:
				edited = append(edited, line, fmt.Sprintln("new", random.Int()))
			default:
				edited = append(edited, line)
			}
		}
		return edited
	}
	var lines []string
	for n := range 1001 {
		lines = append(lines, fmt.Sprintln("line", n))
	}
	of := func(top, bottom []string) engine.Files {
		return engine.Files{"f": strings.Join(slices.Concat(top, lines[500:501], bottom), "")}
	}
	top, bottom := edit(lines[:500]), edit(lines[501:])
	base, next, never := of(lines[:500], lines[501:]), of(lines[:500], bottom), func(string) bool { return false }
	got, _ := Merge(base, of(top, lines[501:]), next, never)
	if !maps.Equal(got, of(top, bottom)) {
		t.Errorf("got %s", got)
	}
	if _, again := Merge(base, got, next, never); len(again) > 0 {
		t.Errorf("merging again gave %v", again)
	}
}

func TestEditsMakeTheOtherText(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	text := func() (s string) {
		for range random.IntN(300) {
			s += []string{"a\n", "b\n", "c\n", "\n", "d"}[random.IntN(5)]
		}
		return s
	}
	for range 300 {
		if before, after := text(), text(); apply(before, 0, len(before), edits(before, after)) != after {
			t.Fatalf("the edits of %q do not make %q", before, after)
		}
	}
}
