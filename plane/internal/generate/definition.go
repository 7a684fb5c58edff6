package main

import (
	"cmp"
	stdjson "encoding/json" // which huma's schemas are written for
	"maps"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
)

// definitionSchema returns the JSON Schema of [api.Definition], with what its tags cannot say of the keys of its maps.
func definitionSchema() ([]byte, error) {
	registry := policy.NewRegistry("#/$defs/")
	root := huma.SchemaFromType(registry, reflect.TypeFor[api.Definition]())
	root.Title, root.Description = "Fabric definition (Agent JSON)", "The contract between a product and Fabric: "+api.DefinitionFormat+"."
	root.Extensions = map[string]any{"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": registry.Map()}

	// An input is named as a stage is.
	name := registry.Map()["Stage"].Properties["name"].Pattern
	root.Properties["inputs"].Extensions = map[string]any{"propertyNames": map[string]string{"pattern": name}}

	lane := &huma.Schema{Type: huma.TypeString}
	for _, name := range api.Lanes {
		lane.Enum = append(lane.Enum, name)
	}
	lanes := root.Properties["lanes"]
	lanes.AdditionalProperties = false
	lanes.Properties = map[string]*huma.Schema{api.RoleReasoning: lane, api.RoleRecovery: lane, api.RoleVerification: lane}

	// These name Go's types, and a strict validator refuses a format that it does not know.
	for _, part := range append([]*huma.Schema{root}, slices.Collect(maps.Values(registry.Map()))...) {
		for _, property := range part.Properties {
			property.Format = ""
		}
	}
	data, err := stdjson.Marshal(root)
	schema := api.JSON(data)
	if err := cmp.Or(err, schema.Canonicalize(), schema.Indent(jsontext.WithIndent("  "))); err != nil {
		return nil, err
	}
	return append(schema, '\n'), nil
}
