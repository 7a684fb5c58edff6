// Package memory is what a workspace has learnt, kept apart from its reference.
//
// Outcomes, approvals and success rates are read from the records that the log has already, so
// learning adds no entry. A note, a correction and a removal are transitions. All of it is advice.
package memory

import (
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{teach, correct, remove}

type facts struct {
	Memory transition.Row[record.Memory] `json:"memory"`
}

func (f *facts) load(d *transition.Draft, id string) error {
	if id == "" || strings.ContainsRune(id, 0) {
		return api.Invalidf("%.40q is not the id of a memory; `fabric memory list` has them", id)
	}
	f.Memory.Load(d, id)
	return nil
}

var teach = transition.Action[api.TeachMemory, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, _ api.TeachMemory, f *facts) error { return f.load(d, d.ID()) },
}

var correct = transition.Action[api.CorrectMemory, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.CorrectMemory, f *facts) error { return f.load(d, r.Memory) },
}

var remove = transition.Action[api.RemoveMemory, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.RemoveMemory, f *facts) error { return f.load(d, r.Memory) },
}
