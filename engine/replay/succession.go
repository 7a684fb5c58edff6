package replay

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
)

// Succession is what an export says of each time that authority began afresh.
type Succession struct {
	// Recoveries has the index of each entry in which the recovery key was allowed, up to the first hundred.
	Recoveries []int64 `json:"recoveries,omitempty"`
	// RefusedRecoveries counts the entries in which it was not.
	RefusedRecoveries int64 `json:"refused_recoveries,omitzero"`
	// Previous is the closed log that the first entry cites. Only [VerifyPrevious] shows that it was so.
	Previous *api.Predecessor `json:"previous,omitzero"`
	// PreviousVerified is for the caller to set, once that has.
	PreviousVerified bool `json:"previous_verified,omitzero"`
	// Closed means that the last entry ends the log, and Manifest is then the digest that the next log must cite.
	Closed   bool       `json:"closed"`
	Manifest api.Digest `json:"manifest,omitzero"`
}

// listedRecoveries is far more than a log has, unless it was made to exhaust a verifier.
const listedRecoveries = 100

// checkOpen notes a recovery, and refuses any entry after one that closes the log.
func (h *history) checkOpen(e *api.Entry) error {
	if e.Principal == api.Recovery && e.Verdict == api.Allow && len(h.succession.Recoveries) < listedRecoveries {
		h.succession.Recoveries = append(h.succession.Recoveries, e.Index)
	}
	if e.Principal == api.Recovery && e.Verdict != api.Allow {
		h.succession.RefusedRecoveries++
	}
	if h.succession.Closed {
		return faultf("the entry follows entry %d, which closed the log", h.closing).about("closed")
	}
	h.succession.Closed, h.closing = e.Closes(), e.Index
	return nil
}

// sum makes the manifest of a closed log's export, which is sound, and holds the export's own against it.
func sum(ctx context.Context, export fs.FS, r *Report) error {
	m, err := api.ManifestOf(ctx, export)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		r.refuse(faultIn(api.ExportManifest, "it cannot be made again: %v", err))
		return nil
	}
	if r.Manifest, err = m.Print(io.Discard); err != nil {
		return err
	}
	if _, err := fs.Lstat(export, api.ExportManifest); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	file, _, f := openFile(export, api.ExportManifest)
	if f != nil {
		r.refuse(f)
		return nil
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		r.refuse(unreadable(api.ExportManifest, err))
	} else if api.DigestFromSum(hash.Sum(nil)) != r.Manifest {
		r.refuse(faultIn(api.ExportManifest, "it is not the manifest of these files"))
	}
	return nil
}

func (r *Report) refuse(f *fault) { r.OK, r.Problems = false, append(r.Problems, f.at(noEntry)) }

// VerifyPrevious is [Verify] for the export of the log that a verified one cites, which it must be to the byte.
func VerifyPrevious(ctx context.Context, export fs.FS, cited api.Predecessor, progress func(done, total int64)) (Report, error) {
	if claimed := claimedLog(export); claimed.Succeeds(cited.Trust) || cited.Succeeds(claimed) {
		f := faultIn(api.ExportCheckpoint, "it says that it is of the workspace's log %d, not of the log that is cited, %d", claimed.Log(), cited.Number)
		return Report{Origin: cited.Origin, Problems: []Problem{f.at(noEntry)}}, nil
	}
	anchors := Anchors{TrustFile: proof.TrustFile{Trust: cited.Trust}, Since: []byte(cited.Checkpoint)}
	r, err := VerifyAgainst(ctx, export, anchors, progress)
	switch {
	case err != nil || !r.OK:
	case !r.Closed || r.Since != r.Entries:
		r.refuse(faultIn(api.ExportCheckpoint, "the next log cites entry %d as the last, and that did not close this one", r.Since-1))
	case r.Manifest != cited.Manifest:
		r.refuse(faultIn(api.ExportManifest, "the next log cites the manifest %s, and that of these files is %s", cited.Manifest.Short(), r.Manifest.Short()))
	}
	return r, err
}
