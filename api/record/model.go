package record

import "github.com/fabric-intelligence/fabric/api"

// The kinds of record about models.
const (
	KindModel   = "model"
	KindRouting = "routing"
	KindCall    = "call"
	KindBudget  = "budget"
	KindUsage   = "usage"
	KindLesson  = "lesson"
	KindShelf   = "shelf"
)

// A call is open and then settled. A lesson is a candidate, and then promoted or dismissed.
const (
	Settled  State = "settled"
	Promoted State = "promoted"
)

// A Model is a card, with what has been learnt of it.
type Model struct {
	Meta
	State    State            `json:"state"`
	Card     api.ModelCard    `json:"card"`
	Failures []api.Time       `json:"failures" doc:"The latest. Each answer takes one away."`
	Forwards bool             `json:"forwards" doc:"Its card says local, and its server has passed a call to a remote host."`
	Merit    map[string]Merit `json:"merit" doc:"By lane."`
}

// Merit is what counts for a model in one lane, besides its card.
type Merit struct {
	Helpful   int   `json:"helpful"`
	Incorrect int   `json:"incorrect"`
	Lessons   int   `json:"lessons" doc:"Its answers that are promoted."`
	Tasks     int   `json:"tasks" doc:"Of its latest benchmark."`
	Passed    int   `json:"passed"`
	Latency   int64 `json:"latency" doc:"That benchmark's median, in milliseconds."`
}

// Routing is kept under the workspace's name. Each change of a card writes it too.
type Routing struct {
	Meta
	Mode  string              `json:"mode"`
	Start string              `json:"start" doc:"The mode that a plane was last started with, if any."`
	Lanes map[string][]string `json:"lanes" doc:"The active models that score in each."`
	Pins  map[string]string   `json:"pins"`
	Muted *Stop               `json:"muted,omitzero" doc:"The kill switch: no model advises the plane."`
}

// A Call is one use of a lane. Its id is that of its route's request. It holds nothing of the prompt or the answer.
type Call struct {
	Meta
	State     State                 `json:"state"`
	Principal string                `json:"principal"`
	Lane      string                `json:"lane"`
	Since     api.Time              `json:"since"`
	Reserved  map[string]api.Amount `json:"reserved,omitempty" doc:"By budget."`
	End       *api.CallEnd          `json:"end,omitzero"`
	Mark      string                `json:"mark,omitzero"`
}

// A Budget bounds the spend of a workspace or of a principal.
type Budget struct {
	Meta
	State     State      `json:"state"`
	Principal string     `json:"principal"`
	Limit     api.Amount `json:"limit" doc:"-1 is no limit."`
	Period    string     `json:"period"`
	Local     bool       `json:"local"`
	// Window is the day or the month that Spent and Estimates are of. Reservations outlast it.
	Window    string     `json:"window"`
	Spent     api.Amount `json:"spent"`
	Estimates int        `json:"estimates" doc:"The calls whose spend is not what a back end reported."`
	Reserved  api.Amount `json:"reserved"`
}

// BudgetID returns that of a principal's budget or, given none, of the workspace's.
func BudgetID(principal string) string {
	if principal == "" {
		return KindWorkspace
	}
	return KindPrincipal + ":" + principal
}

// At returns the budget as it stands at a time, which may be in a later period than its last spend.
func (b Budget) At(now api.Time) Budget {
	if window := now.String()[:len(b.Window)]; window > b.Window {
		b.Window, b.Spent, b.Estimates = window, api.Amount{}, 0
	}
	return b
}

// Usage is one principal's attempts at one model in one month.
type Usage struct {
	Meta
	Principal string    `json:"principal"`
	Model     string    `json:"model"`
	Attempts  int64     `json:"attempts"`
	Failures  int64     `json:"failures"`
	Estimates int64     `json:"estimates"`
	Latency   int64     `json:"latency" doc:"Of them all, in milliseconds."`
	Input     int64     `json:"input"`
	Output    int64     `json:"output"`
	Cost      api.Money `json:"cost"`
}

// Count adds an attempt. One that its caller left is no failure.
func (u *Usage) Count(principal string, a api.Attempt) {
	u.Principal, u.Model, u.Attempts, u.Latency = principal, a.Model, u.Attempts+1, u.Latency+a.Latency
	u.Input, u.Output, u.Cost = u.Input+a.Input, u.Output+a.Output, u.Cost+a.Cost
	if a.Outcome != api.Answered && a.Outcome != api.HungUp {
		u.Failures++
	}
	if a.Estimated {
		u.Estimates++
	}
}

// Month returns the start of the ids of [Usage] at a time, as 2027-01.
func Month(t api.Time) string { return t.String()[:len("2006-01")] }

// UsageID returns the id of a [Usage].
func UsageID(t api.Time, principal, model string) string {
	return Month(t) + ":" + principal + ":" + model
}

// A Lesson is a cloud model's answer that was kept. It has the id of its call.
type Lesson struct {
	Meta
	State     State      `json:"state"`
	Principal string     `json:"principal" doc:"Who asked the question."`
	Lane      string     `json:"lane"`
	Model     string     `json:"model"`
	Since     api.Time   `json:"since"`
	Text      api.Digest `json:"text"`
	Judge     string     `json:"judge,omitzero" doc:"Who promoted or dismissed it."`
}

// LessonText is a lesson's content, redacted.
type LessonText struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
	Salt     string `json:"salt,omitzero"`
}

// A Shelf is kept under the workspace's name, and counts its lessons.
type Shelf struct {
	Meta
	Candidate int `json:"candidate"`
	Promoted  int `json:"promoted"`
}

func (Model) Kind() string   { return KindModel }
func (Routing) Kind() string { return KindRouting }
func (Call) Kind() string    { return KindCall }
func (Budget) Kind() string  { return KindBudget }
func (Usage) Kind() string   { return KindUsage }
func (Lesson) Kind() string  { return KindLesson }
func (Shelf) Kind() string   { return KindShelf }
