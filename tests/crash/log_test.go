package crash

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// An export is the whole log.
type export struct {
	w       *world
	dir     string
	entries []api.Entry
}

func (w *world) verify() export {
	w.Helper()
	return w.load(w.Verify())
}

// exported returns the folder of an export that has not been verified.
func (w *world) exported() string {
	w.Helper()
	dir := filepath.Join(w.TempDir(), "export")
	w.Fabric("--as", "auditor", "audit", "export", dir).Exits(0)
	return dir
}

func (w *world) load(dir string) export {
	w.Helper()
	x := export{w: w, dir: dir}
	for line := range bytes.Lines(x.read(api.ExportEntries)) {
		var e api.Entry
		w.must(json.Unmarshal(line, &e))
		if e.Index != int64(len(x.entries)) {
			w.Fatalf("entry %d follows entry %d", e.Index, len(x.entries)-1)
		}
		x.entries = append(x.entries, e)
	}
	return x
}

func (x export) read(name string) []byte {
	x.w.Helper()
	data, err := os.ReadFile(filepath.Join(x.dir, name))
	x.w.must(err)
	return data
}

func (x export) request(e api.Entry) (r api.Request) {
	x.w.Helper()
	x.w.must(json.Unmarshal(x.read(api.ExportBlob(e.Request)), &r))
	return r
}

// holds checks that a decision is in the log as it was heard.
func (x export) holds(d api.Decision) {
	x.w.Helper()
	if d.Index >= int64(len(x.entries)) {
		x.w.Fatalf("decision %d was heard, and the log has %d entries", d.Index, len(x.entries))
	}
	if e := x.entries[d.Index]; x.request(e).ID != d.ID || e.Verdict != d.Verdict || e.Time != d.Time {
		x.w.Fatalf("%+v was heard, and the log has %+v", d, e)
	}
}

// submitted checks that the test's submissions are those that were heard, by ticket: each
// once, at its index, and no other.
func (x export) submitted(heard map[string]api.Decision) {
	x.w.Helper()
	for _, d := range heard {
		x.holds(d)
	}
	for _, e := range x.entries[x.w.began:] {
		var submit api.Submit
		if e.Action != submit.Action() || e.Failure == api.FailTimeout {
			continue
		}
		x.w.must(json.Unmarshal(x.request(e).Body, &submit))
		if d := heard[submit.Ticket]; d.Index != e.Index {
			x.w.Fatalf("entry %d submits %q, which was heard as decision %d", e.Index, submit.Ticket, d.Index)
		}
	}
}

// count returns how often the test had an action decided so. A gate that a starved
// machine timed out decided nothing.
func (x export) count(action api.Action, verdict api.Verdict) (n int) {
	for _, e := range x.entries[x.w.began:] {
		if e.Action == action.Action() && e.Verdict == verdict && e.Failure != api.FailTimeout {
			n++
		}
	}
	return n
}

// went checks every state that the log gave an operation. A receipt that was decided twice
// would show as one more state, or as a refusal.
func (x export) went(id string, oneOf ...string) {
	x.w.Helper()
	var states []string
	for _, e := range x.entries {
		for _, write := range e.Writes {
			if write.Key == (api.Key{Kind: record.KindOperation, ID: id}) {
				var op record.Operation
				x.w.must(json.Unmarshal(write.Value, &op))
				states = append(states, string(op.State))
			}
		}
	}
	if got := strings.Join(states, " "); !slices.Contains(oneOf, got) {
		x.w.Errorf("%s went %q, want %q", id, got, oneOf)
	}
	if n := x.count(api.Finish{}, api.Deny); n > 0 {
		x.w.Errorf("%d receipts were refused", n)
	}
}

// What an operation's states are when it runs once: at once, after an offer that came to
// nothing, and with nobody to say how it ended.
const (
	straight  = "queued running succeeded"
	reoffered = "queued running " + straight
	lost      = "queued running unknown"
)
