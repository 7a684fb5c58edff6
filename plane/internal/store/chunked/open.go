package chunked

import (
	"context"
	"fmt"
	"io"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// OpenHandoff implements [store.Handoffs].
func (f Files) OpenHandoff(ctx context.Context, run string, digest api.Digest) (io.ReadCloser, int64, error) {
	id, size, err := f.find(ctx, run, digest)
	if err != nil {
		return nil, 0, fmt.Errorf("hand-off %.80q: %w", digest, err)
	}
	return io.NopCloser(&reader{ctx: ctx, upload: upload{f, run, id}, size: size}), size, nil
}

// find returns a file's whole upload, or [store.ErrNotFound].
func (f Files) find(ctx context.Context, run string, digest api.Digest) (id string, size int64, err error) {
	if f.canHold(run) {
		err = f.db.Query(ctx, `SELECT upload, size FROM handoffs WHERE workspace = $1 AND run = $2 AND digest = $3 AND state = 'whole'`,
			[]any{run, column.Sum(digest)}, []any{&id, &size}, func() {})
	}
	if err == nil && id == "" {
		err = store.ErrNotFound
	}
	return id, size, err
}

// A reader holds no connection between chunks, so a slow one costs only its chunk.
type reader struct {
	ctx context.Context
	upload
	next, size int64
	unread     []byte
}

func (r *reader) Read(p []byte) (int, error) {
	if len(r.unread) == 0 {
		if r.next >= r.size {
			return 0, io.EOF
		}
		var chunk []byte
		err := r.files.db.Query(r.ctx, `SELECT data FROM handoff_chunks WHERE workspace = $1 AND run = $2 AND upload = $3 AND start = $4`,
			[]any{r.run, r.id, r.next}, []any{&chunk}, func() {})
		if err == nil && len(chunk) == 0 {
			err = fmt.Errorf("%w: %w", errDropped, io.ErrUnexpectedEOF)
		}
		if err != nil {
			return 0, fmt.Errorf("read a hand-off at byte %d of %d: %w", r.next, r.size, err)
		}
		r.unread, r.next = chunk, r.next+int64(len(chunk))
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
