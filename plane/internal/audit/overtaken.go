package audit

import (
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// extend takes an export that lacks a blob on to the log's last erasure. If that came after
// the export was allowed, the missing blob would otherwise look like tampering.
func (e *Export) extend(ctx context.Context) error {
	w, size := e.workspace, e.size
	if err := w.Sync(ctx); err != nil {
		return err
	}
	for leaf, err := range w.Leaves(ctx, e.size, w.Head().Size) {
		if err != nil {
			return err
		}
		if len(leaf.Erases) > 0 {
			size = leaf.Index + 1
		}
	}
	if size == e.size {
		return nil
	}
	if !w.Closed() && !w.MayAsk(ctx, transition.Call{Principal: e.principal}, api.ExportAudit{}) {
		return errors.New("an erasure has overtaken the export, and " + e.principal + " may not see the log up to it")
	}
	witnessed, err := e.witnesses.Checkpoint(ctx, size)
	e.size, e.witnessed = size, witnessed
	return err
}
