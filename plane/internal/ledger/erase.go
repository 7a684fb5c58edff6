package ledger

import (
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// ErrOvertaken is returned for a proposal whose [Search] a later entry has outdated. Nothing was logged.
var ErrOvertaken = errors.New("another decision changed what this one had found")

// A Search is something found in the log that no read by key can keep current, such as that nothing cites a blob.
type Search struct {
	// Size is that of the log when it began.
	Size int64
	// Outdates is shown each entry from there on. If it is true of one, the proposal is not allowed on this search.
	Outdates func(*api.Entry) bool
}

// confirm makes a search as serialisable as a read.
func (b *batch) confirm(ctx context.Context, p *Proposal) error {
	if p.Search.Outdates == nil || p.Entry.Verdict != api.Allow {
		return nil
	}
	for leaf, err := range b.ledger.Leaves(ctx, p.Search.Size, b.ledger.Head().Size) {
		if err != nil {
			return err
		}
		if p.Search.Outdates(leaf.Entry) {
			return ErrOvertaken
		}
	}
	if slices.ContainsFunc(b.entries, func(e sequenced) bool { return p.Search.Outdates(e.Entry) }) {
		return ErrOvertaken
	}
	return nil
}

// keep adds an entry's blobs, and what it erases. The store erases last, so a blob that comes again is taken off that list.
func (b *batch) keep(entry *api.Entry, blobs []api.Blob) {
	b.stored.Blobs = append(b.stored.Blobs, blobs...)
	for _, blob := range blobs {
		b.stored.Erase = slices.DeleteFunc(b.stored.Erase, func(d api.Digest) bool { return d == blob.Digest })
	}
	b.stored.Erase = append(b.stored.Erase, entry.Erases...)
}
