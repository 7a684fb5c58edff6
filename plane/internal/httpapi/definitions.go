package httpapi

import "github.com/fabric-intelligence/fabric/engine"

func (*call) definitionLine(r *engine.Record) (any, error) { return plainView(r) }

func (*call) definition(r *engine.Record) (any, error) { return plainView(r) }
