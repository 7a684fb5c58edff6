package foreman

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// between parts the entries of a turn.
	between = "\n\n"
	// outdated stands in place of a text that was cut.
	outdated = "\n[a long text, from before the files changed]"
)

// unread stands for the state of a checkout that could not be read, and so matches none.
var unread = api.Digest("sha256:" + strings.Repeat("0", 64))

// evidence is the latest of a session's work. A turn is as many whole entries in a row as fit its limit, so
// that a few small calls after a run of the tests do not push that out.
type evidence struct {
	// Entries are oldest first, and only those that the turns have room for.
	Entries []entry  `json:"entries"`
	At      api.Time `json:"at"`
	// State is the checkout's after the latest tool, whose id is Call.
	State api.Digest `json:"state,omitzero"`
	Call  string     `json:"call,omitzero"`
	// Tried is the checkout's state after the latest tool that had a result.
	Tried api.Digest `json:"tried,omitzero"`
}

// first reports whether a call is not the last one again, as it is when Cursor runs Claude Code's hooks too.
func (e *evidence) first(call string) bool {
	first := call == "" || call != e.Call
	e.Call = call
	return first
}

// saw notes the checkout's state. What was cut before a change says nothing of the work as it now is, and is dropped.
func (e *evidence) saw(state api.Digest) {
	if state = cmp.Or(state, unread); state != e.State && state != unread {
		for i, en := range e.Entries {
			if en.Cut {
				e.Entries[i] = entry{Text: strings.TrimSpace(en.Text[:en.Result] + outdated)}
			}
		}
	}
	e.State = state
}

// of returns the state that the evidence is of: an edit after the last run of anything leaves it behind.
func (e *evidence) of() api.Digest { return cmp.Or(e.Tried, e.State) }

func (e *evidence) add(next entry, now api.Time, limits record.WatchLimits) {
	if next.Text == "" {
		return
	}
	if e.Entries, e.At = append(e.Entries, next), now; next.Result != 0 {
		e.Tried = e.State
	}
	e.Entries = slices.Concat(e.pack(limits)...)
}

func (e *evidence) truncated() bool {
	return slices.ContainsFunc(e.Entries, func(en entry) bool { return en.Cut })
}

// turns returns them oldest first.
func (e *evidence) turns(limits record.WatchLimits) (turns []string) {
	for _, entries := range e.pack(limits) {
		var texts []string
		for _, en := range entries {
			texts = append(texts, en.Text)
		}
		turns = append(turns, strings.Join(texts, between))
	}
	return turns
}

// pack fills turns from the latest entry backwards.
func (e *evidence) pack(limits record.WatchLimits) (turns [][]entry) {
	for end := len(e.Entries); end > 0 && len(turns) < limits.Turns; {
		start, size := end-1, e.Entries[end-1].size()
		for start > 0 && size+len(between)+e.Entries[start-1].size() <= limits.Characters {
			start--
			size += len(between) + e.Entries[start].size()
		}
		turns, end = append(turns, e.Entries[start:end]), start
	}
	slices.Reverse(turns)
	return turns
}

func (en entry) size() int { return utf8.RuneCountInString(en.Text) }
