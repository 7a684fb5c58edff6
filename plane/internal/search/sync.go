package search

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Sync indexes the items that have changed, and drops all that was stored of those that have gone.
func (x *Index) Sync(ctx context.Context) (changed bool, err error) {
	err = x.sync(ctx, false, func(*manifest) { changed = true })
	return changed, err
}

// sync with afresh reads every item, and fails if any has a problem. finish edits the manifest that it promotes.
func (x *Index) sync(ctx context.Context, afresh bool, finish func(*manifest)) error {
	x.syncing.Lock()
	defer x.syncing.Unlock()
	for range maxRaces {
		began := time.Now()
		snap, err := x.load(ctx)
		if err != nil {
			return err
		}
		// They are read after the manifest, so that a plane which is behind takes nothing back.
		stamps, err := x.corpus.Stamps(ctx)
		if err != nil {
			return err
		}
		if !afresh && snap.pending(stamps) == 0 && len(snap.segments) == len(snap.Segments) {
			if x.swept == snap.Epoch {
				return nil
			}
			return x.sweep(ctx, false) // whoever promoted it may not have come so far
		}
		w := &writer{Index: x, epoch: snap.Epoch + 1, strict: afresh}
		if err := w.write(ctx, snap, stamps); err != nil {
			return err
		}
		promoted, err := x.update(ctx, func(m *manifest) bool {
			m.Epoch, m.Segments, m.Built, m.Took = m.Epoch+1, w.written, x.now(), time.Since(began).Milliseconds()
			finish(m)
			return m.Epoch == w.epoch
		})
		if err != nil {
			return err
		}
		if err := x.sweep(ctx, false); promoted || err != nil {
			return err
		}
	}
	return errStale
}

// A writer makes the segments of one epoch.
type writer struct {
	*Index
	epoch   int64
	strict  bool
	builder builder
	written []string
}

func (w *writer) write(ctx context.Context, snap *snapshot, stamps map[string]string) error {
	var kept []*segment
	wanted := maps.Clone(stamps)
	for _, s := range snap.segments {
		if !w.strict && !slices.ContainsFunc(s.Items, func(e entry) bool { return stamps[e.ID] != e.Stamp }) {
			kept = append(kept, s)
			for _, e := range s.Items {
				delete(wanted, e.ID)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		if err := w.add(ctx, id); err != nil {
			return err
		}
	}
	// The last segment takes in those that are not much larger, so that there are few small ones and no item is written often.
	slices.SortStableFunc(kept, func(a, b *segment) int { return cmp.Compare(a.size(), b.size()) })
	for ; len(kept) > 0 && kept[0].size() <= 2*w.builder.size() && kept[0].size() < fullSegment/2; kept = kept[1:] {
		for _, e := range kept[0].Items {
			if err := w.add(ctx, e.ID); err != nil {
				return err
			}
		}
	}
	for _, s := range kept {
		w.written = append(w.written, s.Name)
	}
	return w.flush(ctx)
}

func (w *writer) add(ctx context.Context, id string) error {
	item, err := w.corpus.Read(ctx, id)
	if err != nil || item.Stamp == "" {
		return err
	}
	if w.strict && item.Problem != "" {
		return errors.New(item.Problem)
	}
	// A large item has a segment to itself, so that no change of a small one writes it again.
	large := len(item.Passages) >= fullSegment/2
	if large {
		if err := w.flush(ctx); err != nil {
			return err
		}
	}
	if err := w.builder.add(id, item); err != nil {
		return err
	}
	if large || w.builder.size() >= fullSegment {
		return w.flush(ctx)
	}
	return nil
}

func (w *writer) flush(ctx context.Context) error {
	if w.builder.size() == 0 {
		return nil
	}
	name := fmt.Sprintf("%d-%s", w.epoch, newName())
	parts, err := w.builder.parts()
	w.builder, w.written = (builder{}), append(w.written, name)
	if err != nil {
		return err
	}
	return w.store.PutSegment(ctx, w.scope, name, parts)
}

func newName() string { return strings.ToLower(rand.Text()[:12]) }
