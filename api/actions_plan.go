package api

// MaxGoalBytes is several sentences.
const MaxGoalBytes = 2000

// MakePlan turns a ticket or a goal into a plan, or one plan into the next. It runs nothing, and the seal is the plan.
type MakePlan struct {
	Goal   string `json:"goal,omitzero" maxLength:"2000" doc:"Plain words, or a ticket in any spelling. Nothing, if it follows a plan."`
	Ticket string `json:"ticket,omitzero" maxLength:"1000" doc:"The ticket that a goal is for."`

	Follows string      `json:"follows,omitzero" maxLength:"63" doc:"The plan that it revises or, with an outcome, replans. It keeps that one's answers and terms."`
	Outcome *RunOutcome `json:"outcome,omitzero" doc:"Of that plan's failed run, as GET /plans/{id}/outcome gave it."`
	Verify  bool        `json:"verify,omitzero" doc:"Ask the specialist in verification, who can only add caution."`

	Answers map[string]string `json:"answers,omitempty" maxProperties:"64" doc:"Values by input, as they would be typed."`
	Confirm []string          `json:"confirm,omitempty" maxItems:"64" doc:"Inputs that take the one value which the plan before it suggests."`
	Use     []string          `json:"use,omitempty" maxItems:"32" doc:"A definition, graph, commission or skill; or capabilities, each as NAME or STEP=NAME. STEP=none leaves out a step that a description offers."`
	Sources []string          `json:"sources,omitempty" maxItems:"8" doc:"Addresses of knowledge whose lines NAME: VALUE give values."`

	Effect    Effect `json:"effect,omitzero" enum:"read,write,external" doc:"The most that it may do. Default: the policy's for composed steps, and a family's own."`
	Overwrite bool   `json:"overwrite,omitzero" doc:"Composed steps may replace files."`
	NoModel   bool   `json:"no_model,omitzero"`
	Assisted  bool   `json:"assisted,omitzero" doc:"It comes from an assistant, whoever's identity that uses."`
	Bounds
	PlaneSealed
}

// A RunOutcome is what a replan answers: one run of one plan, as it ended.
type RunOutcome struct {
	Run   string            `json:"run" maxLength:"63"`
	State Digest            `json:"state" doc:"Of the World State."`
	Nodes map[string]string `json:"nodes" maxProperties:"100" doc:"Every node of the graph: succeeded, skipped, failed or unfinished."`
}

// Action implements [Action].
func (MakePlan) Action() string { return "plan.make" }

// Planned is the part of an action that carries out a plan.
type Planned struct {
	Plan      string `json:"plan,omitzero" maxLength:"63" doc:"The plan that this accepts, which gives every input. The graph, the commission and the ticket must be its own."`
	Rehearsal string `json:"rehearsal,omitzero" maxLength:"63" doc:"A dry run of that plan."`
}

// DraftDefinition asks for the file of a definition. Nothing is added.
type DraftDefinition struct {
	Name    string `json:"name" pattern:"^[a-z][a-z0-9_-]{0,49}$"`
	Goal    string `json:"goal" maxLength:"2000" doc:"Plain words. Each clause becomes a stage."`
	NoModel bool   `json:"no_model,omitzero"`
	Bounds
}

// ReviewArt asks for advice on the contact sheets of a visual review.
type ReviewArt struct {
	Request string `json:"request" maxLength:"63"`
	Bounds
}
