package httpapi

import "github.com/fabric-intelligence/fabric/engine"

func (*call) skillLine(r *engine.Record) (any, error) { return plainView(r) }

func (*call) skill(r *engine.Record) (any, error) { return plainView(r) }
