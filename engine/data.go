package engine

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fabric-intelligence/fabric/api"
)

// dataSchemaFile, if a bundle has it, is the JSON Schema of its data.
const dataSchemaFile = "schemas/data/schema.json"

// data merges the data files into one document, as OPA does for a bundle, and checks it.
func (f Files) data() (api.JSON, error) {
	root := map[string]any{}
	for _, name := range f.withExtension(".json", ".yaml", ".yml") {
		if !strings.EqualFold(path.Base(name), "data"+extension(name)) {
			continue
		}
		var document map[string]any
		if err := f.decode(name, &document); err != nil {
			return nil, err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			document = map[string]any{path.Base(dir): document}
		}
		if err := merge(root, document); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if f[dataSchemaFile] != "" {
		if err := checkSchema(f[dataSchemaFile], root); err != nil {
			return nil, fmt.Errorf("data.yaml does not fit %s: %w", dataSchemaFile, err)
		}
	}
	return api.Canonical(root)
}

func checkSchema(text string, data any) error {
	const name = "urn:fabric:data"
	document, err := jsonschema.UnmarshalJSON(bytes.NewBufferString(text))
	if err != nil {
		return err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(nil) // a $ref reads no file
	if err := compiler.AddResource(name, document); err != nil {
		return err
	}
	schema, err := compiler.Compile(name)
	if err != nil {
		return err
	}
	if err := schema.Validate(data); err != nil {
		_, faults, _ := strings.Cut(err.Error(), "\n") // its first line only names the schema
		return errors.New("\n" + faults)
	}
	return nil
}

func merge(into, from map[string]any) error {
	for key, value := range from {
		old, taken := into[key]
		if !taken {
			into[key] = value
			continue
		}
		a, aIsObject := old.(map[string]any)
		b, bIsObject := value.(map[string]any)
		if !aIsObject || !bIsObject {
			return fmt.Errorf("another data file sets %q too", key)
		}
		if err := merge(a, b); err != nil {
			return err
		}
	}
	return nil
}
