package api

import (
	"context"
	"fmt"
	"io"
)

// ExportClosed opens the tar archive of a closed log: the client's own, or one before it.
// A log that is still open must have allowed that, by the audit.export decision at index.
func (c *Client) ExportClosed(ctx context.Context, log int, index int64) (io.ReadCloser, error) {
	return c.open(ctx, request{path: fmt.Sprintf("/closed/%d?decision=%d", log, index)})
}
