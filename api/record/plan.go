package record

import "github.com/fabric-intelligence/fabric/api"

// The planner's kinds.
const (
	KindPlan  = "plan"
	KindHabit = "habit"
)

// A plan is proposed, and then [Accepted] or superseded. One whose run is replanned is superseded too.
const (
	Proposed   State = "proposed"
	Superseded State = "superseded"
)

// A Plan is kept under the id of the request that made it. It grants nothing, and its values are in its seal.
type Plan struct {
	Meta
	State State `json:"state"`
	PlanHead
	Seal       api.Digest `json:"seal"`
	Confidence Confidence `json:"confidence"`
	Since      api.Time   `json:"since" doc:"When it was made."`
	Run        string     `json:"run,omitzero" doc:"The one that carries it out."`
	Successor  string     `json:"successor,omitzero"`
}

// A PlanHead is the part of a plan that holds only identifiers.
type PlanHead struct {
	Requester  string     `json:"requester"`
	Ticket     string     `json:"ticket"`
	Family     string     `json:"family" doc:"definition/ID, graph/ID or skill/NAME. Nothing, if its steps were composed."`
	Graph      *Pin       `json:"graph,omitzero" doc:"Left out until every step is chosen."`
	Commission string     `json:"commission"`
	Effect     api.Effect `json:"effect" doc:"The most that its steps do."`
	Envelope   api.Digest `json:"envelope"`
	Advised    bool       `json:"advised" doc:"A model or an assistant chose a step."`
	Follows    string     `json:"follows"`
	Replans    int        `json:"replans" doc:"How many there have been, with this one."`
	Replaces   *Replaced  `json:"replaces,omitzero"`
}

// Replaced is the failed run that a replan answers.
type Replaced struct {
	Run       string `json:"run"`
	Version   int64  `json:"version" doc:"Of its record."`
	Continues bool   `json:"continues" doc:"That run goes on, and keeps what it finished. Otherwise it left no effect, and a new one starts."`
}

// The courses, from the least caution to the most.
const (
	Proceed  = "proceed"
	Verify   = "verify"   // a dry run comes first
	Escalate = "escalate" // and then an approval
	Halt     = "stop"
)

// Confidence is the gate's own sum, in percent. No model has a say in it but to lower it.
type Confidence struct {
	Score    int    `json:"score" doc:"The product of the three parts."`
	Course   string `json:"course" enum:"proceed,verify,escalate,stop"`
	Checks   int    `json:"checks"`
	Coverage int    `json:"coverage" doc:"By where each value came from."`
	History  int    `json:"history" doc:"The smoothed success rate of its weakest capability."`
	Weakest  string `json:"weakest" doc:"That capability, if any writes."`
	Attempts int    `json:"attempts" doc:"Those of it that have ended."`
}

// Planning is a plan as the plane made it.
type Planning struct {
	Scope
	Head PlanHead `json:"head"`
	PlanBody
	Salt string `json:"salt"`
}

// A PlanBody is the part of a plan that may hold users' content.
type PlanBody struct {
	Goal      string    `json:"goal" doc:"The words that were asked, or the ticket's summary."`
	Lookup    Ticket    `json:"lookup"`
	Terms     PlanTerms `json:"terms"`
	GraphFile string    `json:"graph_file,omitzero" doc:"What to register, if the graph was compiled for it."`

	Choices      []PlanChoice       `json:"choices"`
	Steps        []PlanStep         `json:"steps"`
	Capabilities []Pin              `json:"capabilities"`
	Values       map[string]Binding `json:"values" doc:"By input."`
	Missing      []Lack             `json:"missing"`
	Checks       []PlanCheck        `json:"checks"`

	Failure   *RunFailure `json:"failure,omitzero" doc:"What it answers, if it is a replan."`
	Consulted Consulted   `json:"consulted"`
	Context   Envelope    `json:"context"`
}

// PlanTerms are what a plan was asked under, which those that follow it keep.
type PlanTerms struct {
	Typed     bool       `json:"typed" doc:"The goal is the caller's own words, and not a ticket's."`
	Author    string     `json:"author" doc:"Who first asked."`
	Assisted  bool       `json:"assisted" doc:"That was no person, or was an assistant in one's name."`
	Ceiling   api.Effect `json:"ceiling,omitzero" doc:"The most that it may do, if that was given."`
	Overwrite bool       `json:"overwrite"`
	NoModel   bool       `json:"no_model,omitzero" doc:"None is asked, unless to verify."`
	Sources   []string   `json:"sources"`
	Replans   *int       `json:"replans,omitzero" doc:"Its definition's limit."`
	api.Bounds
}

// Who made a [PlanChoice], and where a [Binding] came from.
const (
	FromRules   = "rules"
	FromHistory = "history" // people accepted it for the same need

	FromPerson      = "person"
	FromGoal        = "goal"        // a person's words
	FromField       = "field"       // of the ticket
	FromDescription = "description" // a labelled line of the ticket's text, or its summary
	FromSource      = "source"      // that is authoritative for the requester
	FromCommission  = "commission"
	FromDefault     = "default"

	// What these supply is only ever a suggestion.

	FromModel     = "model"
	FromPassage   = "passage"
	FromAssistant = "assistant"
)

// A PlanChoice is of the family, or of one step's capability.
type PlanChoice struct {
	Step    string   `json:"step" doc:"Nothing, for the family."`
	Says    string   `json:"says" doc:"The words that it is for."`
	Chosen  string   `json:"chosen"`
	By      string   `json:"by" doc:"rules, history, person, assistant or model."`
	Because string   `json:"because"`
	Options []string `json:"options"`
	Habit   string   `json:"habit,omitzero" doc:"The record in which accepting it is remembered."`
}

// A PlanStep is one step or other node of a plan's graph.
type PlanStep struct {
	Name       string     `json:"name"`
	Kind       string     `json:"kind" doc:"call, approval, check, wait or join."`
	Capability string     `json:"capability,omitzero"`
	Effect     api.Effect `json:"effect,omitzero"`
	After      []string   `json:"after,omitempty"`
	Says       string     `json:"says,omitzero" doc:"An approval's question, or a notice."`
	When       []string   `json:"when,omitempty" doc:"Its conditions."`
	Shares     string     `json:"shares,omitzero" doc:"The step after which its operation is named, if that is another."`
	Replace    bool       `json:"replace,omitzero"`
	Arguments  []Argument `json:"arguments,omitempty"`
	Finished   bool       `json:"finished,omitzero" doc:"The run that a replan continues has done it."`
}

// An Argument is bound to inputs, to earlier steps, or to neither if its graph gives it.
type Argument struct {
	Name   string   `json:"name"`
	Is     string   `json:"is" doc:"As a graph's file would spell it."`
	Inputs []string `json:"inputs,omitempty"`
	Steps  []string `json:"steps,omitempty"`
}

// A Binding is a value with where it came from.
type Binding struct {
	Value    api.JSON `json:"value"`
	From     string   `json:"from"`
	By       string   `json:"by" doc:"The principal, the field, the line, the source, the model or the graph."`
	Revision int64    `json:"revision,omitzero" doc:"A source's."`
}

// What a [Lack] is of.
const (
	LackValue      = "value"
	LackChoice     = "choice"
	LackCapability = "capability"
	LackStep       = "step" // a person's confirmation of one
)

// A Lack keeps a plan from being accepted. It is listed, and never guessed.
type Lack struct {
	Name        string    `json:"name" doc:"The input, the step, or family."`
	Kind        string    `json:"kind" enum:"value,choice,capability,step"`
	Type        string    `json:"type,omitzero"`
	Summary     string    `json:"summary,omitzero"`
	Why         string    `json:"why"`
	Suggestions []Binding `json:"suggestions,omitempty" doc:"None counts until a person confirms it."`
	Options     []string  `json:"options,omitempty"`
	Next        []string  `json:"next,omitempty" doc:"The Toolsmith's commands."`
	Acquisition string    `json:"acquisition,omitzero"`
}

// A PlanCheck is one thing that the planner looked at. Policy says what its failing costs.
type PlanCheck struct {
	ID     string `json:"id"`
	Passed bool   `json:"passed"`
	Says   string `json:"says"`
	Detail string `json:"detail,omitzero"`
}

// A RunFailure is how a run ended, as the plane saw it in one World State.
type RunFailure struct {
	api.RunOutcome
	Cause   string   `json:"cause" doc:"It may quote a tool, and is untrusted."`
	Unknown []string `json:"unknown" doc:"The operations whose outcome is unknown, or that a person settled as other than done."`
	Stands  []string `json:"stands" doc:"The nodes whose effects were not rolled back."`
	Changed []string `json:"changed" doc:"The nodes that have done something, and that this plan would have do otherwise."`
}

// A PlanView is the view of a [Plan]. Lists have only the record.
type PlanView struct {
	Plan
	*PlanBody
	Erased bool `json:"erased,omitzero"`
}

// A Habit is what people last accepted for one need. Its id is a keyed digest, which tells nothing of the words.
type Habit struct {
	Meta
	Chosen string `json:"chosen"`
	Times  int    `json:"times" doc:"In a row."`
	Plan   string `json:"plan"`
}

// Calibration compares confidence with how the latest plans' runs ended.
type Calibration struct {
	Plans int               `json:"plans" doc:"Those whose run has ended."`
	Brier float64           `json:"brier" doc:"The mean square of score less outcome: 0 is perfect, and always saying 50% gets 0.25."`
	Bands []CalibrationBand `json:"bands"`
}

// A CalibrationBand is the plans whose score is from Least up to Most.
type CalibrationBand struct {
	Least     int     `json:"least"`
	Most      int     `json:"most"`
	Plans     int     `json:"plans"`
	Succeeded int     `json:"succeeded"`
	Mean      float64 `json:"mean" doc:"Of their scores."`
}

// Drafted is the file of a definition that nobody has added.
type Drafted struct {
	File      string       `json:"file"`
	Choices   []PlanChoice `json:"choices"`
	Missing   []Lack       `json:"missing" doc:"The stages that have no handler."`
	Consulted Consulted    `json:"consulted"`
}

// Each type's kind, or its short name as a predicate.

func (Plan) Kind() string     { return KindPlan }
func (Habit) Kind() string    { return KindHabit }
func (Planning) Type() string { return "plan" }
