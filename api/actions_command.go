package api

// The classes of material action.
const (
	ClassPush    = "push"
	ClassRelease = "release"
	ClassDeploy  = "deploy"
	ClassMigrate = "migrate"
	ClassDelete  = "delete"
)

// AskCommand puts an assistant's material action to policy. An allow lets it run, this once. After a
// hold is approved, the same request is allowed once. All of it is the workstation's word.
type AskCommand struct {
	Harness  string   `json:"harness" enum:"claude,codex,cursor"`
	Classes  []string `json:"classes" minItems:"1" maxItems:"5" uniqueItems:"true" enum:"push,release,deploy,migrate,delete"`
	Forced   bool     `json:"forced" doc:"It is forced, recursive or remote, and so is hard to undo."`
	Command  Digest   `json:"command" doc:"Of the exact command, its folder, the branch and the remotes, under a key that stays on the workstation."`
	Checkout Checkout `json:"checkout"`
	Branch   string   `json:"branch,omitzero" maxLength:"255" pattern:"^[^\\x00-\\x1f\\x7f]*$" doc:"The one that is checked out, if any."`
	// Lookups are in the order in which they were answered.
	Lookups []IndexLookup `json:"lookups" maxItems:"32"`
	Text    string        `json:"text,omitzero" doc:"The command and its folder, for its approver, if the workstation opts in."`
	Kept
}

// An IndexLookup is the receipt of one answer of the code index, about the same repository.
type IndexLookup struct {
	Tool    string  `json:"tool" enum:"status,query,impact"`
	Receipt Digest  `json:"receipt"`
	State   Digest  `json:"state" doc:"Of the checkout that it described."`
	Age     Seconds `json:"age" minimum:"0"`
}

// Bare implements [Confidential].
func (r AskCommand) Bare() Action { r.Text = ""; return r }

// Action returns its name.
func (AskCommand) Action() string { return "command.ask" }
