package gocode

import (
	"iter"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// A methodSet is by name.
type methodSet map[string]fact.Method

// Implementations yields the ID of each method with that of an interface's method that may call it:
// its type, or one that embeds its type, has every method of the interface. A pair may come twice.
func Implementations(files []*fact.File) iter.Seq2[string, string] {
	declared, embeds, abstract := map[string]methodSet{}, map[string][]string{}, map[string]bool{}
	for _, f := range files {
		for _, shape := range f.Shapes {
			if declared[shape.Type] == nil {
				declared[shape.Type] = methodSet{}
			}
			for _, m := range shape.Methods {
				declared[shape.Type][m.Name] = m
			}
			embeds[shape.Type] = append(embeds[shape.Type], shape.Embeds...)
			abstract[shape.Type] = abstract[shape.Type] || shape.Interface
		}
	}
	having := map[string][]methodSet{}
	for id := range declared {
		if !abstract[id] {
			set := promoted(id, declared, embeds)
			for name := range set {
				having[name] = append(having[name], set)
			}
		}
	}
	return func(yield func(string, string) bool) {
		for id, wanted := range declared {
			if !abstract[id] || len(wanted) == 0 {
				continue
			}
			rarest := slices.MinFunc(slices.Collect(maps.Keys(wanted)), func(a, b string) int { return len(having[a]) - len(having[b]) })
			for _, set := range having[rarest] {
				if !set.satisfies(wanted) {
					continue
				}
				for name, m := range wanted {
					if set[name].ID != m.ID && !yield(set[name].ID, m.ID) {
						return
					}
				}
			}
		}
	}
}

// promoted returns a type's methods with those of what it embeds, of which the shallowest counts.
func promoted(id string, declared map[string]methodSet, embeds map[string][]string) methodSet {
	if len(embeds[id]) == 0 {
		return declared[id]
	}
	set := methodSet{}
	for queue, i := []string{id}, 0; i < len(queue); i++ {
		for name, m := range declared[queue[i]] {
			if _, hidden := set[name]; !hidden {
				set[name] = m
			}
		}
		for _, inner := range embeds[queue[i]] {
			if !slices.Contains(queue, inner) {
				queue = append(queue, inner)
			}
		}
	}
	return set
}

func (set methodSet) satisfies(wanted methodSet) bool {
	for name, m := range wanted {
		if !slices.EqualFunc(set[name].Types, m.Types, func(a, b string) bool { return a == b || a != "" && b != "" && (a == anyType || b == anyType) }) {
			return false
		}
	}
	return true
}
