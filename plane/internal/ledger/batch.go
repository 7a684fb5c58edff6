package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// A batch is the log as it will be if one transaction commits. It is the [View] on
// which stale requests are decided again.
type batch struct {
	ledger        *Ledger
	frontier      proof.Frontier
	latest, floor api.Time
	ended         bool
	remembered    map[store.Idempotency]store.Remembered
	written       map[api.Key]*engine.Record

	entries []sequenced
	results map[*pending]result
	stored  store.Batch
}

type sequenced struct {
	*api.Entry
	records []*engine.Record
}

func (l *Ledger) newBatch(remembered map[store.Idempotency]store.Remembered) *batch {
	l.advancing.Lock()
	defer l.advancing.Unlock()
	return &batch{
		ledger: l, frontier: l.frontier, floor: l.floor, ended: l.ended, remembered: remembered,
		written: map[api.Key]*engine.Record{}, results: map[*pending]result{},
		stored: store.Batch{Remember: map[store.Idempotency]store.Remembered{}},
	}
}

func (b *batch) Now() api.Time { return max(b.ledger.Now(), b.latest) }

func (b *batch) Record(ctx context.Context, key api.Key) (*engine.Record, error) {
	if r := b.written[key]; r != nil {
		return r, nil
	}
	return b.ledger.Record(ctx, key)
}

func (b *batch) Blob(ctx context.Context, digest api.Digest) ([]byte, error) {
	if slices.Contains(b.stored.Erase, digest) {
		return nil, store.ErrErased
	}
	if i := slices.IndexFunc(b.stored.Blobs, func(blob api.Blob) bool { return blob.Digest == digest }); i >= 0 {
		return b.stored.Blobs[i].Data, nil
	}
	return b.ledger.Blob(ctx, digest)
}

// fill takes requests in order, and returns the stale ones that it had no time for.
func (b *batch) fill(ctx context.Context, waiting []*pending) (rest []*pending) {
	var spent time.Duration
	for _, p := range waiting {
		if p.ctx.Err() != nil {
			continue // nobody is left to hear
		}
		if earlier, ok := b.recall(p.once); ok {
			b.results[p] = result{earlier: &earlier}
			continue
		}
		if b.ended {
			b.results[p] = result{err: ErrClosed}
			continue
		}
		// A time-out is always behind, and would hold the head's lock for as long again. Nothing in it rests on the time.
		if p.proposal != nil && p.proposal.Entry.Failure == api.FailTimeout {
			p.proposal.Entry.Time = max(p.proposal.Entry.Time, b.floor)
		}
		var err error
		if !b.current(p) {
			if spent >= redecideBudget {
				rest = append(rest, p)
				continue
			}
			start := time.Now()
			p.proposal, err = p.decide(ctx, b)
			spent += time.Since(start)
		}
		if err == nil {
			err = b.confirm(ctx, p.proposal)
		}
		if err == nil {
			err = b.add(p)
		}
		if err != nil {
			b.results[p] = result{err: err}
		}
	}
	return rest
}

func (b *batch) recall(once Once) (store.Remembered, bool) {
	if earlier, ok := b.stored.Remember[once.Key]; ok {
		return earlier, true
	}
	earlier, ok := b.remembered[once.Key]
	return earlier, ok
}

func (b *batch) current(p *pending) bool {
	if p.proposal == nil || p.proposal.Entry.Time < b.floor {
		return false
	}
	for _, reads := range [][]api.Read{p.proposal.Entry.Reads, p.proposal.Guards} {
		overwritten := slices.ContainsFunc(reads, func(r api.Read) bool { return b.written[r.Key] != nil })
		if overwritten || !b.ledger.cache.current(reads, p.size) {
			return false
		}
	}
	return true
}

func (b *batch) add(p *pending) error {
	entry := p.proposal.Entry
	entry.Index = b.frontier.Size()
	leaf, err := api.Marshal(entry)
	if len(leaf) > api.MaxEntryBytes {
		entry = p.proposal.Oversize()
		entry.Index = b.frontier.Size()
		leaf, err = api.Marshal(entry)
	}
	if err != nil {
		return err
	}
	records := recordsOf(entry)
	for _, r := range records {
		b.written[r.Key] = r
	}
	b.latest, b.floor = max(b.latest, entry.Time), max(b.floor, entry.Time.Add(-api.MaxClockLag))
	b.entries = append(b.entries, sequenced{entry, records})
	b.results[p], b.ended = result{entry: entry}, entry.Closes()

	b.stored.Entries = append(b.stored.Entries, store.Entry{Leaf: leaf, Hashes: b.frontier.Append(tlog.RecordHash(leaf))})
	b.keep(entry, p.proposal.Blobs)
	// A failure wrote nothing and may be passing, so a retry is decided afresh.
	if p.once != (Once{}) && entry.Failure == "" {
		b.stored.Remember[p.once.Key] = store.Remembered{Index: entry.Index, Asked: p.once.Asked}
	}
	return nil
}

// seal signs the batch's checkpoint, which goes nowhere but into its transaction.
func (b *batch) seal() (*store.Batch, error) {
	if len(b.entries) == 0 {
		return nil, nil
	}
	for key, r := range b.written {
		var value struct {
			State string `json:"state"`
		}
		if err := json.Unmarshal(r.Value, &value); err != nil {
			return nil, err
		}
		b.stored.Records = append(b.stored.Records, store.Record{Key: key, Version: r.Version, State: value.State, Value: r.Value})
	}
	checkpoint, err := b.ledger.signer.Checkpoint(b.frontier.Tree())
	b.stored.Head = store.Head{Size: b.frontier.Size(), Checkpoint: checkpoint}
	return &b.stored, err
}
