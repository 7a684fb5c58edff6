package api

// AddModel adds a card, or replaces the one of its name.
type AddModel struct {
	Card ModelCard `json:"card"`
}

// RetireModel takes a model out of every lane.
type RetireModel struct {
	Name string `json:"name" maxLength:"128"`
}

// SetMode chooses where calls may go.
type SetMode struct {
	Mode string `json:"mode" enum:"local,hybrid,cloud"`
}

// PinModel puts a model first in a lane, whenever it may serve.
type PinModel struct {
	Lane  string `json:"lane" enum:"fast,reason,code,review,vision,plan,assess,embed"`
	Model string `json:"model" maxLength:"128" doc:"Empty, to take the pin out."`
}

// SetBudget bounds what a workspace or one principal spends. With no limit of either kind, it ends the budget.
type SetBudget struct {
	Principal string `json:"principal" required:"false" maxLength:"63" doc:"Empty for the workspace."`
	Limit     Amount `json:"limit" doc:"-1 is no limit."`
	Period    string `json:"period" enum:"day,month" doc:"In UTC."`
	Local     bool   `json:"local" required:"false" doc:"Local models count too."`
}

// RouteModel asks which models may serve one call. It has the prompt's size, and none of its content.
type RouteModel struct {
	Lane string `json:"lane"`
	Wishes
	Advice bool  `json:"advice,omitzero" doc:"The plane wrote the prompt, for a plan, an answer, a summary or a description."`
	Images bool  `json:"images"`
	Least  int64 `json:"least" doc:"A low estimate of the tokens that must fit in a model's context."`
	Most   int64 `json:"most" doc:"A high estimate of those that are sent."`
	Output int64 `json:"output" doc:"The caller's limit on the answer's, or 0."`
}

// Wishes are a caller's say in a route. They narrow or reorder what policy allows, and never widen it.
type Wishes struct {
	Prefer  string   `json:"prefer" doc:"A model to put first."`
	Only    string   `json:"only" doc:"The one model that may serve."`
	Exclude []string `json:"exclude" doc:"Models that may not, such as the one whose work is reviewed."`
	Local   bool     `json:"local" doc:"No cloud model may, whatever the mode."`
}

// A Route is the output of model.route.
type Route struct {
	Mode    string            `json:"mode"`
	Models  []Choice          `json:"models" doc:"In the order in which they are tried."`
	Dropped map[string]string `json:"dropped,omitempty" doc:"Why each other model of the lane may not serve."`
	// Overflow is set if no model is left, and only a shorter prompt would change that.
	Overflow bool     `json:"overflow,omitzero"`
	Lessons  []string `json:"lessons,omitempty" doc:"Those that a local model is shown."`
	Keep     bool     `json:"keep,omitzero" doc:"A good cloud answer may become a candidate lesson."`
}

// A Choice is one model of a [Route].
type Choice struct {
	Name     string `json:"name"`
	Location string `json:"location"`
	Score    int64  `json:"score"`
	Pinned   bool   `json:"pinned,omitzero"`
	Output   int64  `json:"output,omitzero" doc:"The limit on its answer's tokens that a budget reserved."`
}

// A CallOutcome is how a call, or one attempt, ended.
type CallOutcome string

// The outcomes.
const (
	Answered    CallOutcome = "ok"
	TimedOut    CallOutcome = "timeout"
	Malformed   CallOutcome = "malformed"        // the reply was not the protocol's
	BrokeSchema CallOutcome = "schema"           // the answer did not fit the response_format or the tools
	CutOff      CallOutcome = "cut"              // the reply stopped before its end
	Overflow    CallOutcome = "context_overflow" // the prompt did not fit
	NoMemory    CallOutcome = "memory_pressure"
	Busy        CallOutcome = "busy"
	Unavailable CallOutcome = "unavailable" // it is down, lacks the model, or refused the key
	Rejected    CallOutcome = "rejected"    // it will not take such a request
	Forwarded   CallOutcome = "forwarded"   // a local server passed the call to a remote host
	HungUp      CallOutcome = "cancelled"
	Orphaned    CallOutcome = "lost" // its plane died
)

// An Attempt is one try of a call, at one model.
type Attempt struct {
	Model     string      `json:"model"`
	Location  string      `json:"location"`
	Outcome   CallOutcome `json:"outcome"`
	Latency   int64       `json:"latency" doc:"In milliseconds."`
	Input     int64       `json:"input" doc:"Tokens."`
	Output    int64       `json:"output"`
	Cost      Money       `json:"cost"`
	Estimated bool        `json:"estimated,omitzero" doc:"The back end reported no usage."`
}

// A CallEnd is what became of one call.
type CallEnd struct {
	Outcome  CallOutcome `json:"outcome"`
	Latency  int64       `json:"latency" doc:"In milliseconds."`
	Attempts []Attempt   `json:"attempts" doc:"More than one is a failover."`
}

// Model returns the one that was tried last, or nothing.
func (e CallEnd) Model() string {
	if len(e.Attempts) == 0 {
		return ""
	}
	return e.Attempts[len(e.Attempts)-1].Model
}

// SettleCalls ends some calls of one principal, and turns their reservations into spend.
type SettleCalls struct {
	Principal string             `json:"principal"`
	Calls     map[string]CallEnd `json:"calls" doc:"By id."`
}

// The marks.
const (
	Helpful   = "helpful"
	Incorrect = "incorrect"
)

// MarkCall is a person's word on an answer.
type MarkCall struct {
	Call string `json:"call" maxLength:"63"`
	Mark string `json:"mark" enum:"helpful,incorrect"`
}

// BenchModel records how a model did at some checkable tasks of one lane.
type BenchModel struct {
	Model  string   `json:"model" maxLength:"128"`
	Lane   string   `json:"lane" maxLength:"63"`
	Calls  []string `json:"calls" minItems:"1" maxItems:"32" uniqueItems:"true"`
	Passed int      `json:"passed" minimum:"0" doc:"How many of them were answered rightly."`
}

// KeepLesson shelves a call's question and answer as a candidate.
type KeepLesson struct {
	Call string `json:"call"`
	Text Blob   `json:"text" doc:"A LessonText. It stays out of exports."`
}

// Blobs implements [Carrier].
func (k *KeepLesson) Blobs() []*Blob { return []*Blob{&k.Text} }

// Bare implements [Confidential].
func (k KeepLesson) Bare() Action { return k }

// PromoteLesson lets a candidate inform the ranking, and advise local models.
type PromoteLesson struct {
	Lesson string `json:"lesson" maxLength:"63"`
}

// DismissLesson ends a lesson, promoted or not.
type DismissLesson struct {
	Lesson string `json:"lesson" maxLength:"63"`
}

// The actions' names.

func (AddModel) Action() string      { return "model.add" }
func (RetireModel) Action() string   { return "model.retire" }
func (SetMode) Action() string       { return "model.mode" }
func (PinModel) Action() string      { return "model.pin" }
func (SetBudget) Action() string     { return "model.budget" }
func (RouteModel) Action() string    { return "model.route" }
func (SettleCalls) Action() string   { return "model.settle" }
func (MarkCall) Action() string      { return "model.mark" }
func (BenchModel) Action() string    { return "model.bench" }
func (KeepLesson) Action() string    { return "lesson.keep" }
func (PromoteLesson) Action() string { return "lesson.promote" }
func (DismissLesson) Action() string { return "lesson.dismiss" }
