package postgres

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pgvector/pgvector-go"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// A search takes so many vectors by their sketches, and then their exact cosines. With no more than that, it misses none.
const minShortlist, shortlistEach = 500, 4

// PutVectors inserts in order of key, so that planes which race do not deadlock.
func (x search) PutVectors(ctx context.Context, s store.Scope, space string, vectors map[int64][]float32) error {
	if err := s.Check(space); err != nil {
		return err
	}
	var b pgx.Batch
	b.Queue(setTenant, s.Workspace)
	for _, key := range slices.Sorted(maps.Keys(vectors)) {
		b.Queue(`
			WITH sketched AS (INSERT INTO search_sketches VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING)
			INSERT INTO search_vectors VALUES ($1, $2, $3, $4, $6) ON CONFLICT DO NOTHING`,
			s.Workspace, s.Corpus, space, key, sketch(vectors[key]), pgvector.NewVector(vectors[key]))
	}
	return x.pool.SendBatch(ctx, &b).Close()
}

func (x search) Keys(ctx context.Context, s store.Scope, space string) ([]int64, error) {
	return rows(ctx, x, s, `SELECT key FROM search_sketches WHERE workspace = $1 AND corpus = $2 AND space = $3`, []any{space}, whole[int64])
}

// Nearest scans the space's own sketches. An index over all workspaces' vectors would be filtered
// only after its search, and would give a small workspace few of its nearest, or none.
func (x search) Nearest(ctx context.Context, s store.Scope, space string, to []float32, k int, among []int64) ([]store.Near, error) {
	args, filter := []any{space, pgvector.NewVector(to), max(k, 0), sketch(to), max(minShortlist, shortlistEach*k)}, ""
	if among != nil {
		args, filter = append(args, among), "AND key = ANY($8)"
	}
	return rows(ctx, x, s, fmt.Sprintf(`
		SELECT key, (
			SELECT -(embedding OPERATOR(%[1]s.<#>) $4) FROM search_vectors v
			WHERE workspace = $1 AND corpus = $2 AND space = $3 AND v.key = shortlist.key)::real AS cosine
		FROM (
			SELECT key FROM search_sketches WHERE workspace = $1 AND corpus = $2 AND space = $3 %[2]s
			ORDER BY sketch OPERATOR(%[1]s.<~>) $6 LIMIT $7) AS shortlist
		ORDER BY cosine DESC, key LIMIT $5`, x.schema, filter),
		args, func(n *store.Near) []any { return []any{&n.Key, &n.Cosine} })
}

func (x search) DropVectors(ctx context.Context, s store.Scope, space string, keys []int64) error {
	return x.drop(ctx, s, `AND key = ANY($4)`, space, keys)
}

func (x search) DropSpace(ctx context.Context, s store.Scope, space string) error {
	return x.drop(ctx, s, "", space)
}

func (x search) drop(ctx context.Context, s store.Scope, filter string, args ...any) error {
	_, err := x.exec(ctx, s, fmt.Sprintf(`WITH sketches AS (DELETE FROM search_sketches %[1]s) DELETE FROM search_vectors %[1]s`,
		`WHERE workspace = $1 AND corpus = $2 AND space = $3 `+filter), args...)
	return err
}

func (x search) Spaces(ctx context.Context, s store.Scope) ([]string, error) {
	return rows(ctx, x, s, distinct("search_sketches", "space"), nil, whole[string])
}
