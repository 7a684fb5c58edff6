package tools

import "github.com/modelcontextprotocol/go-sdk/mcp"

// A schema is written out, and not derived from a type, so that it has only the keywords that every harness takes.
type schema = map[string]any

func object(properties schema, required ...string) schema {
	s := schema{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		s["required"] = required
	}
	return s
}

func text(description string) schema {
	return schema{"type": "string", "minLength": 1, "description": description}
}

// optional is a text that may also be left empty, as models do with what they do not mean to set.
func optional(description string) schema { return schema{"type": "string", "description": description} }

func choice[T ~string](description string, values ...T) schema {
	return schema{"type": "string", "enum": values, "description": description}
}

func list(description string, item schema) schema {
	delete(item, "description")
	return schema{"type": "array", "items": item, "description": description}
}

func count(description string, most int) schema {
	return schema{"type": "integer", "minimum": 1, "maximum": most, "description": description}
}

func repository() schema {
	return optional("Its name in fabric_status. Needed only if there are several.")
}

// reads marks a tool that changes nothing but the index.
func reads() *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
}

// adds marks a tool that writes to the plane, where it erases nothing.
func adds() *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
}
