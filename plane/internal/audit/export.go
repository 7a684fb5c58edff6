package audit

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// exportPage is how many entries go into one part of the archive.
const exportPage = 500

// An Export is the log up to the decision that allowed it or, if an erasure overtakes it, up to that.
type Export struct {
	workspace *transition.Workspace
	size      int64
	witnessed api.Witnessed
	witnesses *Witnesses
	principal string
}

// OpenExport returns the export that the decision at index allowed to a principal.
func OpenExport(ctx context.Context, w *transition.Workspace, witnesses *Witnesses, principal string, index int64) (*Export, error) {
	leaf, err := w.Entry(ctx, index)
	if err != nil {
		return nil, err
	}
	if leaf.Action != (api.ExportAudit{}).Action() || leaf.Verdict != api.Allow || leaf.Principal != principal {
		return nil, api.Problemf(http.StatusForbidden, "decision %d did not allow %s an export; ask for audit.export first", index, principal)
	}
	witnessed, err := witnesses.Checkpoint(ctx, index+1)
	return &Export{w, index + 1, witnessed, witnesses, principal}, err
}

// Write streams a tar archive. The entries and their leaves come in parts, to be
// appended in order. A blob may come more than once. The checkpoint comes last, so
// an archive that has one is whole.
func (e *Export) Write(ctx context.Context, out io.Writer) error {
	archive := tar.NewWriter(out)
	add := func(name string, data []byte) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600, Size: int64(len(data))}); err != nil {
			return err
		}
		_, err := archive.Write(data)
		return err
	}
	sent, _ := lru.NewLRU[api.Digest, struct{}](4*exportPage, nil) // fails only without a size
	lacking := false
	for from, to := int64(0), int64(0); from < e.size; from = to {
		to = min(from+exportPage, e.size)
		var lines, leaves []byte
		var cited []api.Digest
		for leaf, err := range e.workspace.Leaves(ctx, from, to) {
			if err != nil {
				return err
			}
			lines = append(append(lines, leaf.Bytes...), '\n')
			leaves = fmt.Appendf(leaves, "%s\n", tlog.RecordHash(leaf.Bytes))
			for _, digest := range append([]api.Digest{leaf.Request, leaf.Bundle}, leaf.Evidence...) {
				if _, ok := sent.Get(digest); !ok {
					sent.Add(digest, struct{}{})
					cited = append(cited, digest)
				}
			}
		}
		if err := cmp.Or(add(api.ExportEntries, lines), add(api.ExportLeaves, leaves)); err != nil {
			return err
		}
		// A few at a time, since each may be as large as a request.
		for digests := range slices.Chunk(cited, 32) {
			blobs, err := e.workspace.Store().Blobs(ctx, digests...)
			if err != nil && !errors.Is(err, store.ErrErased) {
				return err
			}
			for i, data := range blobs {
				if data == nil {
					lacking = true
				} else if err := add(api.ExportBlob(digests[i]), data); err != nil {
					return err
				}
			}
		}
		if to == e.size && lacking {
			if err := e.extend(ctx); err != nil {
				return err
			}
			lacking = false
		}
	}
	if e.witnessed.Later != nil {
		later, err := api.Marshal(e.witnessed.Later)
		if err := cmp.Or(err, add(api.ExportWitnessed, later)); err != nil {
			return err
		}
	}
	return cmp.Or(add(api.ExportCheckpoint, []byte(e.witnessed.Checkpoint)), archive.Close())
}
