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

// Lineage returns what all the origins of a workspace's logs start with, and which of them this is.
// Only those after the first end in their number.
func (t Trust) Lineage() (stem string, n int) {
	stem, n = SplitLog(t.Origin)
	return stem, max(n, 1)
}

// Succeeds reports whether t is a later log of the same workspace, on the same plane, as another.
func (t Trust) Succeeds(earlier Trust) bool {
	stem, n := t.Lineage()
	earlierStem, earlierN := earlier.Lineage()
	return stem == earlierStem && n > earlierN
}

// A Predecessor is a closed log, as the one after it cites it.
type Predecessor struct {
	Log int `json:"log" doc:"Which of the workspace's logs it is, from 1."`
	Trust
	Checkpoint string `json:"checkpoint" doc:"Its last."`
	Manifest   Digest `json:"manifest" doc:"Of the file SHA256SUMS in its export."`
}
