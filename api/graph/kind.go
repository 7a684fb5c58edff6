package graph

import (
	"math"
	"strings"
)

// A kind is the set of types that a value may have.
type kind uint8

const (
	text kind = 1 << iota
	path
	integer
	number
	boolean
	list
	object
	null

	scalar = text | path | integer | number | boolean
	// anything is what a schema allows when it names no type. That is never a path,
	// since a provider's output must not choose a root.
	anything = ^path
)

var kindNames = [...]string{"text", "a path", "a whole number", "a number", "true or false", "a list", "an object", "null"}

func (k kind) String() string {
	if k == anything {
		return "a value of no declared type"
	}
	var names []string
	for i, name := range kindNames {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// takes reports whether a value of the other kind may stand where k is wanted.
func (k kind) takes(other kind) bool {
	if k&text != 0 {
		k |= path
	}
	if k&number != 0 {
		k |= integer
	}
	return k&other != 0
}

// kindOf returns the kind of a decoded JSON value.
func kindOf(v any) kind {
	switch v := v.(type) {
	case string:
		return text
	case float64:
		if v == math.Trunc(v) {
			return integer
		}
		return number
	case bool:
		return boolean
	case []any:
		return list
	case map[string]any:
		return object
	default:
		return null
	}
}
