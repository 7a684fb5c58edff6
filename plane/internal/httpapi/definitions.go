package httpapi

import (
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/definition"
)

func (c *call) definitionLine(r *engine.Record) (any, error) {
	return viewOf(r, func(d record.Definition) (any, error) { return definition.Line(c.Context(), c.Workspace.Workspace, d) })
}

func (c *call) definition(r *engine.Record) (any, error) {
	return viewOf(r, func(d record.Definition) (any, error) { return definition.View(c.Context(), c.Workspace.Workspace, d) })
}
