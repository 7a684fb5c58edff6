package api

import (
	"context"
	"io"
	"net/url"
)

// PutHandoff streams to the plane a file of at most [MaxHandoffBytes] that later steps
// read. Only the agent that is running the operation may. It is safe to send again.
func (c *Client) PutHandoff(ctx context.Context, operation string, digest Digest, body io.Reader) error {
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
