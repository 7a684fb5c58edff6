package httpapi

import (
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

func (c *call) skillLine(r *engine.Record) (any, error) {
	return viewOf(r, func(s record.Skill) (any, error) { return c.Skills.View(c.Context(), s) })
}

func (c *call) skill(r *engine.Record) (any, error) {
	return viewOf(r, func(s record.Skill) (any, error) { return c.Skills.Show(c.Context(), s) })
}
