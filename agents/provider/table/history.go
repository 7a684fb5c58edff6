package table

import (
	"slices"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/api/rows"
)

// maxAppends is how many of a sheet's are remembered.
const maxAppends = 10_000

// A history is the appends without a key column that this workstation has made to one sheet. A CSV
// file has no room for their keys, so they are in the agent's memory, which the file's lock covers.
//
// An append is entered before its file is published, and that may then fail, or the agent die. So
// the latest counts only while the sheet has more such rows than it had before, and the next write
// settles it, since the row of that write could be taken for its own.
type history struct {
	Appends []entry `json:"appends"`
	// Latest is the request of the last of those, until it is settled.
	Latest *rows.Request `json:"latest,omitzero"`

	settled bool
}

// An entry has the call's key, and how many rows had its cells before it.
type entry struct {
	Key    string `json:"key"`
	Before int    `json:"before,omitzero"`
}

func (d *document) topic() string { return "table " + d.File.Root() + d.File.Key() + d.sheet }

// recall returns the appends that took effect.
func (d *document) recall(call provider.Call) (h history, err error) {
	if err := call.Memory.Recall(d.topic(), &h); err != nil || h.Latest == nil || len(h.Appends) == 0 {
		return h, err
	}
	last := len(h.Appends) - 1
	if t, err := rows.Find(d.grid, h.Latest.HeaderRow); err != nil || len(t.Alike(*h.Latest)) <= h.Appends[last].Before {
		h.Appends = h.Appends[:last]
	}
	h.Latest, h.settled = nil, true
	return h, nil
}

// own returns the number of the row that a key has added, or 0 if it has added none that is still there.
func (h history) own(key string, alike rows.Alike) int {
	if i := slices.IndexFunc(h.Appends, func(e entry) bool { return e.Key == key }); i >= 0 {
		return alike.After(h.Appends[i].Before)
	}
	return 0
}

// enter is for a write that is about to be published.
func (d *document) enter(call provider.Call, h history, c rows.Change) error {
	if d.Unkeyed(call.Capability) {
		h.Appends = slices.DeleteFunc(h.Appends, func(e entry) bool { return e.Key == call.Key })
		h.Appends = append(h.Appends[max(0, len(h.Appends)+1-maxAppends):], entry{call.Key, len(c.Alike)})
		h.Latest = &rows.Request{HeaderRow: d.HeaderRow, Row: d.Row}
	} else if !h.settled {
		return nil
	}
	return call.Memory.Keep(d.topic(), h)
}
