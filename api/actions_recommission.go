package api

// CloseWorkspace makes its own decision the last entry of the log. See [Entry.Closes].
type CloseWorkspace struct {
	Reason  string     `json:"reason,omitzero" maxLength:"4000"`
	Abandon bool       `json:"abandon" required:"false" doc:"Close even if operations are running or unknown."`
	Found   *Unsettled `json:"found,omitzero" doc:"The plane fills it in."`
	Order   Digest     `json:"order,omitzero" doc:"When the plane asks: the workspace.condemn request, in system."`
}

// Unsettled is the operations that were running or unknown under one emergency stop.
// Nothing starts while that is in force, so there can only be fewer later.
type Unsettled struct {
	Stop       Digest   `json:"stop" doc:"The request that made it."`
	Count      int      `json:"count"`
	Operations []string `json:"operations" doc:"The first 100."`
}

// CondemnWorkspace is asked in [System], and has the plane close a log whose own admins or policy cannot.
type CondemnWorkspace struct {
	Name   string `json:"name" pattern:"^[a-z][a-z0-9_.-]{0,62}$"`
	Log    int    `json:"log" minimum:"1" doc:"Which of its logs, from 1."`
	Reason string `json:"reason,omitzero" maxLength:"4000"`
}

// Recommission is asked in [System], and gives a workspace whose log is closed a new one.
type Recommission struct {
	CreateWorkspace
	Log        int         `json:"log" minimum:"1" doc:"The closed log, from 1."`
	KeepPolicy bool        `json:"keep_policy" required:"false" doc:"Begin with the closed log's bundle, not with that of system."`
	Reason     string      `json:"reason,omitzero" maxLength:"4000"`
	Found      *Succession `json:"found,omitzero" doc:"The plane fills it in, if the log is closed."`
}

// A Succession is what a new log's first entry would pin.
type Succession struct {
	Previous Predecessor `json:"previous"`
	Bundle   Digest      `json:"bundle"`
	Refusal  string      `json:"refusal" doc:"Why that bundle would not allow the first entry, or nothing."`
}

// The actions' names.

func (CloseWorkspace) Action() string   { return "workspace.close" }
func (CondemnWorkspace) Action() string { return "workspace.condemn" }
func (Recommission) Action() string     { return "workspace.recommission" }
