package postgres

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const inSpace = ` WHERE workspace = $1 AND corpus = $2 AND space = $3`

// A space's centre is zero until it has so many vectors, and from then on is their mean.
// It is no more than minShortlist, so no plane holds a sketch from before.
const centreAt = 256

// A spaceRow is what search_spaces has of one.
type spaceRow struct {
	id         [16]byte
	held, next int64
	centre     []float32
}

const spaceColumns = `id, held, next, centre`

func (r *spaceRow) fields() []any { return []any{&r.id, &r.held, &r.next, &r.centre} }

// A change is a transaction that has a space's lock. In its statements $3 is the space.
type change struct {
	spaceRow
	tx    pgx.Tx
	names []any
	batch pgx.Batch
}

func (c *change) queue(text string, args ...any) *pgx.QueuedQuery {
	return c.batch.Queue(text, slices.Concat(c.names, args)...)
}

func (c *change) send(ctx context.Context) error {
	batch := c.batch
	c.batch = pgx.Batch{}
	return c.tx.SendBatch(ctx, &batch).Close()
}

// change commits what do queues. A space has a row only while it has vectors.
func (x search) change(ctx context.Context, s store.Scope, space string, do func(*change) error) error {
	if err := s.Check(space); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, x.pool, func(tx pgx.Tx) error {
		c := change{tx: tx, names: []any{s.Workspace, s.Corpus, space}}
		c.batch.Queue(setTenant, s.Workspace)
		c.queue(`
			INSERT INTO search_spaces VALUES ($1, $2, $3)
			ON CONFLICT (workspace, corpus, space) DO UPDATE SET held = search_spaces.held RETURNING ` + spaceColumns).
			QueryRow(func(row pgx.Row) error { return row.Scan(c.fields()...) })
		if err := c.send(ctx); err != nil {
			return err
		}
		if err := do(&c); err != nil {
			return err
		}
		c.queue(`DELETE FROM search_spaces` + inSpace + ` AND held = 0`)
		return c.send(ctx)
	})
}

func (x search) PutVectors(ctx context.Context, s store.Scope, space string, vectors map[int64][]float32) error {
	return x.change(ctx, s, space, func(c *change) error {
		if err := x.needed(); err != nil {
			return err
		}
		dimensions, err := store.CheckVectors(len(c.centre), maps.Values(vectors))
		if err != nil {
			return err
		}
		if len(c.centre) == 0 {
			c.centre = make([]float32, dimensions)
			c.queue(`UPDATE search_spaces SET centre = $4`+inSpace, c.centre)
		}
		if c.held+int64(len(vectors)) >= centreAt && c.held < centreAt && !slices.ContainsFunc(c.centre, func(x float32) bool { return x != 0 }) {
			if vectors, err = c.recentre(ctx, vectors); err != nil {
				return err
			}
		}
		first := c.next
		for _, key := range slices.Sorted(maps.Keys(vectors)) {
			c.queue(`
				WITH stored AS (INSERT INTO search_vectors VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING serial, key)
				INSERT INTO search_sketches SELECT $1, $2, $3, serial, key, $7 FROM stored`,
				key, c.next, vectors[key], newSketch(vectors[key], c.centre).bytes())
			c.next++
		}
		c.queue(`UPDATE search_spaces SET next = $5, held = held + (SELECT count(*) FROM search_sketches`+inSpace+` AND serial >= $4)`+inSpace, first, c.next)
		return nil
	})
}

// recentre takes out the space's vectors, and returns them with those that are added, all to be sketched from their mean.
func (c *change) recentre(ctx context.Context, added map[int64][]float32) (map[int64][]float32, error) {
	all := maps.Clone(added)
	c.queue(`DELETE FROM search_sketches` + inSpace)
	c.queue(`DELETE FROM search_vectors` + inSpace + ` RETURNING key, embedding`).Query(func(rows pgx.Rows) error {
		var key int64
		var vector []float32
		_, err := pgx.ForEachRow(rows, []any{&key, &vector}, func() error { all[key] = slices.Clone(vector); return nil })
		return err
	})
	if err := c.send(ctx); err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		for i, x := range all[key] {
			c.centre[i] += x / float32(len(all))
		}
	}
	c.queue(`UPDATE search_spaces SET held = 0, centre = $4`+inSpace, c.centre)
	return all, nil
}

func (x search) Keys(ctx context.Context, s store.Scope, space string) ([]int64, error) {
	if err := s.Check(space); err != nil {
		return nil, err
	}
	return rows(ctx, x, s, `SELECT key FROM search_sketches`+inSpace, []any{space}, whole[int64])
}

func (x search) DropVectors(ctx context.Context, s store.Scope, space string, keys []int64) error {
	return x.change(ctx, s, space, func(c *change) error {
		c.queue(`
			WITH gone AS (DELETE FROM search_vectors`+inSpace+` AND key = ANY($4) RETURNING serial),
			sketches AS (DELETE FROM search_sketches`+inSpace+` AND serial = ANY(ARRAY(SELECT serial FROM gone)))
			UPDATE search_spaces SET held = held - (SELECT count(*) FROM gone)`+inSpace, keys)
		return nil
	})
}

func (x search) DropSpace(ctx context.Context, s store.Scope, space string) error {
	defer x.copies.Delete(spaceName{s, space})
	return x.change(ctx, s, space, func(c *change) error {
		for _, table := range []string{"search_vectors", "search_sketches", "search_spaces"} {
			c.queue(`DELETE FROM ` + table + inSpace)
		}
		return nil
	})
}

func (x search) Spaces(ctx context.Context, s store.Scope) ([]string, error) {
	return rows(ctx, x, s, `SELECT space FROM search_spaces WHERE workspace = $1 AND corpus = $2`, nil, whole[string])
}
