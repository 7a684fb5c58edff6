package api

import (
	"context"
	"io"
	"net/http"
	"net/url"
)

// A sized body knows its length, as an [io.SectionReader] does.
type sized interface{ Size() int64 }

// PutHandoff streams to the plane a file that later steps read. Only the agent that is
// running the operation may. It is safe to send again. A body with a Size method is
// refused before it is sent if it is over [MaxHandoffBytes].
func (c *Client) PutHandoff(ctx context.Context, operation string, digest Digest, body io.Reader) error {
	if s, ok := body.(sized); ok && s.Size() > MaxHandoffBytes {
		return Problemf(http.StatusRequestEntityTooLarge,
			"it has %d bytes, and a hand-off may have %d MiB; run the steps on one agent, or use a shared root", s.Size(), MaxHandoffBytes>>20)
	}
	return c.call(ctx, request{path: handoffPath(operation, digest), upload: body}, new(JSON))
}

// OpenHandoff opens a file that the operation reads under [HandoffRoot]. Only the agent
// that is running the operation may. Checking the digest is left to the caller.
func (c *Client) OpenHandoff(ctx context.Context, operation string, digest Digest) (io.ReadCloser, error) {
	return c.open(ctx, request{path: handoffPath(operation, digest)})
}

func handoffPath(operation string, digest Digest) string {
	return "/handoffs/" + url.PathEscape(operation) + "/" + url.PathEscape(string(digest))
}
