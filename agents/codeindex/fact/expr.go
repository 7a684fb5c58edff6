package fact

import (
	"fmt"
	"slices"
	"strings"
)

// An Expr is an expression reduced to what decides its meaning: a root, and then steps.
// A root or a step that is none of the constants is a name. Nil is a value of which nothing is known.
//
// After `cart = Cart()`, `cart.items[0].price` is {"Cart", Invoke, "items", Element, "price"}.
type Expr []string

// Roots.
const (
	// This is an instance of the enclosing class, and Super one of its bases.
	This  = "<this>"
	Super = "<super>"
	// Builtin is a value of the language's own, such as a string.
	Builtin = "<builtin>"
	// Module is followed by an import's path.
	Module = "<module>"
	// TypeName is followed by a name that only a type may answer to.
	TypeName = "<type>"
	// Fixture is followed by the name of a parameter that pytest fills.
	Fixture = "<fixture>"
	// Unknown stands for nil where steps follow.
	Unknown = "<unknown>"
)

// Steps.
const (
	// Invoke calls a function, or makes an instance of a type.
	Invoke = "()"
	// Collect makes a collection of the value, and Element takes one out.
	Collect = "[+]"
	Element = "[]"
)

// Passed is the step from a function to a parameter of the callback that is one of its arguments.
func Passed(argument, parameter int) string { return fmt.Sprintf("=>%d,%d", argument, parameter) }

// IsPassed reports whether a step is one of [Passed].
func IsPassed(step string) bool { return strings.HasPrefix(step, "=>") }

// maxSteps bounds what a chain of calls and assignments keeps.
const maxSteps = 32

// Then returns a longer expression.
func (e Expr) Then(steps ...string) Expr {
	if len(e) == 0 || len(e) > maxSteps {
		e = Expr{Unknown}
	}
	return slices.Concat(e, steps)
}

// Last returns the final step.
func (e Expr) Last() string { return e[len(e)-1] }
