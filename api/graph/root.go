package graph

import (
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// Root returns the root that an expression for a path spells out, or nothing if a run supplies it.
func Root(path api.Expr) string {
	var text string
	_ = api.Unmarshal(path.Literal, &text) // it may be no literal
	for _, part := range path.Text {
		if text += part.Literal; part.Ref != nil {
			break
		}
	}
	if root, _, spelt := strings.Cut(text, ":"); spelt {
		return root
	}
	return ""
}
