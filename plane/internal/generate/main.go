// Generate writes the files that follow from the actions' registrations: the gates'
// input schemas, what their tests know, the OpenAPI description, the schema of definitions and the docs' reference of actions.
package main

//go:generate go run . ../../..

import (
	"cmp"
	"context"
	"errors"
	"log"
	"maps"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/httpapi"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/server"
)

func main() {
	files, err := generate(context.Background())
	// The schemas are written even if the bundle does not load, which may be for want of them.
	for name, data := range files {
		path := filepath.Join(os.Args[1], name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate returns the files by their path in the repository.
func generate(ctx context.Context) (map[string][]byte, error) {
	bundleFiles, err := policy.Files("", "")
	if err != nil {
		return nil, err
	}
	catalogue, err := bundleFiles.Catalogue()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	if files["api/definition.schema.json"], err = definitionSchema(); err != nil {
		return nil, err
	}
	for _, action := range server.Actions {
		description := action.Describe()
		if catalogue[description.Name].DecidedBy != "" {
			continue // it has no gate to give an input to
		}
		schema, err := policy.InputSchema(description)
		if err := cmp.Or(err, schema.Indent(jsontext.WithIndent(" "))); err != nil {
			return nil, err
		}
		name := engine.SchemaFile(description.Name)
		bundleFiles[name] = string(schema) + "\n"
		files["policies/"+name] = []byte(bundleFiles[name])
	}
	bundle, err := engine.Load(ctx, bundleFiles)
	if err != nil {
		return files, err
	}
	forTests, err := shipped(bundle)
	if err != nil {
		return files, err
	}
	maps.Copy(files, forTests)
	files["docs/actions.md"] = reference(bundle)
	files["api/openapi.yaml"], err = httpapi.OpenAPI(server.Actions, bundle.Catalogue)
	return files, err
}
