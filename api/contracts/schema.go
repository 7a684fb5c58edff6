package contracts

import (
	"errors"
	"fmt"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fabric-intelligence/fabric/api"
)

// compileSchema compiles the JSON Schema in a contract's field.
func compileSchema(field string, source api.JSON) (*jsonschema.Schema, error) {
	if len(source) == 0 {
		return nil, fmt.Errorf(`%s is missing; give a JSON Schema, such as {"type": "object"}`, field)
	}
	document, err := decode(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // The default one reads files; this one knows no scheme.
	location := "contract:///" + field
	if err := compiler.AddResource(location, document); err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	schema, err := compiler.Compile(location)
	if outside, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return nil, fmt.Errorf("%s refers to %.200q, outside the contract; copy that schema into $defs", field, outside.URL)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a valid JSON Schema: %w", field, err)
	}
	return schema, nil
}

// decode returns a value as a schema sees it. Numbers become float64, as in
// RFC 8785, so what is validated is what is digested.
func decode(data api.JSON) (value any, err error) {
	if err := api.CheckValue(data); err != nil {
		return nil, err
	}
	err = api.Unmarshal(data, &value)
	return value, err
}

// resolve follows references to the schema that gives a type. They may form a cycle.
func resolve(s *jsonschema.Schema) *jsonschema.Schema {
	for range api.MaxDepth {
		if s == nil || s.Ref == nil || s.Types != nil {
			break
		}
		s = s.Ref
	}
	return s
}

// property returns the schema that an object's schema declares for a member, or nil.
func property(object *jsonschema.Schema, name string) *jsonschema.Schema {
	return resolve(object).Properties[name]
}

func hasOnlyType(s *jsonschema.Schema, name string) bool {
	s = resolve(s)
	return s != nil && s.Types != nil && slices.Equal(s.Types.ToStrings(), []string{name})
}
