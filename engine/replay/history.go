package replay

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

var founding = api.InitWorkspace{}.Action()

// A history applies the rules that no single decision can: those about the entries before it.
type history struct {
	trust api.Trust
	seen  *table // the blobs cited and the requests decided

	home       api.Key    // of the workspace's own record; zero unless the first entry writes one
	bundle     api.Digest // the last one cited
	succession Succession
	closing    int64 // the index of the entry that closed the log, if one has
	latest     struct {
		time  api.Time
		index int64
	}
}

func blobMark(hex string) mark { return markOf("blob", hex) }

// admit takes each entry in turn.
func (h *history) admit(s *step) error {
	e := s.entry
	if err := h.cite(e); err != nil {
		return err
	}
	// Each rule must see every entry, whatever the others find.
	return cmp.Or(h.checkFounding(e), h.checkOpen(e), h.checkTime(e), h.checkOnce(e))
}

func (h *history) cite(e *api.Entry) error {
	cited := append([]api.Digest{e.Request}, e.Evidence...)
	if e.Bundle != h.bundle {
		h.bundle, cited = e.Bundle, append(cited, e.Bundle)
	}
	for _, digest := range cited {
		if _, err := h.seen.put(blobMark(digest.Hex()), nil); err != nil {
			return err
		}
	}
	return nil
}

// cited reports whether an entry cites the blob with a file name.
func (h *history) cited(name string) (bool, error) { return h.seen.get(blobMark(name), nil) }

func (h *history) checkFounding(e *api.Entry) error {
	founds := e.Action == founding && e.Verdict == api.Allow
	if e.Index > 0 {
		if founds {
			return faultf("the entry founds the workspace again, which only entry 0 may do")
		}
		return nil
	}
	i := slices.IndexFunc(e.Writes, func(w api.Write) bool { return w.As == engine.SlotWorkspace && w.Kind == record.KindWorkspace })
	if !founds || e.Principal != api.Plane || i < 0 {
		return faultf("the first entry must be an allowed %s by %s that writes the workspace", founding, api.Plane)
	}
	h.home = e.Writes[i].Key
	var pinned record.Workspace
	switch err := json.Unmarshal(e.Writes[i].Value, &pinned); {
	case err != nil:
		return faultf("the first entry's workspace cannot be read: %v", err)
	case pinned.Origin != h.trust.Origin:
		return foreignLog(pinned.Origin, h.trust)
	case pinned.LogKey != h.trust.LogKey:
		return faultf("the first entry pins another log key than the trusted one")
	case pinned.Bundle != e.Bundle:
		return faultf("the first entry pins another bundle than the one that decided it")
	case pinned.Log() != h.trust.Log() || pinned.Previous != nil && !h.trust.Follows(*pinned.Previous):
		return faultf("the first entry does not cite the log before it, as its origin has it")
	}
	h.succession.Previous = pinned.Previous
	return nil
}

func foreignLog(origin string, trust api.Trust) error {
	return faultf("the entry belongs to the log %q, not to the trusted %q", origin, trust.Origin).about("origin", origin)
}

func (h *history) checkTime(e *api.Entry) (err error) {
	if e.Index > 0 && e.Time < h.latest.time.Add(-api.MaxClockLag) {
		err = faultf("the entry's time, %s, is more than %s behind that of entry %d, %s", e.Time, api.MaxClockLag, h.latest.index, h.latest.time)
	}
	// After a fault the clock starts afresh, or one time far ahead would fault all that follow.
	if err != nil || e.Index == 0 || e.Time > h.latest.time {
		h.latest.time, h.latest.index = e.Time, e.Index
	}
	return err
}

// checkOnce refuses a request whose id was used before. The engine sees to a request that has a
// record, but one that was never held leaves none.
func (h *history) checkOnce(e *api.Entry) error {
	for _, r := range e.Reads {
		if r.As != engine.SlotHold || r.Version != 0 {
			continue
		}
		again, err := h.seen.put(markOf("request", r.ID), nil)
		if again {
			return faultf("the request %s was decided before, and was not held", r.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
