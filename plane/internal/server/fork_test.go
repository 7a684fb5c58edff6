package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

func TestErasingAReceiptDoesNotHideAFork(t *testing.T) {
	w := newWorld(t, setup{})
	w.forked = true
	p, auditor := w.puppet("station").pilot("file.hash"), w.as("auditor")
	id := w.allowed(w.do("admin", hashing("in:a"))).ID
	receipt, signer := p.take(), must(proof.NewSigner(auditor.Identity.Origin, w.logKey()))
	receipt.Checkpoint = string(must(signer.Checkpoint(tlog.Tree{N: 3, Hash: tlog.RecordHash([]byte("another"))})))
	finish := w.allowed(p.finish(receipt)).Index
	fails := func(cause string) {
		t.Helper()
		dir := filepath.Join(t.TempDir(), "export")
		w.allowed(auditor.Export(t.Context(), dir))
		r := must(replay.Verify(t.Context(), os.DirFS(dir), auditor.Identity.Trust, nil))
		if r.OK || len(r.Problems) != 1 || r.Problems[0].Index != finish || !strings.Contains(r.Problems[0].Cause, cause) {
			t.Errorf("the export: got %+v, want %q", r, cause)
		}
		w.refuses(t, "the proof", must(w.proofOf(id).Encode()), cause)
	}
	fails("the receipt carries a checkpoint of 3 entries")
	w.erase(id)
	fails("the plane observed")
}
