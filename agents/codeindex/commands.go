package codeindex

import (
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// maxNamed bounds the tests that one command names. For more, it runs their package or their file.
const maxNamed = 12

// commands returns a command for each Go package, C# project or other file that has some of the tests.
func (g *graph) commands(tests []visit) (commands []Command) {
	manifests := map[string][]*fact.File{}
	for _, f := range where(g.files, func(f *fact.File) bool { return f.Language == fact.Manifest }) {
		manifests[f.Dir()] = append(manifests[f.Dir()], f)
	}
	type group struct {
		Command
		language fact.Language
		target   string
	}
	var groups []group
	members := map[group][]*node{}
	for _, test := range tests {
		f, project := test.file, projectOf(test.file, manifests)
		at := group{Command{Repository: f.Repository, Dir: "."}, f.Language, f.Path}
		if project != nil {
			at.Dir, at.Run = path.Dir(project.Path), project.Runner
			at.target = strings.TrimPrefix(f.Path, at.Dir+"/")
		}
		switch {
		case f.Language == fact.Go && !f.Foreign:
			at.target = path.Dir(at.target)
		case f.Language == fact.CSharp && project != nil:
			at.target = path.Base(project.Path)
		case f.Language == fact.Python && path.Base(f.Path) == "conftest.py":
			at.target = path.Dir(at.target)
		case f.Language != fact.Python && at.Run == "":
			continue // nothing says how it is run
		}
		if members[at] == nil {
			groups = append(groups, at)
		}
		members[at] = append(members[at], test.node)
	}
	for _, at := range groups {
		words := arguments(at.language, at.target, members[at])
		for i, word := range words {
			words[i] = quote(word)
		}
		at.Run = strings.TrimSpace(at.Run + " " + strings.Join(words, " "))
		commands = append(commands, at.Command)
	}
	return commands
}

// projectOf returns the nearest manifest above a file that says how its tests run, or nil.
func projectOf(f *fact.File, manifests map[string][]*fact.File) *fact.File {
	for dir := f.Dir(); dir != "."; dir = path.Dir(dir) {
		for _, m := range manifests[dir] {
			switch base := path.Base(m.Path); {
			case f.Language == fact.Go && base == "go.mod",
				f.Language == fact.TypeScript && m.Runner != "",
				f.Language == fact.Python && slices.Contains([]string{"pyproject.toml", "setup.cfg", "pytest.ini"}, base),
				f.Language == fact.CSharp && path.Ext(base) == ".csproj":
				return m
			}
		}
	}
	return nil
}

func arguments(language fact.Language, target string, tests []*node) []string {
	if target != "." {
		target = "./" + target // so that no name is taken for a flag
	}
	var names []string
	if len(tests) <= maxNamed && !slices.ContainsFunc(tests, func(n *node) bool { return n.Kind != fact.KindTest }) {
		names = listOf(tests, maxNamed, func(n *node) string { return n.Name }).Items
		slices.Sort(names)
	}
	switch {
	case language == fact.Go && names == nil:
		return []string{"go", "test", target}
	case language == fact.Go:
		words := []string{"go", "test", target, "-run", "^(" + strings.Join(names, "|") + ")$"}
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "Benchmark") }) {
			words = append(words, "-bench", words[4], "-benchtime", "1x")
		}
		return words
	case language == fact.CSharp && names == nil:
		return []string{"dotnet", "test", target}
	case language == fact.CSharp:
		return []string{"dotnet", "test", target, "--filter", "FullyQualifiedName~" + strings.Join(names, "|FullyQualifiedName~")}
	case language == fact.Python:
		words := []string{"python", "-m", "pytest"}
		for _, name := range names {
			words = append(words, target+"::"+strings.ReplaceAll(name, ".", "::"))
		}
		if names == nil {
			words = append(words, target)
		}
		return words
	}
	return []string{target}
}

// quote keeps a word one word for a POSIX shell.
func quote(word string) string {
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
