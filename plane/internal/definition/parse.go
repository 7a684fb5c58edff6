package definition

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	locale "golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
)

const (
	schemaName = "urn:fabric:definition"
	outline    = "a definition has a format, a name, a version, planning, flow and stages"
)

var schema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(api.DefinitionSchema))
	compiler := jsonschema.NewCompiler()
	if err := cmp.Or(err, compiler.AddResource(schemaName, document)); err != nil {
		return nil, err
	}
	return compiler.Compile(schemaName)
})

// parse holds a file to the published schema. It is read as a graph's is, so that an argument
// such as 000000 means the same in both.
func (r *report) parse(source []byte) (def api.Definition, err error) {
	data, err := language.Expand(r.name, source, outline)
	if err != nil {
		return def, api.Invalidf("%v", err)
	}
	r.text, _ = api.Text(source) // It has been read once already.
	published, schemaErr := schema()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err := cmp.Or(schemaErr, err); err != nil {
		return def, err
	}
	if failure, ok := errors.AsType[*jsonschema.ValidationError](published.Validate(document)); ok {
		r.explain(failure, published, document)
		return def, r.err()
	}
	// Its canonical form spells 2.0 as a whole number.
	if err := cmp.Or(data.Canonicalize(), api.Unmarshal(data, &def)); err != nil {
		return def, api.Invalidf("%s: %v", r.name, err)
	}
	def.Schema = ""
	return def, nil
}

// explain restates a failed validation, a fault for each of its causes.
func (r *report) explain(failure *jsonschema.ValidationError, published *jsonschema.Schema, document any) {
	all := causes(failure)
	slices.SortStableFunc(all, func(a, b *jsonschema.ValidationError) int {
		return slices.Compare(a.InstanceLocation, b.InstanceLocation)
	})
	for _, cause := range all {
		path := cause.InstanceLocation
		var at jsontext.Pointer
		for _, token := range path {
			at = at.AppendToken(token)
		}
		owner, key := locate(document, path)
		switch problem := cause.ErrorKind.(type) {
		case *kind.AdditionalProperties:
			known := slices.Sorted(maps.Keys(schemaAt(published, path).Properties))
			for _, name := range slices.Sorted(slices.Values(problem.Properties)) {
				r.fault(at.AppendToken(name), "%sunknown key %.60q%s; %s", owner, name, within(key), suggest(name, known))
			}
		case *kind.Required:
			for _, name := range problem.Missing {
				r.fault(at, "%s%s is missing%s; %s", owner, name, within(key), supply(name, schemaAt(published, append(path, name))))
			}
		case *kind.PropertyNames:
			r.fault(jsontext.Pointer("/inputs").AppendToken(problem.Property), `%.60q cannot name an input; use up to 40 lower-case letters, digits and "_", starting with a letter`, problem.Property)
		default:
			r.fault(at, "%s%s %s", owner, cmp.Or(key, "it"), complaint(problem))
		}
	}
}

func causes(failure *jsonschema.ValidationError) (all []*jsonschema.ValidationError) {
	if _, ofName := failure.ErrorKind.(*kind.PropertyNames); ofName || len(failure.Causes) == 0 {
		return append(all, failure)
	}
	for _, cause := range failure.Causes {
		all = append(all, causes(cause)...)
	}
	return all
}

// locate splits a path into the stage or input that it leads into, as the start of a message, and the rest.
func locate(document any, path []string) (owner, key string) {
	root, _ := document.(map[string]any)
	switch {
	case len(path) < 2:
	case path[0] == "inputs":
		owner, path = fmt.Sprintf("input %.60s: ", path[1]), path[2:]
	case path[0] == "stages":
		i, _ := strconv.Atoi(path[1])
		stage, _ := root["stages"].([]any)[i].(map[string]any)
		name, _ := stage["name"].(string)
		owner, path = fmt.Sprintf("stage %.60s: ", cmp.Or(name, strconv.Itoa(i+1))), path[2:]
	}
	return owner, strings.Join(path, "/")
}

// schemaAt returns the part of a schema that a value was held to.
func schemaAt(s *jsonschema.Schema, path []string) *jsonschema.Schema {
	for _, token := range path {
		others, _ := s.AdditionalProperties.(*jsonschema.Schema)
		s = cmp.Or(s.Properties[token], s.Items2020, others)
		s = cmp.Or(s.Ref, s)
	}
	return s
}

func within(key string) string {
	if key == "" {
		return ""
	}
	return " in " + key
}

func suggest(typed string, known []string) string {
	if nearest, ok := language.Nearest(typed, known); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "choose from " + strings.Join(known, ", ")
}

func supply(name string, s *jsonschema.Schema) string {
	if s.Enum != nil {
		return "add " + name + ": " + choices(s.Enum.Values)
	}
	return "add it"
}

func choices(values []any) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprint(value)
	}
	return strings.Join(words, " or ")
}

var typeNames = map[string]string{
	"string": "text; put quotes around it", "integer": "a whole number", "boolean": "true or false",
	"array": "a list, as in [a, b]", "object": "a mapping of names to values",
}

func complaint(problem jsonschema.ErrorKind) string {
	switch p := problem.(type) {
	case *kind.Type:
		if p.Got == "null" {
			return "is empty; give it a value, or remove it"
		}
		return "must be " + cmp.Or(typeNames[p.Want[0]], p.Want[0])
	case *kind.Enum:
		return fmt.Sprintf("cannot be %.60q; write %s", fmt.Sprint(p.Got), choices(p.Want))
	case *kind.Pattern:
		return fmt.Sprintf("cannot be %.60q; it must match %s", p.Got, p.Want)
	case *kind.Minimum:
		return "must be at least " + p.Want.RatString()
	case *kind.Maximum:
		return "must be at most " + p.Want.RatString()
	case *kind.MinItems:
		return fmt.Sprintf("must have at least %d", p.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("has %d, and may have at most %d", p.Got, p.Want)
	case *kind.MaxProperties:
		return fmt.Sprintf("has %d, and may have at most %d", p.Got, p.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("may have at most %d characters", p.Want)
	default:
		return fmt.Sprintf("is not valid: %.200s", p.LocalizedString(message.NewPrinter(locale.English)))
	}
}
