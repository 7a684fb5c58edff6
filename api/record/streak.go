package record

import "github.com/fabric-intelligence/fabric/api"

// NoteChecks is the note by which a provider says how the checks of a contact sheet came out:
// "passed", "failed" or, in a dry run that lacks some of the pictures, "incomplete".
const NoteChecks = "checks"

// KindStreak is the kind of a [Streak].
const KindStreak = "streak"

// The subjects of an approval node that say what is reviewed.
const (
	// SubjectFinal has the graph's digest, if the node is its final review.
	SubjectFinal = "final review"
	// SubjectSheet, and then a path, has the digest of a sheet that is shown.
	SubjectSheet = "sheet "
	// SubjectChecks, and then a node's name, has the receipt of a sheet that is shown.
	SubjectChecks = "checks of "
)

// Final is what a live run keeps for its graph's final review.
type Final struct {
	Ticket    string     `json:"ticket" doc:"jira:ID if Jira was asked, else the ticket's one spelling."`
	Approvers []string   `json:"approvers" doc:"The persons who resumed it, or approved any other part of it."`
	Flaw      string     `json:"flaw" doc:"What keeps it from counting: settled, stand-in, replanned or nothing."`
	Approval  api.Digest `json:"approval,omitzero" doc:"That of a person who had no hand in it, until the run succeeds."`
}

// A Streak has the latest runs that passed a graph's final review and then succeeded, one for each
// ticket. It is kept under the graph's digest, and is emptied when that review rejects a run.
type Streak struct {
	Meta
	Graph string       `json:"graph"`
	Runs  []StreakLine `json:"runs"`
}

// A StreakLine points at the evidence of one such run.
type StreakLine struct {
	Run      string     `json:"run"`
	Ticket   string     `json:"ticket"`
	Approval api.Digest `json:"approval"`
}

// Kind implements [Value].
func (Streak) Kind() string { return KindStreak }
