package postgres

import (
	"context"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// search is a [store.Search]. In its statements $1 is the workspace, and $2 the corpus.
type search struct {
	pool *pgxpool.Pool
	extension
	copies *sync.Map
}

func (x search) exec(ctx context.Context, s store.Scope, text string, args ...any) (changed int64, err error) {
	if err := s.Check(); err != nil {
		return 0, err
	}
	return tenant{x.pool, s.Workspace}.Exec(ctx, text, append([]any{s.Corpus}, args...)...)
}

// rows returns a value for each, scanned into the fields that fields points to.
func rows[T any](ctx context.Context, x search, s store.Scope, text string, args []any, fields func(*T) []any) (all []T, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	var one T
	if err := (tenant{x.pool, s.Workspace}).Query(ctx, text, append([]any{s.Corpus}, args...), fields(&one), func() { all = append(all, one) }); err != nil {
		return nil, err
	}
	return all, nil
}

func whole[T any](value *T) []any { return []any{value} }

func (x search) Manifest(ctx context.Context, s store.Scope) (store.Manifest, error) {
	found, err := rows(ctx, x, s, `SELECT generation, data FROM search_manifests WHERE workspace = $1 AND corpus = $2`, nil,
		func(m *store.Manifest) []any { return []any{&m.Generation, &m.Data} })
	if len(found) == 0 {
		return store.Manifest{}, err
	}
	return found[0], nil
}

func (x search) Promote(ctx context.Context, s store.Scope, m store.Manifest) (bool, error) {
	text := `UPDATE search_manifests SET generation = $3, data = $4 WHERE workspace = $1 AND corpus = $2 AND generation = $3::bigint - 1`
	if m.Generation == 1 {
		text = `INSERT INTO search_manifests VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
	}
	changed, err := x.exec(ctx, s, text, m.Generation, column.NotNull(m.Data))
	return changed > 0, err
}

func (x search) PutSegment(ctx context.Context, s store.Scope, segment string, parts [][]byte) error {
	if err := s.Check(segment); err != nil {
		return err
	}
	if len(parts) == 0 {
		return fmt.Errorf("segment %s has no parts", segment)
	}
	data := make([][]byte, len(parts))
	for i, part := range parts {
		data[i] = column.NotNull(part)
	}
	_, err := x.exec(ctx, s, `INSERT INTO search_parts SELECT $1, $2, $3, n - 1, data FROM unnest($4::bytea[]) WITH ORDINALITY AS given (data, n)`, segment, data)
	return err
}

func (x search) Parts(ctx context.Context, s store.Scope, asked []store.Part) ([][]byte, error) {
	segments, numbers := make([]string, len(asked)), make([]int, len(asked))
	for i, part := range asked {
		segments[i], numbers[i] = part.Segment, part.N
	}
	if err := s.Check(segments...); err != nil {
		return nil, err
	}
	parts, err := rows(ctx, x, s, `
		SELECT (SELECT data FROM search_parts WHERE workspace = $1 AND corpus = $2 AND segment = asked.segment AND part = asked.part)
		FROM unnest($3::text[], $4::bigint[]) WITH ORDINALITY AS asked (segment, part, n) ORDER BY n`,
		[]any{segments, numbers}, whole[[]byte])
	for i, part := range parts {
		if part == nil {
			return nil, fmt.Errorf("segment %s: %w", segments[i], store.ErrNotFound)
		}
	}
	return parts, err
}

// Segments steps from each name to the next, and reads no rows between.
func (x search) Segments(ctx context.Context, s store.Scope) ([]string, error) {
	return rows(ctx, x, s, `
		WITH RECURSIVE found (name) AS (
			SELECT ''::text COLLATE "C" UNION ALL
			SELECT (SELECT segment FROM search_parts WHERE workspace = $1 AND corpus = $2 AND segment > name ORDER BY segment LIMIT 1)
			FROM found WHERE name IS NOT NULL)
		SELECT name FROM found WHERE name > ''`, nil, whole[string])
}

func (x search) DropSegment(ctx context.Context, s store.Scope, segment string) error {
	if err := s.Check(segment); err != nil {
		return err
	}
	_, err := x.exec(ctx, s, `DELETE FROM search_parts WHERE workspace = $1 AND corpus = $2 AND segment = $3`, segment)
	return err
}
