package definition

import (
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Prepare has the plane read and seal each definition that is added.
func Prepare(*transition.Workspace) {}

// Compiled is the Skill Graph for a definition and one choice of its handlers.
type Compiled struct {
	Graph  api.Graph
	Digest api.Digest
	// File is what to register. It is empty if the definition's only stage is a graph, which it then is.
	File string
}

// Compile gives a stage that has several handlers the one at its index in chosen, or else the first.
// What is wrong with the definition is an [api.Invalidf].
func Compile(context.Context, *transition.Workspace, api.Definition, map[string]int) (Compiled, error) {
	return Compiled{}, errors.ErrUnsupported
}

// IsCompiled reports whether a graph's name is one that [Compile] makes.
func IsCompiled(string) bool { return false }
