package api

import _ "embed" // for the schema

// DefinitionSchema is the published JSON Schema of a [Definition], which is generated from it.
//
//go:embed definition.schema.json
var DefinitionSchema string

// DefinitionFormat names the contract that a [Definition] follows. Fields are only ever added to it.
const DefinitionFormat = "fabric-definition/1"

// How a definition is planned, and how its stages follow each other.
const (
	Deterministic = "deterministic" // rules alone, and one handler for each stage
	Agentic       = "agentic"       // a stage may have several, and a specialist may advise
	Linear        = "linear"
	DAG           = "dag"
)

// A Definition (Agent JSON) is the contract between a product and this runtime. It compiles to a Skill Graph.
type Definition struct {
	Schema   string `json:"$schema,omitzero" doc:"For editors. It is no part of the digest."`
	Format   string `json:"format" enum:"fabric-definition/1"`
	Name     string `json:"name" pattern:"^[a-z][a-z0-9_-]{0,49}$"`
	Version  int    `json:"version" minimum:"1" maximum:"2147483647"`
	Summary  string `json:"summary,omitzero" maxLength:"500"`
	Planning string `json:"planning" enum:"deterministic,agentic"`
	Flow     string `json:"flow" enum:"linear,dag"`

	Labels []string             `json:"labels,omitempty" maxItems:"16" doc:"Jira labels, components and issue types that mean it, besides its name."`
	Inputs map[string]Parameter `json:"inputs,omitempty" maxProperties:"64"`
	Stages []Stage              `json:"stages" minItems:"1" maxItems:"100"`

	Skills  []string          `json:"skills,omitempty" maxItems:"16" doc:"Each as NAME@DIGEST. A specialist is shown excerpts of no others."`
	Lanes   map[string]string `json:"lanes,omitempty" doc:"By specialist: reasoning, recovery or verification. Default: the policy's."`
	Budgets Budgets           `json:"budgets,omitzero"`
}

// ID returns the id of the definition's record, as a graph's is spelt.
func (d Definition) ID() string { return Graph{Name: d.Name, Version: d.Version}.ID() }

// A Parameter is a typed input of a [Definition].
type Parameter struct {
	Type    string `json:"type" enum:"string,path,integer,number,boolean"`
	List    bool   `json:"list,omitzero" doc:"It is a list of that type."`
	Summary string `json:"summary,omitzero" maxLength:"500"`
	Default JSON   `json:"default,omitzero"`
	Jira    string `json:"jira,omitzero" doc:"The id of the ticket's field that gives it."`
	Source  string `json:"source,omitzero" maxLength:"2048" doc:"The address of a source of knowledge that gives it, on a line NAME: VALUE."`
}

// Budgets narrow the policy's. One that is left out does not.
type Budgets struct {
	Allowance
	Replans *int `json:"replans,omitzero" minimum:"0" doc:"Of one run."`
}

// A Stage has one of uses, one_of, graph, approval and notify. With none it is work that has no typed handler.
type Stage struct {
	Name    string   `json:"name" pattern:"^[a-z][a-z0-9_]{0,39}$"`
	Summary string   `json:"summary,omitzero" maxLength:"500"`
	After   []string `json:"after,omitempty" doc:"In a DAG, the stages that it needs besides those that it refers to."`

	Handler
	OneOf []Handler `json:"one_of,omitempty" maxItems:"8" doc:"If planning is agentic: handlers to choose from, the preferred one first."`

	ForEach string   `json:"for_each,omitzero" doc:"As in a graph, and so are replace, hold and retries."`
	When    []string `json:"when,omitempty" doc:"Conditions that must all hold. In a linear flow, later stages run even if they do not."`
	Replace bool     `json:"replace,omitzero"`
	Hold    bool     `json:"hold,omitzero"`
	Retries int      `json:"retries,omitzero" minimum:"0" maximum:"5"`

	Graph  string `json:"graph,omitzero" doc:"NAME@VERSION. Its inputs are the definition's, by name."`
	Digest string `json:"digest,omitzero" doc:"Twelve or more digits of that graph's."`

	Approval string   `json:"approval,omitzero" maxLength:"500" doc:"What a person is asked."`
	Shows    []string `json:"shows,omitempty" doc:"The stages whose contact sheets they see."`
	Notify   string   `json:"notify,omitzero" maxLength:"500" doc:"What the webhooks are told."`
}

// A Handler is a call of an exact capability.
type Handler struct {
	Uses     string          `json:"uses,omitzero" doc:"NAME@DIGEST."`
	With     map[string]JSON `json:"with,omitempty" doc:"Its arguments, with references as in a graph."`
	Rollback JSON            `json:"rollback,omitzero" doc:"As in a graph."`
}

// Handlers returns those that could do a stage.
func (s Stage) Handlers() []Handler {
	if s.Uses != "" {
		return []Handler{s.Handler}
	}
	return s.OneOf
}

// AddDefinition records a definition as a draft. The seal is the definition as the plane read it.
type AddDefinition struct {
	File   string `json:"file" maxLength:"255" doc:"The file's name, for errors."`
	Source string `json:"source" doc:"The file's text."`
	Pin    bool   `json:"pin" required:"false" doc:"Pin each capability, graph and skill to what is in force."`
	PlaneSealed
}

// EnableDefinition lets the planner pick a definition that is ready.
type EnableDefinition struct {
	Definition string `json:"definition" maxLength:"80" doc:"NAME@VERSION."`
}

// DisableDefinition takes a definition from the planner.
type DisableDefinition struct {
	Definition string `json:"definition" maxLength:"80"`
}

// The actions' names.

func (AddDefinition) Action() string     { return "definition.add" }
func (EnableDefinition) Action() string  { return "definition.enable" }
func (DisableDefinition) Action() string { return "definition.disable" }
