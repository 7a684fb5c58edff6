package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// rollbackTimeout bounds a rollback, which outlives its caller's context.
const rollbackTimeout = 5 * time.Second

func (l *log) Append(ctx context.Context, keys []store.Idempotency, build func(store.Head, map[store.Idempotency]store.Remembered) (*store.Batch, error)) error {
	if l.workspace == "" || !column.Storable(l.workspace) {
		return fmt.Errorf("%.80q cannot name a workspace", l.workspace)
	}
	conn, err := l.db.appends.Acquire(ctx)
	if err != nil {
		return err
	}
	defer release(ctx, conn)

	head, remembered, err := l.lock(ctx, conn, keys)
	if err != nil {
		return fmt.Errorf("lock the head: %w", err)
	}
	batch, err := build(head, remembered)
	if err != nil || batch == nil {
		return err
	}
	if head.Size+int64(len(batch.Entries)) != batch.Head.Size {
		return fmt.Errorf("%d entries do not take the log from size %d to %d", len(batch.Entries), head.Size, batch.Head.Size)
	}
	return l.commit(ctx, conn, head.Size, batch)
}

// release ends any open transaction. Should that fail, the pool closes the connection.
func release(ctx context.Context, conn *pgxpool.Conn) {
	defer conn.Release()
	if conn.Conn().PgConn().TxStatus() != 'I' {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rollbackTimeout)
		defer cancel()
		_, _ = conn.Exec(ctx, `ROLLBACK`)
	}
}

// lock begins a transaction that holds the head's lock.
//
// An empty log has no row to lock, so one is inserted, and a rival's insert waits for
// this transaction to end. The keys are read by a later statement than the one that
// waits, and so on a snapshot that includes the last holder's commit.
func (l *log) lock(ctx context.Context, conn *pgxpool.Conn, keys []store.Idempotency) (head store.Head, remembered map[store.Idempotency]store.Remembered, err error) {
	remembered = map[store.Idempotency]store.Remembered{}
	var b pgx.Batch
	b.Queue(`BEGIN`)
	b.Queue(setTenant, l.workspace)
	b.Queue(`
		INSERT INTO heads (workspace) VALUES ($1)
		ON CONFLICT (workspace) DO UPDATE SET size = heads.size
		RETURNING size, checkpoint`, l.workspace,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&head.Size, &head.Checkpoint) })
	if len(keys) > 0 {
		raw := make([][]byte, len(keys))
		for i := range keys {
			raw[i] = keys[i][:]
		}
		b.Queue(`SELECT key, position, asked FROM idempotency WHERE workspace = $1 AND key = ANY ($2)`, l.workspace, raw).
			Query(func(rows pgx.Rows) error {
				var key store.Idempotency
				var r store.Remembered
				_, err := pgx.ForEachRow(rows, []any{(*bytes16)(&key), &r.Index, (*bytes16)(&r.Asked)}, func() error {
					remembered[key] = r
					return nil
				})
				return err
			})
	}
	err = conn.SendBatch(ctx, &b).Close()
	return head, remembered, err
}

// commit sends the batch and COMMIT together. The server skips the rest of a pipeline
// after an error, so every check on the batch must be one that raises an error there.
func (l *log) commit(ctx context.Context, conn *pgxpool.Conn, first int64, batch *store.Batch) error {
	var p pipeline
	l.queueEntries(&p, first, batch.Entries)
	l.queueRecords(&p, batch.Records)
	l.queueBlobs(&p, batch.Blobs)
	l.queueErasure(&p, batch.Erase)
	l.queueKeys(&p, batch.Remember)
	p.queue(`UPDATE heads SET size = $2, checkpoint = $3 WHERE workspace = $1`,
		l.workspace, batch.Head.Size, column.NotNull(batch.Head.Checkpoint))
	p.queue(`COMMIT`)

	err := p.send(ctx, conn.Conn())
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.ConstraintName == "records_version_check" {
		return fmt.Errorf("a record's version does not exceed the stored one: %w", err)
	}
	return err
}

func (l *log) queueEntries(p *pipeline, first int64, entries []store.Entry) {
	if len(entries) == 0 {
		return
	}
	hashes, leaves := make([][]byte, len(entries)), make([][]byte, len(entries))
	for i, e := range entries {
		hashes[i], leaves[i] = make([]byte, 0, len(e.Hashes)*tlog.HashSize), column.NotNull(e.Leaf)
		for _, h := range e.Hashes {
			hashes[i] = append(hashes[i], h[:]...)
		}
	}
	p.queue(`
		INSERT INTO entries (workspace, position, hashes, leaf)
		SELECT $1, $2::bigint + generate_subscripts($3::bytea[], 1) - 1, unnest($3), unnest($4::bytea[])`,
		l.workspace, first, hashes, leaves)
}

func (l *log) queueRecords(p *pipeline, records []store.Record) {
	n := len(records)
	if n == 0 {
		return
	}
	kinds, ids, states := make([]string, n), make([]string, n), make([]string, n)
	versions, values := make([]int64, n), make([][]byte, n)
	for i, r := range records {
		kinds[i], ids[i], versions[i], states[i], values[i] = r.Kind, r.ID, r.Version, r.State, column.NotNull(r.Value)
	}
	// A version that does not rise becomes 0, which the table refuses.
	p.queue(`
		INSERT INTO records (workspace, kind, id, version, state, value)
		SELECT $1, unnest($2::text[]), unnest($3::text[]), unnest($4::bigint[]), unnest($5::text[]), unnest($6::bytea[])
		ON CONFLICT (workspace, kind, id) DO UPDATE SET
			version = CASE WHEN excluded.version > records.version THEN excluded.version ELSE 0 END,
			state = excluded.state, value = excluded.value`,
		l.workspace, kinds, ids, versions, states, values)
}

func (l *log) queueBlobs(p *pipeline, blobs []api.Blob) {
	sums, data := make([][]byte, 0, len(blobs)), make([][]byte, 0, len(blobs))
	queued := make(map[api.Digest]bool, len(blobs)) // one statement may not update a row twice
	for _, blob := range blobs {
		if len(blob.Data) == 0 && blob.Digest != api.DigestOf(nil) || queued[blob.Digest] {
			continue // cited without its data
		}
		queued[blob.Digest] = true
		sums, data = append(sums, column.Sum(blob.Digest)), append(data, column.NotNull(blob.Data))
	}
	if len(sums) == 0 {
		return
	}
	p.queue(`
		INSERT INTO blobs (workspace, digest, data)
		SELECT $1, unnest($2::bytea[]), unnest($3::bytea[])
		ON CONFLICT (workspace, digest) DO UPDATE SET data = excluded.data WHERE length(blobs.data) = 0`,
		l.workspace, sums, data)
}

func (l *log) queueErasure(p *pipeline, digests []api.Digest) {
	if len(digests) == 0 {
		return
	}
	sums := make([][]byte, len(digests))
	for i, digest := range digests {
		sums[i] = column.Sum(digest)
	}
	p.queue(`UPDATE blobs SET data = '' WHERE workspace = $1 AND digest = ANY ($2::bytea[])`, l.workspace, sums)
}

func (l *log) queueKeys(p *pipeline, remember map[store.Idempotency]store.Remembered) {
	n := len(remember)
	if n == 0 {
		return
	}
	keys, positions, asked := make([][]byte, 0, n), make([]int64, 0, n), make([][]byte, 0, n)
	for key, r := range remember {
		keys, positions, asked = append(keys, key[:]), append(positions, r.Index), append(asked, r.Asked[:])
	}
	p.queue(`
		INSERT INTO idempotency (workspace, key, position, asked)
		SELECT $1, unnest($2::bytea[]), unnest($3::bigint[]), unnest($4::bytea[])`,
		l.workspace, keys, positions, asked)
}

// See takes rows in order of agent, so that two planes cannot deadlock on them.
func (l *log) See(ctx context.Context, sightings []store.Sighting) error {
	n := len(sightings)
	if n == 0 {
		return nil
	}
	agents, seen, until, skew := make([]string, n), make([]int64, n), make([]int64, n), make([]int64, n)
	for i, s := range sightings {
		agents[i], seen[i], until[i], skew[i] = s.Agent, int64(s.Seen), int64(s.Until), s.Skew
	}
	var b pgx.Batch
	b.Queue(setTenant+`, set_config('synchronous_commit', 'off', true)`, l.workspace)
	b.Queue(`
		INSERT INTO sightings (workspace, agent, seen, until, skew)
		SELECT DISTINCT ON (agent) $1, agent, seen, until, skew
		FROM unnest($2::text[], $3::bigint[], $4::bigint[], $5::bigint[]) WITH ORDINALITY AS s (agent, seen, until, skew, n)
		ORDER BY agent, seen DESC, n DESC
		ON CONFLICT (workspace, agent) DO UPDATE SET seen = excluded.seen, until = excluded.until, skew = excluded.skew
		WHERE excluded.seen >= sightings.seen`,
		l.workspace, agents, seen, until, skew)
	return l.db.reads.SendBatch(ctx, &b).Close()
}
