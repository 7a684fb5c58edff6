// Package graph compiles Skill Graphs from their files, and evaluates their expressions
// during a run. docs/graphs.md gives the language.
//
// It is pure: a file and the contracts that it pins always give the same [api.Graph],
// whatever the file's layout, comments and order of keys. A value is substituted once,
// and is never read again as a template or a condition.
package graph

import (
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
)

// A Resolver returns the contract of a capability in force, and the digests that it
// answers to, its own last. The contract is nil if there is none.
type Resolver func(name string) (*contracts.Compiled, []api.Digest, error)

// Digest returns a graph's identity.
func Digest(g api.Graph) (api.Digest, error) {
	data, err := api.Canonical(g)
	if err != nil {
		return "", err
	}
	return api.DigestOf(data), nil
}

// Consumed reports whether any step of another operation, in a later node or a
// rollback, may read the files that this step writes.
func Consumed(g api.Graph, step string) bool {
	for _, n := range g.Nodes {
		readers := n.Rollback
		if !slices.ContainsFunc(n.Steps, func(s api.Step) bool { return s.Name == step }) {
			readers = slices.Concat(n.Steps, n.Rollback)
		}
		for _, reader := range readers {
			for _, e := range reader.With {
				if under(e.Ref, step, "files") || under(e.Ref, "item", "files") && under(n.Each, step, "items") {
					return true
				}
			}
		}
	}
	return false
}

// Recalled reports whether a node refers to the arguments that this step's items had.
func Recalled(g api.Graph, step string) bool {
	return slices.ContainsFunc(g.Nodes, func(n api.Node) bool {
		return slices.ContainsFunc(refs(Exprs(n)...), func(ref api.Ref) bool { return under(ref, step, "with") })
	})
}
