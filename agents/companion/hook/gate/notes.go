package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

const (
	// oneCall is how far apart the events and hooks of one call may run.
	oneCall = time.Minute
	// holdsKept is how long a held request is remembered after it was last asked about.
	holdsKept = 7 * 24 * time.Hour
	lockPoll  = 5 * time.Millisecond
)

// A note is the last answer for a command on a checkout. It holds none of the command.
type note struct {
	// Of is the digest of the call alone, on any checkout. Only the call's latest note has it.
	Of      api.Digest  `json:"of,omitzero"`
	Verdict api.Verdict `json:"verdict"`
	Says    string      `json:"says,omitzero"`
	Request string      `json:"request,omitzero"`
	At      time.Time   `json:"at"`
	Session string      `json:"session"`
	Call    string      `json:"call,omitzero"`
	// Seen names each hook and event that has had this answer.
	Seen []api.Digest `json:"seen"`
}

// sameCall reports whether an event is of the call that was answered. Where ids cannot tell, as Cursor's
// beforeShellExecution has none, a hook that sees the same kind of event again sees another call.
func (n note) sameCall(e hook.Event, installed string, now time.Time) bool {
	switch {
	case n.Verdict == "" || n.Verdict == api.Hold || n.Session != e.Session || now.Sub(n.At).Abs() > oneCall:
		return false
	case n.Call != "" && e.Call != "":
		return n.Call == e.Call
	}
	return !slices.Contains(n.Seen, sighting(e, installed))
}

func (n note) seenBy(e hook.Event, installed string) note {
	if n.Call = cmp.Or(n.Call, e.Call); !slices.Contains(n.Seen, sighting(e, installed)) {
		n.Seen = append(n.Seen, sighting(e, installed))
	}
	return n
}

func sighting(e hook.Event, installed string) api.Digest {
	return api.DigestOf(fmt.Append(nil, e.Call == "", installed))
}

// notes are locked while the plane is asked, so that of two hooks for one call, one asks and the other reads.
type notes struct {
	path string
	lock *flock.Flock
	all  map[api.Digest]note
}

func openNotes(ctx context.Context, h home.Home, now time.Time) (*notes, error) {
	n := &notes{path: h.Path("gate.json"), lock: flock.New(h.Path("gate.json.lock"))}
	if _, err := n.lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, fmt.Errorf("locking %s: %w", n.path, err)
	}
	if credential.ReadSecret(n.path, &n.all) != nil || n.all == nil {
		n.all = map[api.Digest]note{} // without notes the plane is asked, which is safe
	}
	maps.DeleteFunc(n.all, func(_ api.Digest, old note) bool {
		return now.Sub(old.At) > holdsKept || now.Sub(old.At) > oneCall && old.Verdict != api.Hold
	})
	return n, nil
}

func (n *notes) of(ask api.AskCommand) note { return n.all[keyOf(ask)] }

// heldElsewhere returns the request for which a call was last held, if that was on another checkout.
func (n *notes) heldElsewhere(ask api.AskCommand, call api.Digest) (request string) {
	for key, old := range n.all {
		if old.Of == call && old.Verdict == api.Hold && key != keyOf(ask) {
			return old.Request
		}
	}
	return ""
}

// keep does not fail, since the plane's answer stands. A lost note only makes the next event ask again.
func (n *notes) keep(ask api.AskCommand, next note) {
	for key, old := range n.all {
		if old.Of == next.Of {
			old.Of = ""
			n.all[key] = old
		}
	}
	n.all[keyOf(ask)] = next
	_ = credential.WriteSecret(n.path, n.all)
}

func (n *notes) close() { _ = n.lock.Close() }

func keyOf(ask api.AskCommand) api.Digest {
	return api.DigestOf([]byte(ask.Command + ask.Checkout.State))
}
