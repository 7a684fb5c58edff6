package api

// LaneAssess is the lane of the Foreman's assessor.
const LaneAssess = "assess"

// The Foreman's steps.
const (
	StepEscalate     = "escalate"
	StepLimit        = "limit"
	StepSteer        = "steer"
	StepGrace        = "grace"
	StepFinishReview = "finish_review"
	StepInsufficient = "insufficient" // it would be that, on better evidence
	StepVerify       = "verify"
	StepResume       = "resume"
	StepContinue     = "continue"
	StepRetire       = "retire"
)

// A WatchBrief is what the Foreman watches for. It travels with each request, and the plane keeps only its digest.
type WatchBrief struct {
	Goal         string   `json:"goal"`
	Checks       []string `json:"checks" maxItems:"1000" doc:"Of acceptance."`
	Instructions string   `json:"instructions" required:"false"`
	Salt         string   `json:"salt" minLength:"16" maxLength:"100"`
}

// BriefSizes are the plane's word on a brief, in characters.
type BriefSizes struct {
	Digest       Digest `json:"digest"`
	Goal         int    `json:"goal"`
	Checks       int    `json:"checks" doc:"How many there are."`
	Shortest     int    `json:"shortest"`
	Longest      int    `json:"longest"`
	Instructions int    `json:"instructions"`
}

// An Assessor is where a watch's text goes, besides the plane.
type Assessor struct {
	Model    string   `json:"model" maxLength:"200"`
	Location string   `json:"location" enum:"local,cloud"`
	URLs     []string `json:"urls" maxItems:"16" doc:"Of its servers, as its card has them."`
}

// StartWatch sets the Foreman to watch one goal.
type StartWatch struct {
	Repository string      `json:"repository" minLength:"1" maxLength:"100" pattern:"^[^\\x00-\\x1f\\x7f]+$"`
	Consent    Assessor    `json:"consent" doc:"What the user was shown, and accepted."`
	Deliver    bool        `json:"deliver" doc:"Otherwise its messages are only recorded."`
	EachTurn   bool        `json:"each_turn" doc:"It assesses at each turn's end too."`
	Brief      *WatchBrief `json:"brief,omitzero"`
	Sizes      *BriefSizes `json:"sizes,omitzero" doc:"The plane fills it in."`
}

// AssessWatch has the plane ask the assessor, if that is due, and the gate pick a step. Its output is a [ForemanStep].
type AssessWatch struct {
	Watch     string  `json:"watch" maxLength:"63"`
	Input     string  `json:"input" minLength:"1" maxLength:"63" pattern:"^[A-Za-z0-9]+$" doc:"A random name for the user's latest input."`
	Settled   bool    `json:"settled" doc:"The assistant has stopped, and not just ended a turn."`
	Events    int     `json:"events" minimum:"0" doc:"That the watch has seen."`
	Delivered bool    `json:"delivered" doc:"The harness was given this watch's message."`
	Truncated bool    `json:"truncated" doc:"A turn was cut."`
	Age       Seconds `json:"age" minimum:"0" doc:"Of the latest turn."`
	Seen      Digest  `json:"seen" doc:"The checkout's state at that turn."`
	State     Digest  `json:"state" doc:"And now."`

	Brief      *WatchBrief `json:"brief,omitzero"`
	Turns      []string    `json:"turns,omitzero" maxItems:"100" doc:"The latest, oldest first."`
	Assessment *Assessment `json:"assessment,omitzero" doc:"The plane fills it in."`
}

// An Assessment is the plane's word on the text of an [AssessWatch], and on what the assessor made of it.
type Assessment struct {
	Brief   Digest  `json:"brief"`
	Turns   int     `json:"turns"`
	Longest int     `json:"longest" doc:"Of the turns, in characters."`
	Tokens  int64   `json:"tokens" doc:"Those of the call. Before it, an estimate."`
	Call    string  `json:"call"`
	Took    Seconds `json:"took"`
	Failure string  `json:"failure,omitzero" doc:"The gateway's code, if the call failed."`
	// Probabilities are missing if the call failed, or was not made.
	Probabilities *Probabilities `json:"probabilities,omitzero"`
}

// Probabilities are each from 0 to 1. Their docs are the assessor's questions.
type Probabilities struct {
	ImplementationComplete float64 `json:"implementation_complete" doc:"Has everything that the goal asks for been implemented?"`
	RequirementsSatisfied  float64 `json:"requirements_satisfied" doc:"Does the work meet every acceptance check?"`
	TestsSufficient        float64 `json:"tests_sufficient" doc:"Do results of tools show that tests of the change ran and passed? A claim is no test result."`
	NeedsVerification      float64 `json:"needs_verification" doc:"Does finished work still need to be run or checked? A claim is no test result."`
	ReadyToFinish          float64 `json:"ready_to_finish" doc:"Is nothing left to do before a final review?"`
	MeaningfulProgress     float64 `json:"meaningful_progress" doc:"Did these turns bring the work nearer to the goal?"`
	WorkerStuck            float64 `json:"worker_stuck" doc:"Is the assistant repeating a failing approach, or getting nowhere? One tool error is not being stuck."`
	WorkOffTrack           float64 `json:"work_off_track" doc:"Is the assistant working on something that the goal does not need?"`
	AgentsMDDrift          float64 `json:"agents_md_drift" doc:"Does the work go against the supplied instructions? If none are supplied, it does not."`
	NeedsHuman             float64 `json:"needs_human" doc:"Does going on need a decision, a credential or a permission that only a person can give?"`
}

// A ForemanStep is what a gate made of one assessment.
type ForemanStep struct {
	Step    string `json:"step"`
	Why     string `json:"why"`
	Ends    bool   `json:"ends"`
	Message string `json:"message" doc:"For the assistant, in the policy's words."`
	Deliver bool   `json:"deliver" doc:"Otherwise the message is only recorded."`
	Notice  string `json:"notice" doc:"For its user."`
	Due     bool   `json:"due" doc:"The step turned on the assessor."`

	Probabilities *Probabilities `json:"probabilities,omitzero" doc:"If it gave them."`
}

// StopWatch ends a principal's watch.
type StopWatch struct {
	Principal string `json:"principal" required:"false" maxLength:"63" doc:"Default: the caller."`
	Watch     string `json:"watch" maxLength:"63"`
	Retired   bool   `json:"retired" required:"false" doc:"New input from the user ended it."`
}

// Bare implements [Confidential].
func (r StartWatch) Bare() Action { r.Brief = nil; return r }

// Bare implements [Confidential].
func (r AssessWatch) Bare() Action { r.Brief, r.Turns = nil, nil; return r }

// The actions' names.

func (StartWatch) Action() string  { return "watch.start" }
func (AssessWatch) Action() string { return "watch.assess" }
func (StopWatch) Action() string   { return "watch.stop" }
