package engine

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// IsTest reports whether a bundle's file holds Rego tests, which [Load] leaves alone.
func IsTest(name string) bool { return strings.HasSuffix(strings.ToLower(name), "_test.rego") }

// Data returns the document that the data files make together.
func (f Files) Data() (ast.Object, error) {
	data, err := f.data()
	if err != nil {
		return nil, err
	}
	return parseObject(data)
}

// NewCompiler returns a compiler that allows the built-ins of gates, and some more.
func NewCompiler(more ...*ast.Builtin) *ast.Compiler {
	compiler := newCompiler()
	own := compiler.Capabilities()
	own.Builtins = append(own.Builtins, more...)
	return compiler
}
