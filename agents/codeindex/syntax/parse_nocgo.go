//go:build !cgo

package syntax

import (
	"context"
	"errors"
)

// Available says whether this build has the grammars, which are C.
const Available = false

func parse(context.Context, grammar, []byte) (*node, error) {
	return nil, errors.New("it needs a SCIP index, or a fabric-code that was built with cgo")
}
