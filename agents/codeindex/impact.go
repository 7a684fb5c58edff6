package codeindex

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// An assessment is a change, and the view of it that is being written.
type assessment struct {
	*Impact
	graph *graph
	limit int
	// diff holds the targets. If they were named, it says nothing of what became of them.
	diff
	// seeds are the targets with their members. With the removed symbols, they are all that is touched.
	seeds, touched []*node
}

// Impact gives one view of a change.
func (ix *Index) Impact(ctx context.Context, c Change) (Impact, error) {
	limit, err := c.check()
	if err != nil {
		return Impact{}, err
	}
	v, err := ix.view(ctx, c.Refresh)
	if err != nil {
		return Impact{}, err
	}
	a := assessment{Impact: &Impact{Basis: v.basis(), View: cmp.Or(c.View, CodeReview)}, graph: v.graph(), limit: limit}
	isNamed := len(c.Symbols)+len(c.Files) > 0
	var recent diff
	if !isNamed || a.View == RootCause {
		if recent, err = v.since(ctx, c.Base, &a.Basis); err != nil {
			return Impact{}, err
		}
	}
	a.graph.linkRemoved(recent.removed)
	if a.diff = recent; isNamed && !a.name(v, c) {
		a.Empty, a.Summary = true, "Nothing was assessed."
		return *a.Impact, nil
	}
	if len(a.changed)+len(a.removed)+len(a.others) == 0 {
		a.Empty, a.Summary = true, "Nothing was assessed."
		if !isNamed {
			a.note("No change to code was found since %s. Name symbols or files, or an earlier base.", cmp.Or(c.Base, "HEAD"))
		}
		return *a.Impact, nil
	}

	a.Targets = listOf(a.changed, limit, (*node).symbol)
	a.sow(isNamed)
	switch a.View {
	case CodeReview:
		a.codeReview()
	case ValidationPlanning:
		a.validationPlanning()
	case FeatureImpact:
		a.featureImpact()
	case RootCause:
		a.rootCause(recent, cmp.Or(c.Base, "HEAD"))
	case ReleaseRisk:
		a.releaseRisk()
	}
	if a.Empty = !slices.ContainsFunc(a.Sections, func(s Section) bool { return s.Total() > 0 }); a.Empty {
		a.note("The index found nothing for this view. That is no proof that the change touches nothing.")
	}
	return *a.Impact, nil
}

func (c Change) check() (limit int, err error) {
	names := slices.Concat(c.Symbols, c.Files)
	switch {
	case c.View != "" && !slices.Contains(Views(), c.View):
		return 0, fmt.Errorf("there is no view %.40q; there are %s", c.View, strings.Trim(fmt.Sprint(Views()), "[]"))
	case len(names) > maxTargets:
		return 0, fmt.Errorf("the change names %d symbols and files, and may name %d; give a base revision instead", len(names), maxTargets)
	case len(c.Base) > maxText || slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" || len(name) > maxText }):
		return 0, fmt.Errorf("a symbol, a file or the base is empty or too long; each may have 1 to %d characters", maxText)
	}
	return checkLimit(c.Limit)
}

// name makes the symbols and files of a change the targets. It reports false if one is ambiguous.
func (a *assessment) name(v view, c Change) bool {
	a.diff = diff{how: map[*node]string{}}
	var candidates []*node
	var unknown []string
	for _, text := range slices.Concat(c.Symbols, c.Files) {
		switch found := v.named(strings.TrimSpace(text)); {
		case len(found) > 1:
			if candidates == nil {
				a.note("%s is ambiguous. Choose one of the candidates, as in %s:%s.", text, found[0].file.Key(), found[0].Name)
			}
			candidates = append(candidates, found...)
		case len(found) == 1 && found[0].file.Language != fact.Manifest:
			a.add(found[0], "")
		default:
			if at, ok := v.otherFile(text); ok {
				a.others = append(a.others, at)
			} else {
				unknown = append(unknown, text)
			}
		}
	}
	if unknown != nil {
		a.note("The index has no symbol or file for %s of the change, so what that touches is not known: %.300s.", count(len(unknown), "name"), strings.Join(unknown, ", "))
	}
	if candidates != nil {
		a.Candidates = listOf(candidates, a.limit, (*node).symbol)
	}
	return candidates == nil
}

func (v view) otherFile(text string) (Place, bool) {
	for _, t := range v.trees {
		for _, name := range []string{v.relative(text), strings.TrimPrefix(v.relative(text), t.Name+"/")} {
			if _, ok := slices.BinarySearch(t.Files, name); ok {
				return Place{Repository: t.Name, File: name}, true
			}
		}
	}
	return Place{}, false
}

// sow sets the seeds. A diff has told which members changed, but a name stands for them all.
func (a *assessment) sow(isNamed bool) {
	for _, n := range a.changed {
		// What changed between a file's symbols, such as an import, may bear on any of them.
		alone := n.Kind == fact.KindFile && !slices.ContainsFunc(a.changed, func(other *node) bool { return other != n && other.file == n.file })
		if isNamed || alone {
			a.seeds = append(a.seeds, a.graph.withMembers(n)...)
		} else {
			a.seeds = append(a.seeds, n)
		}
	}
	seen := map[*node]bool{}
	a.seeds = slices.DeleteFunc(a.seeds, func(n *node) (repeated bool) {
		repeated, seen[n] = seen[n], true
		return repeated
	})
	a.touched = slices.Concat(a.seeds, a.removed)
}

// reach returns the seeds and all that depends on them, or on what was removed.
func (a *assessment) reach() []visit {
	removed := setOf(a.removed)
	return where(dependents(a.touched), func(v visit) bool { return !removed[v.node] })
}

// andBroken adds what depends on a Go file that uses a removed symbol, since none of that file compiles.
func (a *assessment) andBroken(reached []visit) []visit {
	var files, broken []*node
	for _, e := range around(a.removed, (*node).callers) {
		if file := a.graph.byID[e.file.Key()]; e.file.Language == fact.Go && !slices.Contains(files, file) {
			files, broken = append(files, file), append(broken, a.graph.withMembers(file)...)
		}
	}
	seen := map[*node]bool{}
	for _, v := range reached {
		seen[v.node] = true
	}
	for _, v := range where(dependents(broken), func(v visit) bool { return !seen[v.node] }) {
		v.distance, v.exact = v.distance+1, false
		reached = append(reached, v)
	}
	return reached
}
