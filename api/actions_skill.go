package api

// Limits of a skill's folder.
const (
	// MaxSkillFiles and MaxSkillBytes bound a folder, which is sent in one request and hashed in memory.
	MaxSkillFiles = 500
	MaxSkillBytes = 16 << 20
	// MaxSkillTextBytes bounds the Markdown and the text in it, which a search waits to have indexed.
	MaxSkillTextBytes = 2 << 20
	// MaxSkillSteps keeps the records that a contract's gate reads within one entry.
	MaxSkillSteps = 32
)

// AddSkill adds a folder in the Agent Skills layout, or a new revision of one. It is only knowledge.
//
// Here and in a contract the folder's digest is spelt revision, since to a gate a request's digest is its own.
type AddSkill struct {
	Skill  string            `json:"skill" maxLength:"64" doc:"The name in its SKILL.md."`
	Files  map[string][]byte `json:"files,omitempty" doc:"By their paths in the folder."`
	Digest Digest            `json:"revision,omitzero" doc:"The folder's digest. The plane fills it in."`
	Kept
}

// MaxBody has room for the largest folder, in base64, with its paths.
func (AddSkill) MaxBody() int64 { return MaxSkillBytes * 3 / 2 }

// RemoveSkill leaves a tombstone, and erases the skill's text.
type RemoveSkill struct {
	Skill string `json:"skill" maxLength:"64"`
}

// ActivateSkill is an activation contract, as its file has it: it binds one revision of a skill to exact capabilities.
type ActivateSkill struct {
	Skill  string      `json:"skill" maxLength:"64"`
	Digest Digest      `json:"revision" doc:"The folder's digest."`
	Steps  []SkillStep `json:"steps" minItems:"1" maxItems:"32" doc:"In the order in which a plan takes them."`
}

// A SkillStep is one step of a playbook. Without a capability it is bound to nothing, and the contract is refused.
type SkillStep struct {
	Says       string `json:"says,omitzero" maxLength:"500" doc:"The playbook's words, for whoever reviews it."`
	Capability string `json:"capability" maxLength:"63"`
	Digest     Digest `json:"digest,omitzero"`
}

// DeactivateSkill ends a skill's activation contract.
type DeactivateSkill struct {
	Skill string `json:"skill" maxLength:"64"`
}

// Bare implements [Confidential].
func (r AddSkill) Bare() Action { r.Files = nil; return r }

// The actions' names.

func (AddSkill) Action() string        { return "skill.add" }
func (RemoveSkill) Action() string     { return "skill.remove" }
func (ActivateSkill) Action() string   { return "skill.activate" }
func (DeactivateSkill) Action() string { return "skill.deactivate" }
