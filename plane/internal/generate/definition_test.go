package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestTheSchemaOfDefinitionsStandsAlone(t *testing.T) {
	data, err := definitionSchema()
	if err != nil {
		t.Fatal(err)
	}
	document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:definition", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("urn:definition")
	const good = `{"$schema": "definition.schema.json", "format": "fabric-definition/1", "name": "cards", "version": 1,
		"planning": "agentic", "flow": "dag", "lanes": {"recovery": "fast"}, "budgets": {"calls": 1, "replans": 0},
		"inputs": {"sizes": {"type": "integer", "list": true, "default": [1]}},
		"stages": [{"name": "a", "one_of": [{"uses": "x", "with": {"n": [1]}}], "retries": 5}, {"name": "b"}]}`
	validate := func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	if err := validate(good); err != nil {
		t.Fatal(err)
	}
	for old, bad := range map[string]string{
		"definition/1": "definition/2", `"cards"`: `"Cards"`, `"flow": "dag",`: "", "recovery": "drafting", "fast": "quick",
		`"calls": 1`: `"calls": -1`, "sizes": "Sizes", "integer": "int", `"uses"`: `"use"`, "5": "6", `{"name": "b"}`: "{}",
	} {
		if validate(strings.Replace(good, old, bad, 1)) == nil {
			t.Errorf("it takes %s in place of %s", bad, old)
		}
	}
}
