package sqlite

import (
	"context"
	"errors"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

func (l *log) Append(ctx context.Context, keys []store.Idempotency, build func(store.Head, map[store.Idempotency]store.Remembered) (*store.Batch, error)) error {
	if l.workspace == "" || !column.Storable(l.workspace) {
		return fmt.Errorf("%.80q cannot name a workspace", l.workspace)
	}
	entry, _ := l.db.heads.LoadOrStore(l.workspace, newMutex())
	mu := entry.(mutex)
	if err := mu.lock(ctx); err != nil {
		return err
	}
	defer mu.unlock()

	head, remembered, err := l.look(ctx, keys)
	if err != nil {
		return fmt.Errorf("read the head: %w", err)
	}
	batch, err := build(head, remembered)
	if err != nil || batch == nil {
		return err
	}
	if head.Size+int64(len(batch.Entries)) != batch.Head.Size {
		return fmt.Errorf("%d entries do not take the log from size %d to %d", len(batch.Entries), head.Size, batch.Head.Size)
	}
	err = l.db.writer.transact(ctx, func(tx *statements) error { return l.write(ctx, tx, head.Size, batch) })
	if len(batch.Erase) > 0 {
		l.db.writer.scrub()
	}
	return err
}

// look reads through the writer. A reader's page cache is emptied by every commit, and
// these are the very pages that the batch will write.
func (l *log) look(ctx context.Context, keys []store.Idempotency) (head store.Head, remembered map[store.Idempotency]store.Remembered, err error) {
	remembered = map[store.Idempotency]store.Remembered{}
	err = l.db.writer.transact(ctx, func(tx *statements) (err error) {
		for _, key := range keys {
			switch r, err := l.recall(ctx, tx, key); {
			case err == nil:
				remembered[key] = r
			case !errors.Is(err, store.ErrNotFound):
				return err
			}
		}
		head, err = l.head(ctx, tx)
		return err
	})
	return head, remembered, err
}

// write inserts a row at a time. A statement of many rows could fail part-way, so
// SQLite would copy each page that it touches to a statement journal.
func (l *log) write(ctx context.Context, tx *statements, first int64, b *store.Batch) error {
	var hashes []byte
	for i, e := range b.Entries {
		hashes = hashes[:0]
		for _, h := range e.Hashes {
			hashes = append(hashes, h[:]...)
		}
		position := first + int64(i)
		err := tx.exec(ctx, `INSERT INTO entries (workspace, position, hashes, leaf) VALUES (?, ?, ?, ?)`,
			l.workspace, position, column.NotNull(hashes), column.NotNull(e.Leaf))
		if err != nil {
			return fmt.Errorf("store entry %d: %w", position, err)
		}
	}
	for _, r := range b.Records {
		if err := l.writeRecord(ctx, tx, r); err != nil {
			return fmt.Errorf("store record %.200q at version %d: %w", r.Key, r.Version, err)
		}
	}
	for _, blob := range b.Blobs {
		if len(blob.Data) == 0 && blob.Digest != api.DigestOf(nil) {
			continue // cited without its data
		}
		err := tx.exec(ctx, `
			INSERT INTO blobs (workspace, digest, data) VALUES (?, ?, ?)
			ON CONFLICT DO UPDATE SET data = excluded.data WHERE length(data) = 0`,
			l.workspace, column.Sum(blob.Digest), column.NotNull(blob.Data))
		if err != nil {
			return fmt.Errorf("store blob %.80q: %w", blob.Digest, err)
		}
	}
	if err := l.erase(ctx, tx, b.Erase); err != nil {
		return err
	}
	for key, r := range b.Remember {
		err := tx.exec(ctx, `INSERT INTO idempotency (workspace, key, position, asked) VALUES (?, ?, ?, ?)`,
			l.workspace, key[:], r.Index, r.Asked[:])
		if err != nil {
			return fmt.Errorf("store the idempotency key of entry %d: %w", r.Index, err)
		}
	}
	return tx.exec(ctx, `
		INSERT INTO heads (workspace, size, checkpoint) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET size = excluded.size, checkpoint = excluded.checkpoint`,
		l.workspace, b.Head.Size, column.NotNull(b.Head.Checkpoint))
}

func (l *log) writeRecord(ctx context.Context, tx *statements, r store.Record) error {
	if !column.Storable(r.Kind, r.ID, r.State) {
		return errors.New("its kind, id and state must be UTF-8 without NUL")
	}
	// A version that does not rise becomes 0, which the table refuses.
	return tx.exec(ctx, `
		INSERT INTO records (workspace, kind, id, version, state, value) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET
			version = iif(excluded.version > version, excluded.version, 0),
			state = excluded.state, value = excluded.value`,
		l.workspace, r.Kind, r.ID, r.Version, r.State, column.NotNull(r.Value))
}

func (l *log) See(ctx context.Context, sightings []store.Sighting) error {
	if len(sightings) == 0 {
		return nil
	}
	return l.db.writer.transact(ctx, func(tx *statements) error {
		for _, s := range sightings {
			if l.workspace == "" || !column.Storable(l.workspace, s.Agent) {
				return fmt.Errorf("%.80q in %.80q cannot name an agent", s.Agent, l.workspace)
			}
			err := tx.exec(ctx, `
				INSERT INTO sightings (workspace, agent, seen, until, skew) VALUES (?, ?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET seen = excluded.seen, until = excluded.until, skew = excluded.skew
				WHERE excluded.seen >= seen`,
				l.workspace, s.Agent, int64(s.Seen), int64(s.Until), s.Skew)
			if err != nil {
				return fmt.Errorf("store a sighting of %s: %w", s.Agent, err)
			}
		}
		return nil
	})
}
