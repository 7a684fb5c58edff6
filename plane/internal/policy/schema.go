package policy

import (
	"cmp"
	stdjson "encoding/json" // which huma's schemas are written for
	"maps"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// renamed are the types that share their names with kinds of record.
var renamed = map[reflect.Type]string{
	reflect.TypeFor[api.Key]():        "LogKey",
	reflect.TypeFor[api.Request]():    "LogRequest",
	reflect.TypeFor[api.Graph]():      "CompiledGraph",
	reflect.TypeFor[api.Definition](): "AgentJSON",
	reflect.TypeFor[api.Step]():       "GraphStep",
	reflect.TypeFor[record.Call]():    "ModelCall",
	reflect.TypeFor[api.Commission](): "CommissionScope",
}

// NewRegistry returns a registry that describes Go types as package api encodes them.
func NewRegistry(prefix string) huma.Registry {
	r := huma.NewMapRegistry(prefix, func(t reflect.Type, hint string) string {
		if t.PkgPath() == reflect.TypeFor[observe.Grade]().PkgPath() { // its nouns are everyday ones
			return "Observed" + t.Name()
		}
		return cmp.Or(renamed[t], huma.DefaultSchemaNamer(t, hint))
	})
	r.RegisterTypeAlias(reflect.TypeFor[api.JSON](), reflect.TypeFor[stdjson.RawMessage]())
	r.RegisterTypeAlias(reflect.TypeFor[tlog.Hash](), reflect.TypeFor[[]byte]())
	return r
}

func init() { huma.DefaultArrayNullable = false } // an empty list is always []

// InputSchema returns the JSON Schema of the input that [engine] builds for an action.
func InputSchema(action transition.Description) (api.JSON, error) {
	registry := NewRegistry("#/definitions/")
	of := func(v any) *huma.Schema { return registry.Schema(reflect.TypeOf(v), true, "") }

	slots := map[string]*huma.Schema{}
	for _, slot := range action.Slots {
		if slot.Name == engine.SlotCaller {
			continue
		}
		s := of(slot.Record)
		if slot.List {
			s = &huma.Schema{Type: huma.TypeArray, Items: s}
		}
		s.Extensions, slots[slot.Name] = map[string]any{"x-kind": slot.Record.Kind()}, s
	}

	type fields = map[string]*huma.Schema
	cited, keyed := fields{}, fields{"key": of(record.Key{}), "signer": of(record.Principal{})}
	cite := func(name string, parts ...fields) {
		piece := fields{"digest": of(""), "predicate_type": of(""), "admission": of(record.Evidence{})}
		for _, part := range parts {
			maps.Copy(piece, part)
		}
		cited[name] = &huma.Schema{Type: huma.TypeArray, Items: object(piece)}
	}
	for _, p := range append([]record.Predicate{record.Approval{}}, action.Cites...) {
		if p != nil {
			cite(p.Type(), keyed, fields{"predicate": of(p), "subjects": of(map[string]string{})})
			continue
		}
		foreign := fields{"predicate": object(nil), "statement": of(""), "about": of([]engine.About{})}
		cite(evidence.Foreign, foreign, keyed)
		cite(evidence.Keyless, foreign, fields{"identity": of(evidence.Identity{})})
	}

	request := huma.SchemaFromType(registry, action.Request)
	request.Properties["id"], request.Properties["digest"] = of(""), of("")
	// OPA takes an object with no properties for one with any, and would then miss a misspelt field.
	observed := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{"nothing": of("")}}
	if action.Observed != nil {
		observed = of(action.Observed)
	}
	input := object(map[string]*huma.Schema{
		"action": of(""), "now": of(""), "principal": of(record.Principal{}), "request": request, "observed": observed,
		"records": object(slots), "writes": object(slots), "evidence": object(cited),
	})
	// An absent record has only its id and version, so no field is required.
	for _, definition := range registry.Map() {
		definition.Required = nil
	}
	input.Extensions = map[string]any{"$schema": "http://json-schema.org/draft-07/schema#", "definitions": registry.Map()}
	data, err := stdjson.Marshal(input)
	if err != nil {
		return nil, err
	}
	return api.Canonical(api.JSON(data))
}

func object(properties map[string]*huma.Schema) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, Properties: properties}
}
