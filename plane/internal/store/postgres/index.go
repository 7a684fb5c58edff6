package postgres

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// PutSegment inserts in order of bucket, so that planes which race do not deadlock.
func (l *log) PutSegment(ctx context.Context, segment int64, buckets map[int32][]byte) error {
	numbers := slices.Sorted(maps.Keys(buckets))
	data := make([][]byte, len(numbers))
	for i, bucket := range numbers {
		data[i] = column.NotNull(buckets[bucket])
	}
	_, err := tenant{l.db.reads, l.workspace}.Exec(ctx, `
		INSERT INTO postings (workspace, bucket, segment, data)
		SELECT $1, bucket, $2, data FROM unnest($3::int[], $4::bytea[]) AS given (bucket, data) ON CONFLICT DO NOTHING`,
		segment, numbers, data)
	return err
}

func (l *log) Postings(ctx context.Context, bucket int32, from, to int64) ([]store.Posting, error) {
	return collect(ctx, l,
		`SELECT segment, data FROM postings WHERE workspace = $1 AND bucket = $2 AND segment >= $3 AND segment < $4 ORDER BY segment`,
		[]any{bucket, from, to}, func(p *store.Posting) []any { return []any{&p.Segment, &p.Data} })
}

func (l *log) EntriesAt(ctx context.Context, indexes []int64) ([][]byte, error) {
	leaves, err := collect(ctx, l, `
		SELECT (SELECT leaf FROM entries WHERE workspace = $1 AND position = asked.position)
		FROM unnest($2::bigint[]) WITH ORDINALITY AS asked (position, n) ORDER BY n`,
		[]any{indexes}, bytesField)
	if err != nil {
		return nil, err
	}
	for i, index := range indexes {
		if i >= len(leaves) || leaves[i] == nil {
			return nil, fmt.Errorf("entry %d: %w", index, store.ErrNotFound)
		}
	}
	return leaves, nil
}
