package store

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/fabric-intelligence/fabric/api"
)

// Why a hand-off is refused.
var (
	ErrDigest   = errors.New("the file does not match its digest")
	ErrTooLarge = fmt.Errorf("the file is over the %d MiB that a hand-off may be", api.MaxHandoffBytes>>20)
)

// Handoffs are the files that a run carries between workstations. They are operational
// data: the log holds their digests, and never needs their bytes.
type Handoffs interface {
	// PutHandoff stores what r yields, or returns [ErrDigest] or [ErrTooLarge]. The file
	// is visible only when it is whole, and durable once PutHandoff returns nil. Calls
	// may repeat and race. One that its run is dropped under fails.
	PutHandoff(ctx context.Context, run string, digest api.Digest, r io.Reader) error
	// OpenHandoff returns a file and its size, or [ErrNotFound]. Reads last as long as
	// ctx does. One that a drop cuts short fails with [io.ErrUnexpectedEOF].
	OpenHandoff(ctx context.Context, run string, digest api.Digest) (io.ReadCloser, int64, error)
	// DropHandoffs removes a run's files, whole or not.
	DropHandoffs(ctx context.Context, run string) error
	// HandoffRuns lists, in bytewise order, the runs that have anything left to drop.
	HandoffRuns(ctx context.Context) ([]string, error)
}
