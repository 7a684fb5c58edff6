package chunked

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// discardTimeout bounds the clearing up after an upload whose caller may have gone.
const discardTimeout = 30 * time.Second

var errDropped = errors.New("its run's files were dropped meanwhile")

// PutHandoff implements [store.Handoffs].
func (f Files) PutHandoff(ctx context.Context, run string, digest api.Digest, r io.Reader) error {
	if err := f.put(ctx, run, digest, r); err != nil {
		return fmt.Errorf("store hand-off %.80q: %w", digest, err)
	}
	return nil
}

func (f Files) put(ctx context.Context, run string, digest api.Digest, r io.Reader) error {
	if run == "" || !f.canHold(run) {
		return fmt.Errorf("%.80q in %.80q cannot name a run", run, f.workspace)
	}
	if column.Sum(digest) == nil {
		return store.ErrDigest
	}
	switch _, _, err := f.find(ctx, run, digest); {
	case err == nil:
		// Wrong bytes are refused whether or not the right ones came first.
		_, err := split(r, digest, func(int64, []byte) error { return ctx.Err() })
		return err
	case !errors.Is(err, store.ErrNotFound):
		return err
	}

	u := upload{f, run, rand.Text()}
	defer u.discard(ctx)
	_, err := f.db.Exec(ctx, `INSERT INTO handoffs (workspace, run, upload, digest) VALUES ($1, $2, $3, $4)`, run, u.id, column.Sum(digest))
	if err != nil {
		return err
	}
	size, err := split(r, digest, func(start int64, chunk []byte) error {
		return u.advance(ctx, `INSERT INTO handoff_chunks (workspace, run, upload, start, data)
			SELECT workspace, run, upload, $4, $5 FROM handoffs`, start, chunk)
	})
	if err != nil {
		return err
	}
	if err := u.advance(ctx, `UPDATE handoffs SET state = 'whole', size = $4`, size); err != nil {
		// The index admits one whole copy, and another upload's is as good as this one.
		if _, _, missing := f.find(ctx, run, digest); missing != nil {
			return err
		}
	}
	return nil
}

// split gives r to keep a chunk at a time, and checks its size and digest.
func split(r io.Reader, digest api.Digest, keep func(start int64, chunk []byte) error) (size int64, err error) {
	var chunk bytes.Buffer
	hash := sha256.New()
	for {
		chunk.Reset()
		n, err := chunk.ReadFrom(io.LimitReader(r, chunkBytes))
		if err != nil {
			return 0, err
		}
		if size+n > api.MaxHandoffBytes {
			return 0, store.ErrTooLarge
		}
		if n > 0 {
			hash.Write(chunk.Bytes())
			if err := keep(size, chunk.Bytes()); err != nil {
				return 0, err
			}
		}
		if size += n; n < chunkBytes {
			break
		}
	}
	if api.DigestFromSum(hash.Sum(nil)) != digest {
		return 0, store.ErrDigest
	}
	return size, nil
}

// An upload is one attempt to store a file.
type upload struct {
	files   Files
	run, id string
}

// advance runs a statement on the upload's row, if that is still partial. args start at $4.
func (u upload) advance(ctx context.Context, text string, args ...any) error {
	changed, err := u.files.db.Exec(ctx, text+` WHERE workspace = $1 AND run = $2 AND upload = $3 AND state = 'partial'`,
		append([]any{u.run, u.id}, args...)...)
	if err == nil && changed == 0 {
		return errDropped
	}
	return err
}

// discard removes the upload unless it became whole. What it fails to remove goes with the run.
func (u upload) discard(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), discardTimeout)
	defer cancel()
	if u.advance(ctx, `UPDATE handoffs SET state = 'dropped'`) == nil {
		_ = u.files.sweep(ctx, u.run)
	}
}
