package api

// An Effect is the most that a capability can do.
type Effect string

// The effects.
const (
	EffectRead     Effect = "read"
	EffectWrite    Effect = "write"
	EffectExternal Effect = "external"
)

// Effects are in rising order.
var Effects = []Effect{EffectRead, EffectWrite, EffectExternal}

// A Contract is a capability: one typed thing that a provider can do. Its
// identity is the digest of its RFC 8785 form.
type Contract struct {
	Name string `json:"name" pattern:"^[a-z][a-z0-9_-]*(\\.[a-z][a-z0-9_-]*)+$" maxLength:"63"`
	Terms
	Arguments JSON  `json:"arguments" doc:"A JSON Schema."`
	Outputs   JSON  `json:"outputs" doc:"A JSON Schema."`
	Smoke     Smoke `json:"smoke"`

	Program *Program `json:"program,omitzero" doc:"How to run it, if the provider is an installed program."`
}

// Terms are the part of a contract that gates decide on.
type Terms struct {
	Summary   string   `json:"summary" maxLength:"200"`
	Provider  string   `json:"provider" pattern:"^[a-z][a-z0-9_.-]{0,62}$"`
	Effect    Effect   `json:"effect" enum:"read,write,external"`
	Risk      string   `json:"risk" enum:"low,medium,high"`
	TimeLimit Seconds  `json:"time_limit" minimum:"1" maximum:"86400" doc:"In seconds."`
	Sources   []string `json:"sources" required:"false" maxItems:"16" doc:"The arguments that are paths to read."`
	Targets   []string `json:"targets" required:"false" maxItems:"16" doc:"The arguments that are paths to write."`
	InPlace   []string `json:"in_place,omitempty" maxItems:"16" doc:"The sources that are folders in which an external capability's application makes changes."`
	Folders   []string `json:"folders,omitempty" maxItems:"16" doc:"The sources that are folders below which a write chooses the files that it creates, edits and removes."`
	Edits     []string `json:"edits,omitempty" maxItems:"16" doc:"The targets that the call reads, and replaces with what it makes of them."`
	// Postconditions are checked by reading the result back.
	Postconditions []string `json:"postconditions" maxItems:"32"`
	// Tool is what a contract for an MCP server calls.
	Tool *ToolPin `json:"tool,omitzero"`
}

// A Smoke is one call that shows a capability working in a disposable folder.
type Smoke struct {
	Arguments JSON            `json:"arguments"`
	Fixtures  map[Path][]byte `json:"fixtures,omitempty" doc:"The files that the folder starts with."`
	Expect    map[string]JSON `json:"expect,omitempty" doc:"Outputs, and the values that they must have."`
	// Handshake is for a tool that must not be called unapproved. The smoke only checks its pin on the live server.
	Handshake bool `json:"handshake,omitzero"`
}

// A Call is one use of a capability.
type Call struct {
	Capability string `json:"capability" pattern:"^[a-z][a-z0-9_.-]{0,62}$"`
	Arguments  JSON   `json:"arguments"`
}
