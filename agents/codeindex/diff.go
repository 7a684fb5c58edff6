package codeindex

import (
	"bytes"
	"context"
	"os"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// maxCompared bounds the files that are compared symbol by symbol. Any more count as changed throughout.
const maxCompared = 300

// A diff is how the trees differ from a base.
type diff struct {
	// changed are in the order of their files, and how says what became of each.
	changed []*node
	how     map[*node]string
	// removed are nodes of no graph.
	removed []*node
	// others are the files that hold no indexed code.
	others []Place
}

// What became of a symbol.
const (
	added    = "added"
	edited   = "changed"
	resigned = "signature changed"
)

func (d *diff) add(n *node, how string) {
	if _, known := d.how[n]; !known && n != nil {
		d.changed, d.how[n] = append(d.changed, n), how
	}
}

// since compares each tree with a base. Of several repositories, one that lacks the base gives its uncommitted change.
func (v view) since(ctx context.Context, base string, b *Basis) (diff, error) {
	d, lacking := diff{how: map[*node]string{}}, 0
	for _, t := range v.trees {
		commit, files, err := t.Since(ctx, base)
		if err != nil {
			if lacking++; lacking == len(v.trees) {
				return d, err
			}
			b.note("%s has no such base, so only its uncommitted change counts.", t.Name)
			commit, files = t.Head, t.Changed
		}
		if !t.Git {
			b.note("%s is no Git repository, so what changed in it is not known; name symbols or files.", t.Name)
		} else if err := d.compareTree(ctx, v.graph(), t, commit, files); err != nil {
			return d, err
		}
	}
	return d, ctx.Err()
}

func (d *diff) compareTree(ctx context.Context, g *graph, t worktree.Tree, commit string, files []string) error {
	root, err := os.OpenRoot(t.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	// By ID, so that a Go function that moves within its package is unchanged.
	before, after := versions{}, versions{}
	var compared int
	for _, name := range files {
		language, now := languageOf(name), g.byID[t.Name+"/"+name]
		if language == "" || language == fact.Manifest || now != nil && now.file.Problem != "" && len(now.file.Symbols) == 1 {
			d.others = append(d.others, Place{Repository: t.Name, File: name})
			continue
		}
		if compared++; compared > maxCompared {
			if now != nil {
				after.add(now.file, nil)
			}
			continue
		}
		if data, ok := t.Content(ctx, commit, name); ok && len(data) <= maxFile {
			before.add(outline(ctx, t.Name, name, asText(data)), asText(data))
		}
		if text, err := readText(root, name); err == nil && now != nil {
			after.add(now.file, text)
		}
	}

	for _, id := range after.ids() {
		old, now := before[id], after[id]
		switch {
		case now.text == nil && now.Kind != fact.KindFile:
			d.add(g.byID[id], edited)
		case old == nil && (now.Kind != fact.KindFile || now.file.Language != fact.Go):
			d.add(g.byID[id], added)
		case old == nil || bytes.Equal(old.text, now.text):
		case old.Signature != now.Signature:
			d.add(g.byID[id], resigned)
		default:
			d.add(g.byID[id], edited)
		}
	}
	for _, id := range before.ids() {
		if old := before[id]; g.byID[id] == nil && old.Kind != fact.KindFile {
			d.removed = append(d.removed, old.node)
		}
	}
	return nil
}

// A version is a symbol's own lines: not the blank ones, nor a class's methods.
type version struct {
	*node
	text  []byte
	order int
}

type versions map[string]*version

func (vs versions) add(f *fact.File, text []byte) {
	lines := bytes.SplitAfter(text, []byte("\n"))
	owners := make([][]*version, len(lines)+1)
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if vs[s.ID] == nil {
			vs[s.ID] = &version{node: &node{Symbol: s, file: f}, order: len(vs)}
		}
		for line := max(1, s.Start); line <= min(s.End, len(lines)); line++ {
			owners[line] = append(slices.DeleteFunc(owners[line], func(outer *version) bool {
				return outer.IsType() && outer.Line < s.Start && s.IsFunction() && f.Language != fact.Go || s.Kind == fact.KindTest && outer.Line < s.Start
			}), vs[s.ID])
		}
	}
	for i, line := range lines {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if owners[i+1] == nil {
			if isRemark(f.Language, bytes.TrimSpace(line)) {
				continue
			}
			owners[i+1] = []*version{vs[f.Key()]}
		}
		for _, owner := range owners[i+1] {
			owner.text = append(append(owner.text, bytes.TrimRight(line, " \t\n")...), '\n')
		}
	}
}

func (vs versions) ids() []string {
	ids := make([]string, len(vs))
	for id, v := range vs {
		ids[v.order] = id
	}
	return ids
}

// isRemark reports whether a line between symbols is only a comment, and no directive.
func isRemark(language fact.Language, line []byte) bool {
	if language == fact.Python {
		return line[0] == '#'
	}
	return bytes.HasPrefix(line, []byte("//")) && !bytes.HasPrefix(line, []byte("//go:"))
}
