package codeindex

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/agents/codeindex/syntax"
)

func (b *Basis) note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

// basis says which revisions an answer is of, and what the index could not see.
func (v view) basis() (b Basis) {
	for _, t := range v.trees {
		it := v.Trees[t.Root]
		switch {
		case it == nil:
			b.Stale, b.Revisions = true, append(b.Revisions, Revision{Name: t.Name})
			b.note("%s has not been indexed; run `fabric-code index`.", t.Name)
			continue
		case !it.describes(t):
			b.Stale = true
			b.note("This is stale: %s has changed since it was indexed; run `fabric-code index`.", t.Name)
		}
		b.Revisions = append(b.Revisions, Revision{it.Name, it.Head, it.Dirty, it.State})
	}
	if v.Outside.Changed() {
		b.Stale = true
		b.note("This is stale: a Go package that is imported, but not indexed, has changed; run `fabric-code index`.")
	}
	var partial, unparsed int
	for _, f := range v.graph().files {
		if !syntax.Available && f.Problem != "" && f.Language != fact.Go && f.Language != fact.Manifest {
			unparsed++
		} else if f.Problem != "" {
			partial++
		}
	}
	if unparsed > 0 {
		b.note("Not indexed: %s of TypeScript, Python or C#. Those languages need a current SCIP index, or a fabric-code that was built with cgo.", count(unparsed, "file"))
	}
	if partial > 0 {
		b.note("Indexed in part or not at all: %s, which `fabric-code index` lists.", count(partial, "file"))
	}
	if missing := v.graph().missing; len(missing) > 0 {
		b.note("The source of %s is not on this machine (%s), so calls on their values may be missing. Install Go, run `go mod download`, and then `fabric-code index --rebuild`.",
			count(len(missing), "Go import"), strings.Join(first(missing, 3).Items, ", "))
	}
	return b
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (v view) status() Status {
	s := Status{Basis: v.basis(), Read: v.read}
	s.Empty = true
	g, settled := v.graph(), !v.Outside.Changed()
	for i, t := range v.trees {
		it := v.Trees[t.Root]
		r := Repository{Revision: s.Revisions[i], Root: t.Root, Fresh: it.describes(t) && settled, Languages: map[string]Count{}}
		var problems []Problem
		for _, f := range g.files {
			if f.Repository != r.Name {
				continue
			}
			if f.Problem != "" {
				problems = append(problems, Problem{f.Path, f.Problem})
			}
			if c := r.Languages[string(f.Language)]; f.Language != fact.Manifest {
				c.Files, c.Symbols = c.Files+1, c.Symbols+len(f.Symbols)-1
				if g.described[f] {
					c.SCIP++
				}
				r.Languages[string(f.Language)], s.Empty = c, s.Empty && c.Symbols == 0
			}
		}
		if it != nil {
			r.IndexedAt = it.At
			for _, name := range slices.Sorted(maps.Keys(it.SCIP)) {
				if index := it.SCIP[name]; index.Problem != "" {
					problems = slices.Insert(problems, 0, Problem{name, index.Problem})
				} else if index.Stamp != "" && len(index.Documents) == 0 {
					problems = slices.Insert(problems, 0, Problem{name, "it describes no TypeScript, Python or C# file as that is now; run its indexer again"})
				}
			}
		}
		r.Problems = first(problems, DefaultLimit)
		s.Repositories = append(s.Repositories, r)
	}
	if s.Empty {
		s.note("The index holds no symbols. It reads Go, TypeScript, JavaScript, Python and C#.")
	}
	return s
}
