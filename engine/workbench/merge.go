package workbench

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/fabric-intelligence/fabric/engine"
)

// What else a merge may do to a file.
const (
	// Merged has the changes of both sides.
	Merged Change = "merged"
	// Conflict has Git's marks around what the two changed differently.
	Conflict Change = "conflict"
	// Replaced is generated, and had been edited.
	Replaced Change = "replaced"
)

// An Outcome is what a merge did to one file of a draft.
type Outcome struct {
	Path   string `json:"path"`
	Change Change `json:"change"`
}

// Merge brings into a draft the changes from base to next, line by line. As in Git, changes to the same or to
// neighbouring lines conflict. With no base, every difference within a file does. A generated file is taken from next.
func Merge(base, draft, next engine.Files, generated func(name string) bool) (engine.Files, []Outcome) {
	merged, outcomes := maps.Clone(draft), []Outcome{}
	for _, name := range names(base, next) {
		was, mine, theirs := version(base, name), version(draft, name), version(next, name)
		result, change := theirs, Changed
		switch {
		case mine == theirs, was == theirs && !generated(name):
			continue
		case mine == was && !theirs.exists:
			change = Removed
		case !mine.exists && (!was.exists || generated(name)):
			change = Added
		case mine == was || generated(name) && base == nil:
		case generated(name):
			change = Replaced
		default:
			if result, change = mergeFile(was, mine, theirs); result == mine {
				continue
			}
		}
		if merged[name] = result.text; !result.exists {
			delete(merged, name)
		}
		outcomes = append(outcomes, Outcome{name, change})
	}
	return merged, outcomes
}

// A file that exists ends its last line, whatever an editor did.
type file struct {
	text   string
	exists bool
}

func version(files engine.Files, name string) file {
	text, exists := files[name]
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return file{text, exists}
}

func mergeFile(was, mine, theirs file) (file, Change) {
	if !mine.exists || !theirs.exists {
		return file{marked(was.text, mine.text, theirs.text), true}, Conflict
	}
	if !was.exists {
		differences := edits(mine.text, theirs.text)
		for i, e := range differences {
			differences[i].New = marked("", mine.text[e.Start:e.End], e.New)
		}
		return file{apply(mine.text, 0, len(mine.text), differences), true}, Conflict
	}
	type sided struct {
		udiff.Edit
		side int
	}
	var all []sided
	for side, text := range []string{mine.text, theirs.text} {
		for _, e := range edits(was.text, text) {
			all = append(all, sided{e, side})
		}
	}
	slices.SortStableFunc(all, func(a, b sided) int { return cmp.Compare(a.Start, b.Start) })
	var resolved []udiff.Edit
	change := Merged
	for len(all) > 0 {
		start, end := all[0].Start, all[0].End
		var sides [2][]udiff.Edit
		for ; len(all) > 0 && all[0].Start <= end; all = all[1:] {
			end, sides[all[0].side] = max(end, all[0].End), append(sides[all[0].side], all[0].Edit)
		}
		ours, text := apply(was.text, start, end, sides[0]), apply(was.text, start, end, sides[1])
		if sides[1] == nil {
			text = ours
		} else if sides[0] != nil && ours != text {
			text, change = marked(was.text[start:end], ours, text), Conflict
		}
		resolved = append(resolved, udiff.Edit{Start: start, End: end, New: text})
	}
	return file{apply(was.text, 0, len(was.text), resolved), true}, change
}

// apply returns a part of a text, after the edits that fall in it.
func apply(text string, start, end int, edits []udiff.Edit) string {
	var out strings.Builder
	for _, e := range edits {
		out.WriteString(text[start:e.Start])
		out.WriteString(e.New)
		start = e.End
	}
	return out.String() + text[start:end]
}

func marked(was, mine, theirs string) string {
	if was != "" {
		was = "||||||| old defaults\n" + was
	}
	return "<<<<<<< yours\n" + mine + was + "=======\n" + theirs + ">>>>>>> new defaults\n"
}
