// Package material says whether a shell command or a tool pushes, releases, deploys, migrates or deletes.
//
// It reads what is written and runs nothing, so it does not see inside a script, an alias or a program
// that its tables lack. It only classifies: what may be done is for the plane's policy to say.
package material

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/fabric-intelligence/fabric/api"
)

// An Action is what one call does that is material. With no classes, it does nothing of the kind.
type Action struct {
	// Classes are sorted.
	Classes []string
	// Forced says that some of it is forced, recursive or remote, or could not be made out.
	Forced bool
	// Dirs are where it pushes, releases, deploys or migrates, as far as that is plain.
	// DeleteDir is where it first deletes.
	Dirs      []string
	DeleteDir string
	// Unread says why the command could not be read. Its classes are then those that it mentions.
	Unread error
}

func (a *Action) add(class string, forced bool, dir string) {
	a.Forced = a.Forced || forced
	if i, found := slices.BinarySearch(a.Classes, class); !found {
		a.Classes = slices.Insert(a.Classes, i, class)
	}
	switch {
	case class == api.ClassDelete && a.DeleteDir == "":
		a.DeleteDir = dir
	case class != api.ClassDelete && !slices.Contains(a.Dirs, dir):
		a.Dirs = append(a.Dirs, dir)
	}
}

// Deletion is the action of a tool that deletes one file.
func Deletion(dir string) (a Action) {
	a.add(api.ClassDelete, false, dir)
	return a
}

// Patch classifies a patch in the format of Codex's apply_patch.
func Patch(text, dir string) Action {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "*** Delete File:") {
			return Deletion(dir)
		}
	}
	return Action{}
}

// Mentioned classifies text that cannot be read as commands, by the rules whose words are all in it.
func Mentioned(text, dir string, why error) Action {
	a := Action{Unread: why}
	a.mention(text, dir)
	return a
}

func (a *Action) mention(text, dir string) {
	// Only the tables' words are kept, so a long text costs no memory.
	found := map[string]bool{}
	for _, r := range rules {
		for _, word := range strings.FieldsFunc(r.programs+" "+r.verb+" "+r.with, separates) {
			found[strings.ToLower(word)] = false
		}
	}
	text = strings.NewReplacer(`\n`, " ", `\t`, " ").Replace(strings.ToLower(text))
	for word := range strings.FieldsFuncSeq(text, separates) {
		for _, form := range [...]string{word, word[:strings.IndexByte(word, '-')+1]} { // the second is for delete-*
			if _, known := found[form]; known {
				found[form] = true
			}
		}
	}
	some := func(words string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(words), separates), func(w string) bool { return found[w] })
	}
	for _, r := range rules {
		all := some(r.programs) && (r.with == "" || some(r.with))
		for step := range strings.FieldsSeq(r.verb) {
			all = all && (step == "*" || some(step))
		}
		if all {
			a.add(r.class, true, dir)
		}
	}
}

func separates(r rune) bool {
	return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// programName drops a program's folder and Windows' endings. Case does not count on macOS or Windows.
func programName(word string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(word, `\`, "/")))
	name, _, _ = strings.Cut(name, "@") // as in npx vercel@latest
	for _, ending := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ending)
	}
	return name
}

// listed reports whether a word is in a list that spaces or bars divide.
func listed(list, word string) bool {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ' ' || r == '|' }) {
		if item == word {
			return true
		}
	}
	return false
}
