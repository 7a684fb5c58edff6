package contracts

import "github.com/santhosh-tekuri/jsonschema/v6"

// Schemas returns the schemas of the arguments and the outputs, for a caller that
// reasons about a call before its values are known. They must not be changed.
func (c *Compiled) Schemas() (arguments, outputs *jsonschema.Schema) {
	return c.arguments, c.outputs
}

// CheckArgument checks one decoded value against its own part of the schema. Unlike
// [Compiled.Bind], it does not ask whether the argument is known, or others are missing.
func (c *Compiled) CheckArgument(name string, value any) error {
	schema := property(c.arguments, name)
	if schema == nil {
		return nil
	}
	alone := &jsonschema.Schema{DraftVersion: schema.DraftVersion, Properties: map[string]*jsonschema.Schema{name: schema}}
	return explain(alone.Validate(map[string]any{name: value}), alone, "argument")
}
