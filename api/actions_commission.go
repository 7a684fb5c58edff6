package api

// A Commission is the scope within which one graph may run unattended.
type Commission struct {
	Name     string   `json:"name" pattern:"^[a-z][a-z0-9_.-]{0,62}$"`
	Graph    string   `json:"graph" maxLength:"80" doc:"NAME@VERSION."`
	Starters []string `json:"starters" required:"false" maxItems:"64" doc:"Who may start a run: names, role:ROLE and group:GROUP."`
	Agents   []string `json:"agents" minItems:"1" maxItems:"256"`
	Read     []Path   `json:"read" required:"false" maxItems:"64" doc:"The folders that it may read, besides those that it may write."`
	Write    []Path   `json:"write" required:"false" maxItems:"64"`

	Inputs map[string]JSON  `json:"inputs" required:"false" maxProperties:"64" doc:"Inputs that are the same for every run."`
	Bounds map[string]Bound `json:"bounds" required:"false" maxProperties:"256" doc:"By inputs.NAME or STEP.ARGUMENT."`

	Runs    int  `json:"runs" minimum:"1" doc:"Its budget."`
	Expires Time `json:"expires"`

	Procedure string `json:"procedure" required:"false" maxLength:"2000" doc:"The address of the written procedure that it follows."`
	Schedule  string `json:"schedule" required:"false" maxLength:"200" doc:"Five cron fields, or @every DURATION. In UTC, unless it starts with CRON_TZ=ZONE."`
	Query     string `json:"query" required:"false" maxLength:"2000" doc:"JQL. Each ticket that it finds gets one run."`
}

// A Bound limits a value, or each element of a list.
type Bound struct {
	Minimum *float64 `json:"minimum,omitzero"`
	Maximum *float64 `json:"maximum,omitzero"`
	OneOf   []JSON   `json:"one_of,omitempty" maxItems:"256"`
}

// CreateCommission grants a commission. The seal is the plane's copy of it, which later decisions cite.
type CreateCommission struct {
	Commission Commission `json:"commission"`
	PlaneSealed
}

// RecheckCommission brings a commission up to the workspace's epoch, or suspends it.
type RecheckCommission struct {
	Name    string   `json:"name" maxLength:"63"`
	Version int64    `json:"version" doc:"Of its record."`
	Regrant *Regrant `json:"regrant,omitzero" doc:"After an activation."`
}

// ResumeCommission puts a suspended commission back to work, under its procedure as that is now.
type ResumeCommission struct {
	Name string `json:"name" maxLength:"63"`
}

// RevokeCommission ends a commission.
type RevokeCommission struct {
	Name   string `json:"name" maxLength:"63"`
	Reason string `json:"reason,omitzero" maxLength:"4000"`
}

// ExpireCommission ends a commission whose time has passed.
type ExpireCommission struct {
	Name    string `json:"name" maxLength:"63"`
	Version int64  `json:"version" doc:"Of its record."`
}

// ObserveProcedure records what the plane saw of a procedure. The seal says what that was.
type ObserveProcedure struct {
	Source  string `json:"source" maxLength:"2000"`
	Version int64  `json:"version" doc:"Of its record, before the fetch."`
	PlaneSealed
}

// The actions' names.

func (CreateCommission) Action() string  { return "commission.create" }
func (RecheckCommission) Action() string { return "commission.recheck" }
func (ResumeCommission) Action() string  { return "commission.resume" }
func (RevokeCommission) Action() string  { return "commission.revoke" }
func (ExpireCommission) Action() string  { return "commission.expire" }
func (ObserveProcedure) Action() string  { return "procedure.observe" }
