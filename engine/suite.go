package engine

import (
	"cmp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"

	"github.com/fabric-intelligence/fabric/api"
)

// IsTest reports whether a bundle's file holds Rego tests, which [Load] leaves alone.
func IsTest(name string) bool { return strings.HasSuffix(strings.ToLower(name), "_test.rego") }

// Data returns the document that the data files make together, the apps' among them.
func (f Files) Data() (ast.Object, error) {
	own, apps, err := f.splitApps()
	if err != nil {
		return nil, err
	}
	data, err := own.data()
	if err != nil {
		return nil, err
	}
	var whole map[string]any
	if err := util.UnmarshalJSON(data, &whole); err != nil {
		return nil, err
	}
	for name, files := range apps {
		app := &App{App: api.App{Name: name}}
		if err := cmp.Or(app.loadData(files), merge(whole, app.Data)); err != nil {
			return nil, err
		}
	}
	value, err := ast.InterfaceToValue(whole)
	object, _ := value.(ast.Object)
	return object, err
}

// NewCompiler returns a compiler that allows the built-ins of gates and apps, and some more.
func NewCompiler(more ...*ast.Builtin) *ast.Compiler {
	compiler := compilerWith(appCapabilities())
	own := compiler.Capabilities()
	own.Builtins = append(own.Builtins, more...)
	return compiler
}
