package material

import (
	"slices"
	"strings"
	"unicode"
)

// Tool classifies an MCP tool by its name, without its server's. What such a tool deletes is taken to be remote.
func Tool(name, dir string) (a Action) {
	for _, words := range phrases(name) {
		if class := phraseClass(words); class != "" {
			a.add(class, class == remove, dir)
		}
	}
	return a
}

// phrases returns the words of each thing that a name such as find_and_delete says it does.
func phrases(name string) (all [][]string) {
	text := strings.NewReplacer("drag and drop", "drag", "drag drop", "drag").Replace(strings.Join(split(name), " "))
	for phrase := range strings.SplitSeq(text, " and ") {
		all = append(all, strings.Fields(phrase))
	}
	return all
}

// phraseClass gives the class of the first verb that the words around it do not make harmless.
func phraseClass(words []string) string {
	among := func(list string, words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return listed(list, w) })
	}
	// A deletion is looked for first, as in release_delete.
	if i := slices.IndexFunc(words, func(w string) bool { return verbClass(w) == remove }); i >= 0 && !among(plainlyReading, words[:i]) {
		return remove
	}
	for i, word := range words {
		class := verbClass(word)
		if merges(words, i) {
			class = push
		}
		if class == "" {
			continue
		}
		before := words[:i]
		if listed("deploy publish push", word) { // build:deploy does both, where build:migrations only builds
			before = slices.DeleteFunc(slices.Clone(before), func(w string) bool { return w == "build" })
		}
		if among(readingVerbs, before) || among(readingNouns, words[i+1:]) {
			return ""
		}
		return class
	}
	return ""
}

// merges reports whether a word is the verb that merges a branch, as it is not in merge_cells or create_merge_request.
func merges(words []string, i int) bool {
	const what = "pull pr mr merge branch request"
	switch {
	case words[i] != "merge":
		return false
	case i == len(words)-1:
		return i > 0 && listed(what+" auto", words[i-1])
	case words[i+1] == "request":
		return i > 0 && words[i-1] == "accept"
	}
	return listed(what, words[i+1])
}

// split returns the words of a name such as deleteFile, db:migrate or deploy-prod.sh, in lower case.
func split(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
