package audit

import (
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// OpenClosed returns the export of all of a closed log. Without witnesses, it has only the log's own signature.
func OpenClosed(ctx context.Context, w *transition.Workspace, witnesses *Witnesses) (e *Export, err error) {
	if err := w.Sync(ctx); err != nil {
		return nil, err
	}
	if !w.Closed() {
		return nil, errors.New("the log " + w.Trust().Origin + " is not closed")
	}
	head := w.Head()
	e = &Export{workspace: w, size: head.Size, witnessed: api.Witnessed{Checkpoint: string(head.Checkpoint)}}
	if witnesses != nil {
		e.witnessed, err = witnesses.Checkpoint(ctx, head.Size)
	}
	return e, err
}
