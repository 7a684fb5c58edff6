package codeindex

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/proto"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func BenchmarkCodeIndexAgainstSCIP(b *testing.B) {
	for _, name := range []string{"rxjs@7.8.1", "immer@10.1.1", "@tanstack/query-core@5.59.0"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			dir := b.TempDir()
			run(b, dir, "tar", "xzf", run(b, dir, "npm", "pack", "--silent", name), "package/src", "package/package.json")
			dir = filepath.Join(dir, "package")
			config := `{"compilerOptions": {"target": "esnext", "moduleResolution": "node", "strict": true}, "include": ["src"]}`
			if err := os.WriteFile(filepath.Join(dir, "tsconfig.json"), []byte(config), 0o644); err != nil {
				b.Fatal(err)
			}
			compare(b, dir, rig.Need(b, "scip-typescript"), "index")
		})
	}
	for _, name := range []string{"click==8.1.7", "requests==2.32.3", "rich==13.9.4"} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			run(b, dir, "python3", "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--only-binary", ":all:", "--target", ".", name)
			environment := filepath.Join(b.TempDir(), "environment.json")
			if err := os.WriteFile(environment, []byte("[]"), 0o644); err != nil {
				b.Fatal(err)
			}
			compare(b, dir, rig.Need(b, "scip-python"), "index", ".", "--project-name", "project", "--project-version", "1", "--environment", environment)
		})
	}
}

// compare scores the direct calls that the parser finds, and then those with the SCIP index in place.
func compare(b *testing.B, dir, indexer string, args ...string) {
	run(b, dir, indexer, args...)
	file, aside := filepath.Join(dir, "index.scip"), filepath.Join(dir, "aside")
	documents, calls := callsIn(dir, must(os.ReadFile(file)))
	ix := must(codeindex.Open(b.Context(), b.TempDir(), dir))
	for _, mode := range []string{"parser", "scip"} {
		if err := os.Rename(file, aside); err != nil {
			b.Fatal(err)
		}
		file, aside = aside, file
		b.Run(mode, func(b *testing.B) {
			var s score
			var exact int
			for _, symbol := range slices.Sorted(maps.Keys(calls)) {
				ours := map[site]bool{}
				q := codeindex.Query{Text: symbol, Include: []codeindex.Part{codeindex.Callers}, Limit: codeindex.MaxLimit, NameOnly: true, Refresh: true}
				for _, m := range must(ix.Query(b.Context(), q)).Matches.Items {
					for _, e := range m.Callers.Items {
						if at := (site{e.File, e.Line}); m.File+":"+m.Name == symbol && e.Kind == "call" && e.Via == "" && documents[e.File] && !ours[at] {
							if ours[at] = true; e.Precision == codeindex.Exact {
								exact++
							}
						}
					}
				}
				if len(ours)+len(calls[symbol]) > 0 {
					s.add(b, symbol, ours, calls[symbol])
				}
			}
			s.report(b)
			b.ReportMetric(float64(exact), "exact")
		})
	}
}

// callsIn returns the sites at which each function, method or variable of an index is followed by arguments, or is a decorator.
// Classes and constructors are left out, since the indexers differ in which of them a call names.
func callsIn(dir string, data []byte) (documents map[string]bool, calls map[string]map[site]bool) {
	var index scip.Index
	if err := proto.Unmarshal(data, &index); err != nil {
		panic(err)
	}
	documents, calls = map[string]bool{}, map[string]map[site]bool{}
	names := map[string]string{}
	for _, d := range index.GetDocuments() {
		documents[d.GetRelativePath()] = true
		for _, o := range d.GetOccurrences() {
			if name := nameOf(o.GetSymbol()); o.GetSymbolRoles()&int32(scip.SymbolRole_Definition) != 0 && name != "" {
				names[o.GetSymbol()] = d.GetRelativePath() + ":" + name
				calls[names[o.GetSymbol()]] = map[site]bool{}
			}
		}
	}
	for _, d := range index.GetDocuments() {
		lines := strings.Split(string(must(os.ReadFile(filepath.Join(dir, d.GetRelativePath())))), "\n")
		for _, o := range d.GetOccurrences() {
			at, _ := o.SourceRange()
			if names[o.GetSymbol()] == "" || o.GetSymbolRoles()&int32(scip.SymbolRole_Definition) != 0 {
				continue
			}
			line := utf16.Encode([]rune(lines[at.End.Line]))
			after := strings.TrimLeft(string(utf16.Decode(line[min(len(line), int(at.End.Character)):])), "?.!")
			// scip-python takes an overload's definition for a use.
			if strings.HasSuffix(string(utf16.Decode(line[:min(len(line), int(at.Start.Character))])), "def ") {
				continue
			}
			if strings.IndexAny(after, "(<") == 0 || after == "" && strings.HasPrefix(strings.TrimSpace(lines[at.End.Line]), "@") {
				calls[names[o.GetSymbol()]][site{d.GetRelativePath(), int(at.End.Line) + 1}] = true
			}
		}
	}
	return documents, calls
}

func nameOf(symbol string) string {
	parsed, err := scip.ParseSymbol(symbol)
	if err != nil || !strings.HasSuffix(symbol, ".") || strings.Contains(symbol, "<constructor>") || strings.HasSuffix(symbol, "__init__().") {
		return ""
	}
	var names []string
	for _, d := range parsed.GetDescriptors() {
		if d.GetSuffix() != scip.Descriptor_Namespace {
			names = append(names, d.GetName())
		}
	}
	return strings.Join(names, ".")
}
