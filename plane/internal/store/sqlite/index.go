package sqlite

import (
	"context"
	"fmt"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

func (l *log) PutSegment(ctx context.Context, segment int64, buckets map[int32][]byte) error {
	return l.db.writer.transact(ctx, func(tx *statements) error {
		for bucket, data := range buckets {
			err := tx.exec(ctx, `INSERT INTO postings (workspace, bucket, segment, data) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
				l.workspace, bucket, segment, column.NotNull(data))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *log) Postings(ctx context.Context, bucket int32, from, to int64) ([]store.Posting, error) {
	return collect(ctx, l.db.readers,
		`SELECT segment, data FROM postings WHERE workspace = ? AND bucket = ? AND segment >= ? AND segment < ? ORDER BY segment`,
		[]any{l.workspace, bucket, from, to}, func(p *store.Posting) []any { return []any{&p.Segment, &p.Data} })
}

func (l *log) EntriesAt(ctx context.Context, indexes []int64) ([][]byte, error) {
	leaves := make([][]byte, len(indexes))
	for i, index := range indexes {
		err := l.db.readers.row(ctx, `SELECT leaf FROM entries WHERE workspace = ? AND position = ?`, []any{l.workspace, index}, &leaves[i])
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", index, notFound(err))
		}
	}
	return leaves, nil
}
