package replay

import (
	"context"
	"io/fs"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// A Sound entry has passed its own checks. The export as a whole may yet fail.
type Sound struct {
	*api.Entry
	// Replayed is false if it could not be decided again: it records a failure, or its input was erased.
	Replayed bool
	// Expired means that its input was erased, and by retention alone.
	Expired bool
	// Profile is that of its bundle, if that was loaded.
	Profile string
	state   *state
}

// Found returns a record as the entry found it. It works only during the visit.
func (s Sound) Found(key api.Key) (*engine.Record, error) { return s.state.at(s.Index, key) }

// Read is [VerifyAgainst], and in the same pass calls visit with each entry in order, until
// it finds a problem. Nothing that visit saw is to be believed unless the report is OK.
func Read(ctx context.Context, export fs.FS, anchors Anchors, progress func(done, total int64), visit func(Sound) error) (Report, error) {
	return verify(ctx, export, anchors, progress, visit, patience)
}

// show visits an entry that has been counted.
func (v *verifier) show(s *step, bundle *engine.Bundle, replayed bool) error {
	if v.visit == nil || s.entry == nil || len(v.findings.listed) > 0 || len(v.state.lost) > 0 {
		return nil
	}
	sound := Sound{Entry: s.entry, Replayed: replayed, Expired: s.expired, state: v.state}
	if bundle != nil {
		sound.Profile = bundle.Settings.Profile.Name
	}
	return v.visit(sound)
}
