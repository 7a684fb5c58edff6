// Package skill keeps a workspace's skills: folders in the Agent Skills layout, indexed apart from its documents.
//
// A skill is knowledge, and its text is untrusted. An activation contract lets the planner take its steps, and grants nothing.
package skill

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{add, activate, deactivate, remove}

type facts struct {
	Skill transition.Row[record.Skill] `json:"skill"`
}

func (f *facts) load(d *transition.Draft, name string) error {
	f.Skill.Load(d, name)
	return nil
}

var add = transition.Action[api.AddSkill, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.AddSkill, f *facts) error { return f.load(d, r.Skill) },
}

type activateFacts struct {
	facts
	Capabilities transition.Rows[record.Capability] `json:"capabilities"`
}

var activate = transition.Action[api.ActivateSkill, activateFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.ActivateSkill, f *activateFacts) error {
		for _, step := range r.Steps {
			f.Capabilities.Include(d, step.Capability)
		}
		return f.load(d, r.Skill)
	},
}

var deactivate = transition.Action[api.DeactivateSkill, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.DeactivateSkill, f *facts) error { return f.load(d, r.Skill) },
}

var remove = transition.Action[api.RemoveSkill, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.RemoveSkill, f *facts) error { return f.load(d, r.Skill) },
}
