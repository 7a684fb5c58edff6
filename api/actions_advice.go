package api

// The specialists. Each has its own test set, and a model serves as one only once it has passed that.
const (
	RoleReasoning    = "reasoning"    // chooses among proven operations, and finds values in what it is shown
	RoleRecovery     = "recovery"     // does the same after a step has failed
	RoleDrafting     = "drafting"     // chooses handlers for the stages of a new definition
	RoleVerification = "verification" // raises concerns about a plan
	RoleArt          = "art"          // raises concerns about pictures
)

// Specialists lists them.
var Specialists = []string{RoleReasoning, RoleRecovery, RoleDrafting, RoleVerification, RoleArt}

// An Allowance is the budget of one request for advice. What is left out is the most that policy allows.
type Allowance struct {
	Calls   int     `json:"calls,omitzero" minimum:"0" doc:"Of a model, with retries."`
	Tokens  int64   `json:"tokens,omitzero" minimum:"0" doc:"Of their prompts and answers together."`
	Seconds Seconds `json:"seconds,omitzero" minimum:"0" doc:"Until its deadline."`
}

// Bounds are what a caller adds to its own name and its workspace when it may need advice.
type Bounds struct {
	Branch string    `json:"branch,omitzero" maxLength:"200" doc:"The branch that the work is for. No value or passage of another is used."`
	Budget Allowance `json:"budget,omitzero"`
	Local  bool      `json:"local,omitzero" doc:"No cloud model may advise, whatever the mode."`
}

// AskAdvice puts one Context Envelope to one specialist. The plane asks for it in the caller's name.
type AskAdvice struct {
	Role     string    `json:"role"`
	Branch   string    `json:"branch"`
	Budget   Allowance `json:"budget"`
	Rules    Ruling    `json:"rules"`
	About    string    `json:"about" doc:"The held request that it is for, if any."`
	Lane     string    `json:"lane"`
	Model    string    `json:"model"`
	Weights  string    `json:"weights" doc:"The model's digest, if its server tells it."`
	Exam     Digest    `json:"exam" doc:"Of the role's test set and instructions, in this release."`
	Envelope Digest    `json:"envelope,omitzero"`
}

// A Ruling is how far rules got by themselves.
type Ruling struct {
	Open     int  `json:"open" doc:"The choices for which there is not exactly one match."`
	Unbound  int  `json:"unbound" doc:"The inputs that have no value."`
	Declined bool `json:"declined" doc:"The definition's planning is deterministic, or the caller wants no model."`
}

// EndAdvice records how a request for advice ended. The gate says whether an answer counts.
type EndAdvice struct {
	Advice  string   `json:"advice"`
	Outcome string   `json:"outcome" enum:"answered,unusable,discarded"`
	Calls   []string `json:"calls"`
	Tokens  int64    `json:"tokens"`
	PlaneSealed
}

// DisableAdvice is the kill switch. Work that needs no model goes on.
type DisableAdvice struct {
	Reason string `json:"reason,omitzero" maxLength:"4000"`
}

// EnableAdvice lifts it.
type EnableAdvice struct{}

// QualifySpecialist has the plane put a role's test set to a model, and records the result, whatever that is.
type QualifySpecialist struct {
	Role  string `json:"role" enum:"reasoning,recovery,drafting,verification,art"`
	Model string `json:"model" required:"false" maxLength:"200" doc:"Default: the one that would serve the role's lane."`
	Lane  string `json:"lane" required:"false" maxLength:"20" doc:"Default: the first of the role's that the model serves."`
	PlaneSealed
}

// The actions' names.

func (AskAdvice) Action() string         { return "advice.ask" }
func (EndAdvice) Action() string         { return "advice.end" }
func (DisableAdvice) Action() string     { return "advice.disable" }
func (EnableAdvice) Action() string      { return "advice.enable" }
func (QualifySpecialist) Action() string { return "specialist.qualify" }
