package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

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
			line := 1
			if twice, ok := errors.AsType[setTwice](err); ok {
				line = f.line(name, twice[min(len(twice), strings.Count(name, "/")):]...)
			}
			return nil, fmt.Errorf("%s:%d: %w", name, max(line, 1), err)
		}
	}
	if f[dataSchemaFile] != "" {
		if err := f.checkSchema(root); err != nil {
			return nil, err
		}
	}
	return api.Canonical(root)
}

func (f Files) checkSchema(data any) error {
	const name, restore = "urn:fabric:data", "mend it, or take it from an export"
	var document any
	if err := json.Unmarshal([]byte(f[dataSchemaFile]), &document); err != nil {
		return f.jsonFault(dataSchemaFile, err, restore)
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(nil) // a $ref reads no file
	if err := compiler.AddResource(name, document); err != nil {
		return f.jsonFault(dataSchemaFile, err, restore)
	}
	schema, err := compiler.Compile(name)
	if err != nil {
		return f.jsonFault(dataSchemaFile, errors.New(strings.Join(strings.Fields(err.Error()), " ")), restore)
	}
	invalid, _ := errors.AsType[*jsonschema.ValidationError](schema.Validate(data))
	if invalid == nil {
		return nil
	}
	var all Faults
	for left := []*jsonschema.ValidationError{invalid}; len(left) > 0 && len(all) <= maxFaults; left = left[1:] {
		if left = append(left, left[0].Causes...); len(left[0].Causes) == 0 {
			all = append(all, f.misfit(left[0], compiler))
		}
	}
	return all
}

// misfit says where the data breaks one rule of its schema.
func (f Files) misfit(e *jsonschema.ValidationError, compiler *jsonschema.Compiler) Fault {
	at, hint := e.InstanceLocation, dataSchemaFile+" says what it takes"
	says := e.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	switch k := e.ErrorKind.(type) {
	case *kind.Pattern:
		if schema, err := compiler.Compile(e.SchemaURL); err == nil && len(schema.Examples) > 0 {
			says, hint = fmt.Sprintf("%.100q has the wrong form", k.Got), fmt.Sprintf("write it like %q", schema.Examples[0])
		}
	case *kind.AdditionalProperties:
		at = append(slices.Clone(at), slices.Min(k.Properties))
		if schema, err := compiler.Compile(e.SchemaURL); err == nil {
			hint = choices(at[len(at)-1], slices.Collect(maps.Keys(schema.Properties)))
		}
	case *kind.Required:
		hint = "check the spelling and the indentation of the lines below, or add it"
	case *kind.Type:
		hint = cmp.Or(map[string]string{
			"integer": "write a whole number, with no unit or quotes; times are in seconds",
			"boolean": "write true or false", "array": "write a list, as [a, b]", "string": "put it in quotes",
		}[k.Want[0]], hint)
	}
	fault := f.placeOf(at...)
	fault.Says = fmt.Sprintf("%s: %s", cmp.Or(string(pointer(e.InstanceLocation...)), "/"), says)
	fault.Hint = hint
	return fault
}

// placeOf finds a part of the data in the deepest file that has it.
func (f Files) placeOf(at ...string) Fault {
	for i := range slices.Backward(at) {
		for _, base := range []string{"data.yaml", "data.yml", "data.json"} {
			name := path.Join(path.Join(at[:i]...), base)
			if line := f.line(name, at[i:]...); line > 0 {
				return Fault{File: name, Line: line}
			}
		}
	}
	return Fault{File: "data.yaml", Line: 1}
}

func pointer(tokens ...string) (p jsontext.Pointer) {
	for _, token := range tokens {
		p = p.AppendToken(token)
	}
	return p
}

// setTwice is the path of a value that two files give.
type setTwice []string

func (at setTwice) Error() string {
	return fmt.Sprintf("another data file sets %q too; files add to each other and none overrides, so keep it in one", strings.Join(at, "."))
}

func merge(into, from map[string]any, at ...string) error {
	for key, value := range from {
		old, taken := into[key]
		if !taken {
			into[key] = value
			continue
		}
		a, aIsObject := old.(map[string]any)
		b, bIsObject := value.(map[string]any)
		if !aIsObject || !bIsObject {
			return setTwice(append(at, key))
		}
		if err := merge(a, b, append(at, key)...); err != nil {
			return err
		}
	}
	return nil
}
