package record

import "github.com/fabric-intelligence/fabric/api"

// KindDefinition is the kind of a [Definition].
const KindDefinition = "definition"

// A definition is a draft until it is first [Active].
const (
	Draft    State = "draft"
	Disabled State = "disabled"
)

// A Definition is kept under NAME@VERSION. It grants nothing: it only tells the planner what to propose.
type Definition struct {
	Meta
	State  State      `json:"state"`
	Digest api.Digest `json:"digest"`
	Seal   api.Digest `json:"seal" doc:"It has the definition itself."`
	Author string     `json:"author"`
	Since  api.Time   `json:"since"`
}

// Defined is a definition as the plane read it, with the whole digest of all that it pins.
type Defined struct {
	Scope
	Definition   api.Definition `json:"definition"`
	Digest       api.Digest     `json:"digest"`
	Source       api.Digest     `json:"source" doc:"Of the file's text."`
	Capabilities []Pin          `json:"capabilities" doc:"Those of every handler, and of its graphs."`
	Graphs       []Pin          `json:"graphs"`
	Skills       []Pin          `json:"skills"`
	Salt         string         `json:"salt"`
}

// A DefinitionView is the view of a [Definition], in lists too.
type DefinitionView struct {
	Definition
	Content  *api.Definition `json:"content,omitzero" doc:"Unless it was erased."`
	Blockers []api.Line      `json:"blockers" doc:"Why it is not ready, by the gate of definition.enable."`
	Graph    string          `json:"graph,omitzero" doc:"What it compiles to with each stage's first handler, if it does. Not in lists."`
	File     string          `json:"file,omitzero" doc:"That graph's."`
	Fault    string          `json:"fault,omitzero" doc:"Why it does not compile."`
}

// Kind implements [Value].
func (Definition) Kind() string { return KindDefinition }

// Type implements [Predicate].
func (Defined) Type() string { return "definition" }
