// Package contracts compiles capability contracts, binds arguments to them, and
// holds the ones that Fabric ships.
//
// The plane and the agent each bind a call with this package, so they agree on
// its bytes and on the paths that it touches. Compiling is pure: a schema can
// refer to itself and to the JSON Schema drafts, never to a file or a URL.
package contracts

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
)

//go:embed shipped/*.yaml
var files embed.FS

// shipped holds each embedded contract by name, encoded, so that every caller
// gets a copy of its own.
var shipped = sync.OnceValue(func() map[string]api.JSON {
	encoded := map[string]api.JSON{}
	for _, name := range must(fs.Glob(files, "shipped/*.yaml")) {
		var c api.Contract
		if err := api.UnmarshalFile(must(files.ReadFile(name)), &c); err != nil {
			panic(fmt.Errorf("%s: %w", name, err))
		}
		encoded[c.Name] = must(api.Canonical(c))
	}
	return encoded
})

// Shipped returns the contracts of the built-in providers, in order of name.
func Shipped() []api.Contract {
	var all []api.Contract
	for _, name := range slices.Sorted(maps.Keys(shipped())) {
		c, _ := Find(name)
		all = append(all, c)
	}
	return all
}

// Find returns the shipped contract of that name.
func Find(name string) (api.Contract, bool) {
	var c api.Contract
	encoded, ok := shipped()[name]
	return c, ok && api.Unmarshal(encoded, &c) == nil
}

// Parse reads a contract that a person wrote in YAML or JSON, and checks it as
// [Compile] does.
func Parse(file []byte) (api.Contract, error) {
	var c api.Contract
	if err := api.UnmarshalFile(file, &c); err != nil {
		return api.Contract{}, fmt.Errorf("not a contract: %w; docs/capabilities.md gives the format", err)
	}
	compiled, err := Compile(c)
	if err != nil {
		return api.Contract{}, err
	}
	return compiled.Contract, nil
}

// must is for the embedded files, which can only be wrong in a build whose tests fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
