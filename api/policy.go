package api

// MaxDraftBytes bounds a request that carries a bundle, which travels in base64.
const MaxDraftBytes = MaxBundleBytes*4/3 + MaxBodyBytes

// A Draft is the part of a request that names a bundle.
type Draft struct {
	Bundle Blob `json:"bundle" doc:"Its files by path, as one JSON object in RFC 8785 form."`
}

// MaxBody lifts [MaxBodyBytes] for the request.
func (Draft) MaxBody() int64 { return MaxDraftBytes }

// ActivatePolicy puts a bundle in force. The plane tests and previews it first, and seals what it found.
type ActivatePolicy struct {
	Draft
	Reason string `json:"reason,omitzero" maxLength:"4000"`
	PlaneSealed
}

// Action implements [Action].
func (ActivatePolicy) Action() string { return "policy.activate" }

// Blobs implements [Carrier].
func (a *ActivatePolicy) Blobs() []*Blob { return append(a.PlaneSealed.Blobs(), &a.Bundle) }

// AskPreview asks what a draft would change. Nothing is logged.
type AskPreview struct {
	Draft
	Decisions int64 `json:"decisions,omitzero" minimum:"0" doc:"How many of the latest to decide again. Default: as many as an activation does."`
}

// A Preview is what a draft would change, against the bundle in force.
type Preview struct {
	Bundle Digest `json:"bundle"`
	Base   Digest `json:"base" doc:"The bundle in force when it was made."`
	Time   Time   `json:"time"`

	From      int64    `json:"from" doc:"The first decision that it covers."`
	To        int64    `json:"to" doc:"The index after the last."`
	Earlier   int64    `json:"earlier" doc:"How many from before those it covers too, so as to have some of each action."`
	Unreached int64    `json:"unreached" doc:"Decisions for which it had no time."`
	Skipped   int64    `json:"skipped" doc:"Decisions that the draft may affect, but whose facts were erased or never gathered."`
	Overruns  []string `json:"overruns" doc:"The actions whose gates kept running out of time under the draft."`
	Unseen    []string `json:"unseen" doc:"As ACTION: ID, the changed requirements on writes and dry runs, which a preview supposes to be met."`

	Tallies []Tally `json:"tallies" doc:"All the flips, counted."`
	Flips   []Flip  `json:"flips" doc:"Newly allowed first. A sealed preview lists only the first of each tally."`
	Grants  []Shift `json:"grants" doc:"The capabilities, graphs and commissions that would be suspended, or come back."`
	Shifts  int     `json:"shifts" doc:"How many of those there are. A sealed preview may list fewer."`

	LockOut       string      `json:"lock_out" doc:"Why nobody could change policy again under the draft. Empty if someone could."`
	Unrecoverable string      `json:"unrecoverable" doc:"Why the recovery key would not work under it. Empty if it would."`
	Tests         *TestResult `json:"tests,omitzero" doc:"An activation runs them."`
}

// LetThrough is no verdict of the log's. In a preview it stands for that on a request which Cedar
// would let through, and which no gate saw at the time, so that none can be tried on it now.
const LetThrough = "permitted"

// An Outcome is a verdict with its grounds.
type Outcome struct {
	Verdict Verdict  `json:"verdict" enum:"allow,deny,hold,permitted"`
	Failure Failure  `json:"failure,omitzero"`
	Unmet   []string `json:"unmet,omitempty" doc:"The ids of the requirements."`
}

// A Flip is a past request to which a draft gives another verdict than the bundle in force.
type Flip struct {
	Index     int64   `json:"index"`
	Action    string  `json:"action"`
	Principal string  `json:"principal"`
	Resource  string  `json:"resource"`
	Was       Outcome `json:"was"`
	Would     Outcome `json:"would"`
}

// A Tally counts the flips of one action from one verdict to another.
type Tally struct {
	Action string  `json:"action"`
	Was    Verdict `json:"was"`
	Would  Verdict `json:"would"`
	Count  int     `json:"count"`
}

// A Shift is a change of state that a draft would bring to a capability, a graph or a commission.
type Shift struct {
	Key
	Was     string   `json:"was"`
	Would   string   `json:"would"`
	Causes  []string `json:"causes"`
	Regrant *Regrant `json:"regrant,omitzero"`
}

// A Regrant is the plane's word on whether a bundle would grant something again, on the facts of that time.
type Regrant struct {
	Bundle   Digest   `json:"bundle"`
	Decision int64    `json:"decision,omitzero" doc:"The granting decision that it would not allow."`
	Unmet    []string `json:"unmet" doc:"Empty if it would allow them all."`
}

// A TestResult sums up a bundle's Rego tests.
type TestResult struct {
	Passed    int      `json:"passed"`
	Unchanged int      `json:"unchanged" doc:"Not run, since they and all that they test are as shipped."`
	Failed    int      `json:"failed" doc:"With those that are marked todo."`
	Failures  []string `json:"failures" doc:"The first of them, as FILE:LINE: NAME."`
}

// A PreviewEvent is one line of a preview's stream: its progress and, last, the preview or a problem.
type PreviewEvent struct {
	Done    int64    `json:"done"`
	Total   int64    `json:"total"`
	Preview *Preview `json:"preview,omitzero"`
	Problem *Problem `json:"problem,omitzero"`
}

// AskTrial asks what the verdict on a request would be. Nothing is logged or written.
type AskTrial struct {
	Bundle *Blob `json:"bundle,omitzero" doc:"A draft. Default: the bundle in force."`

	Decision *int64 `json:"decision,omitzero" minimum:"0" doc:"Try this past request, on the facts of its time. Or else:"`

	Action    string `json:"action,omitzero" maxLength:"127"`
	Body      JSON   `json:"body,omitzero"`
	Principal string `json:"principal,omitzero" maxLength:"127" doc:"Who asks. Default: the caller."`

	Trace bool `json:"trace,omitzero"`
}

// MaxBody lifts [MaxBodyBytes] for the request.
func (AskTrial) MaxBody() int64 { return MaxDraftBytes }

// A Trial is a decision that was not made.
type Trial struct {
	Explanation
	Ungated bool     `json:"ungated,omitzero" doc:"No gate saw this past request, so its entry lacks the writes and seals that one needs."`
	Afresh  bool     `json:"afresh,omitzero" doc:"This past decision records a failure, and so none of its facts. Its request was tried on those of now."`
	Input   JSON     `json:"input,omitzero" doc:"What the gate saw, as opa eval takes it."`
	Trace   []string `json:"trace,omitempty" doc:"For each requirement, the rule that met it, or where its rules failed."`
}
