package api

// A Checkout is a repository as it is at one moment, in the word of whoever looked at it.
type Checkout struct {
	Repository string `json:"repository" minLength:"1" maxLength:"100" pattern:"^[^\\x00-\\x1f\\x7f]+$" doc:"Its name, and never its path."`
	Commit     string `json:"commit" required:"false" pattern:"^([0-9a-f]{40}|[0-9a-f]{64})?$"`
	State      Digest `json:"state" doc:"Of that commit with every uncommitted change."`
}

// The roles of a memory in a process. The first three close it, in that order.
const (
	FractalRetrieval  = "retrieval"  // what was found
	FractalEvaluation = "evaluation" // what was made of it
	FractalDecision   = "decision"   // what was decided
	FractalNote       = "note"
	FractalHandOff    = "handoff"
)

// UnmetClosure is the line that a finish does not meet until its process has the three memories.
const UnmetClosure = "durable_closure_path_unavailable"

// BeginProcess opens one stretch of an assistant's work. The request's id is its acknowledgment.
type BeginProcess struct {
	Checkout Checkout `json:"checkout"`
}

// Screened is a text that becomes a private memory.
type Screened struct {
	Text      string     `json:"text,omitzero"`
	Screening *Screening `json:"screening,omitzero" doc:"The plane fills it in."`
	Kept
}

// A Screening is the plane's word on a text, which no gate sees.
type Screening struct {
	Words    int      `json:"words"`
	Secrets  []int    `json:"secrets" doc:"The first lines that hold a likely secret."`
	Speakers int      `json:"speakers" doc:"How often it names a speaker, as a transcript does."`
	Sections []string `json:"sections" doc:"Those of Delta, Anchors and Next that begin a line and say something, in order."`
}

// Remember adds a memory to an open process.
type Remember struct {
	Process  string   `json:"process" maxLength:"63" doc:"Its acknowledgment."`
	Role     string   `json:"role" enum:"retrieval,evaluation,decision,note"`
	Cites    []string `json:"cites" maxItems:"16" doc:"The acknowledgment and, for one of the three that close, the ids of those before it."`
	Replaces string   `json:"replaces" required:"false" maxLength:"63" doc:"The memory that it corrects."`
	Screened
}

// FinishProcess closes a process. Its text is the hand-off.
type FinishProcess struct {
	Process string `json:"process" maxLength:"63"`
	Screened
}

// ShareMemory lets the workspace recall one memory of a process.
type ShareMemory struct {
	Memory string `json:"memory" maxLength:"63"`
}

// A Recollection asks what is remembered of a repository.
type Recollection struct {
	Repository string `json:"repository" minLength:"1" maxLength:"100"`
	Query      string `json:"query" required:"false" doc:"Words. Default: the latest."`
	Process    string `json:"process" required:"false" maxLength:"63" doc:"The caller's acknowledgment, if it has one."`
	K          int    `json:"k" required:"false" minimum:"0" maximum:"50" doc:"How many memories. Default: 8."`
}

// Bare implements [Confidential].
func (r Remember) Bare() Action { r.Text = ""; return r }

// Bare implements [Confidential].
func (r FinishProcess) Bare() Action { r.Text = ""; return r }

// The actions' names.

func (BeginProcess) Action() string  { return "fractal.begin" }
func (Remember) Action() string      { return "fractal.remember" }
func (FinishProcess) Action() string { return "fractal.finish" }
func (ShareMemory) Action() string   { return "fractal.share" }
