package codeindex

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// named returns the symbols that a name means. Before it may come a package, a module or a
// namespace and a dot, or a file, a folder or a repository and a colon.
func (v view) named(text string) []*node {
	if found := v.filesNamed(text); found != nil {
		return found
	}
	place, name := "", text
	if i := strings.LastIndexByte(text, ':'); i >= 0 {
		place, name = v.relative(text[:i]), text[i+1:]
	}
	plain := strings.NewReplacer("(", "", ")", "", "*", "").Replace(name) // as in (*Cart).Close()
	base := plain[strings.LastIndexByte(plain, '.')+1:]
	var whole, partial []*node
	for _, n := range v.graph().nodes {
		if n.Kind == fact.KindFile || n.Name != name && !strings.HasSuffix(n.Name, base) || place != "" && !n.isIn(place) {
			continue
		}
		if qualifier, ok := strings.CutSuffix(plain, "."+n.Name); n.Name == plain || n.Name == name || ok && n.answersTo(qualifier) {
			whole = append(whole, n)
		} else if strings.HasSuffix(n.Name, "."+plain) {
			partial = append(partial, n)
		}
	}
	if whole == nil {
		whole = partial
	}
	slices.SortStableFunc(whole, byWeight)
	return whole
}

func (n *node) isIn(place string) bool {
	return endsIn(n.file.Key(), place) || endsIn(n.file.Dir(), place) || n.file.Repository == place
}

func (n *node) answersTo(qualifier string) bool {
	slashed := strings.ReplaceAll(qualifier, ".", "/")
	return n.file.Package == qualifier || strings.HasSuffix("."+n.Namespace, "."+qualifier) ||
		endsIn(n.file.Dir(), slashed) || endsIn(strings.TrimSuffix(n.file.Key(), path.Ext(n.file.Path)), slashed)
}

func endsIn(whole, end string) bool { return whole == end || strings.HasSuffix(whole, "/"+end) }

// relative turns a path into the end of a file's key.
func (v view) relative(name string) string {
	for _, t := range v.trees {
		if inside, err := filepath.Rel(t.Root, name); err == nil && filepath.IsLocal(inside) {
			return path.Join(t.Name, filepath.ToSlash(inside))
		}
	}
	return path.Clean(filepath.ToSlash(name))
}

// filesNamed returns the files that have a path or, failing that, that end in it.
func (v view) filesNamed(text string) []*node {
	var whole, partial []*node
	text = v.relative(text)
	for _, f := range v.graph().files {
		if f.Path == text || f.Key() == text {
			whole = append(whole, v.graph().byID[f.Key()])
		} else if endsIn(f.Path, text) {
			partial = append(partial, v.graph().byID[f.Key()])
		}
	}
	if whole == nil {
		return partial
	}
	return whole
}

// byWeight puts what is most used first, and tests last.
func byWeight(a, b *node) int {
	if a.file.Test != b.file.Test {
		return map[bool]int{true: 1, false: -1}[a.file.Test]
	}
	return len(b.in) - len(a.in)
}

// maxWords bounds the work of a search.
const maxWords = 16

const fillers = " an and are do does for how in is it of on or that the to what where which who with "

// search returns the symbols whose names and paths have the most of some words.
func (g *graph) search(text string) []*node {
	asked := first(slices.Compact(slices.Sorted(slices.Values(words(text)))), maxWords).Items
	asked = slices.DeleteFunc(asked, func(w string) bool {
		return len(w) < 2 || strings.Contains(fillers, " "+w+" ")
	})
	type hit struct {
		*node
		score int
	}
	var hits []hit
	var file *fact.File
	var filePath string
	for _, n := range g.nodes {
		if n.file != file {
			file, filePath = n.file, strings.ToLower(n.file.Path)
		}
		name, inName, inPath := strings.ToLower(n.Name), 0, 0
		for _, w := range asked {
			if w = stem(w); strings.Contains(name, w) && slices.ContainsFunc(words(n.Name), func(own string) bool { return strings.HasPrefix(own, w) }) || name == w {
				inName++
			} else if strings.Contains(filePath, w) {
				inPath++
			}
		}
		// One word of several is chance.
		if inName > 0 && 2*(inName+inPath) > min(len(asked), 3) && n.Kind != fact.KindFile {
			hits = append(hits, hit{n, 2*inName + inPath})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(b.score-a.score, byWeight(a.node, b.node)) })
	return listOf(hits, len(hits), func(h hit) *node { return h.node }).Items
}

// words splits closeHTTPCart and close_http_cart alike.
func words(text string) []string {
	var spaced strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// stem lets "closing" and "carts" find Cart.Close.
func stem(word string) string {
	for _, ending := range []string{"ing", "ed", "es", "s"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 4 {
			return rest
		}
	}
	return word
}
