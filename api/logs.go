package api

import (
	"strconv"
	"strings"
)

// A workspace has one log until it is recommissioned. Its logs count from 1. Wherever a
// workspace is named, NAME means its latest log, and NAME@N that log alone.

// LogName returns the name of one log of a workspace.
func LogName(workspace string, n int) string { return workspace + "@" + strconv.Itoa(n) }

// SplitLog undoes [LogName]. Any other name comes back whole, with 0.
func SplitLog(name string) (workspace string, n int) {
	workspace, number, _ := strings.Cut(name, "@")
	if n, _ = strconv.Atoi(number); n < 1 || LogName(workspace, n) != name {
		return name, 0
	}
	return workspace, n
}

// Log returns which of its workspace's logs t is. Only the origins of those after the first end in their number.
func (t Trust) Log() int {
	_, n := SplitLog(t.Origin)
	return max(n, 1)
}

// Succeeds reports whether t is a later log of the same workspace, on the same plane, than another.
func (t Trust) Succeeds(earlier Trust) bool {
	stem, _ := SplitLog(t.Origin)
	earlierStem, _ := SplitLog(earlier.Origin)
	return stem == earlierStem && t.Log() > earlier.Log()
}

// Closes reports whether an entry is its log's last. The plane asks only on the order of [System],
// which the workspace's own policy cannot refuse, since that policy may be what is broken.
func (e *Entry) Closes() bool {
	return e.Action == CloseWorkspace{}.Action() && (e.Verdict == Allow || e.Principal == Plane)
}

// A Predecessor is a closed log, as the one after it cites it.
type Predecessor struct {
	Number int `json:"log" doc:"Which of the workspace's logs it is, from 1."`
	Trust
	Checkpoint string `json:"checkpoint" doc:"Its last."`
	Manifest   Digest `json:"manifest" doc:"Of the file SHA256SUMS in its export."`
}

// Follows reports whether t is the very next log after p.
func (t Trust) Follows(p Predecessor) bool {
	return t.Succeeds(p.Trust) && p.Log() == p.Number && t.Log() == p.Number+1
}
