package policy

import (
	"context"
	"errors"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Stored returns the files of a bundle that a workspace holds. No other blob is an object of texts alone.
func Stored(ctx context.Context, w *transition.Workspace, digest api.Digest) (files engine.Files, err error) {
	blob, err := w.Blob(ctx, digest)
	if errors.Is(err, store.ErrNotFound) || err == nil && api.Unmarshal(blob, &files) != nil {
		return nil, api.Problemf(http.StatusNotFound, "the workspace holds no bundle %s; `fabric get policy` lists those that were in force", digest.Short())
	}
	return files, err
}
