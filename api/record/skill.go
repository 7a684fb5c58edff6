package record

import "github.com/fabric-intelligence/fabric/api"

// KindSkill is the kind of a [Skill].
const KindSkill = "skill"

// Knowledge is the state of a skill that has no activation contract. With one it is [Active].
const Knowledge State = "knowledge"

// A Skill is kept under its name.
type Skill struct {
	Meta
	State     State      `json:"state"`
	Principal string     `json:"principal" doc:"Its owner, who first added it."`
	Digest    api.Digest `json:"digest,omitzero" doc:"Of the folder."`
	Content   api.Digest `json:"content,omitzero" doc:"The blob of its document."`
	Steps     []Pin      `json:"steps" doc:"Those of its activation contract."`
	Since     api.Time   `json:"since"`
}

// A SkillView is the view of a [Skill], in lists too.
type SkillView struct {
	Skill
	Description string    `json:"description"`
	Executable  bool      `json:"executable" doc:"It has a contract, whose capabilities are all in pilot or production."`
	WaitsFor    []string  `json:"waits_for,omitempty" doc:"Why it is not."`
	Document    *Document `json:"document,omitzero" doc:"Not in lists."`
}

// Kind implements [Value].
func (Skill) Kind() string { return KindSkill }
