package witness

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// The endings of a log's files.
const (
	latest       = ".checkpoint"
	forkCosigned = ".fork-cosigned"
	forkOffered  = ".fork-offered"
	unproved     = ".unproved"
)

// A history is what the witness remembers of one log.
type history struct {
	trust     api.Trust
	verifiers note.Verifiers
	path      string // of its files, without the ending

	mu         sync.Mutex // held from the comparison until the new checkpoint is synced
	tree       tlog.Tree
	checkpoint []byte // nil until the first is cosigned
	forked     bool
	closed     bool
	// What this process last wrote. Anyone may send a checkpoint again, and that costs no write.
	synced, doubted tlog.Tree
}

func openHistory(path string, trust api.Trust) (*history, error) {
	verifier, err := note.NewVerifier(trust.LogKey)
	if err != nil {
		return nil, fmt.Errorf("the key of %s: %w", trust.Origin, err)
	}
	h := &history{
		trust: trust, verifiers: note.VerifierList(verifier), path: path,
		tree: new(proof.Frontier).Tree(), forked: exists(path + forkOffered),
	}
	checkpoint, err := os.ReadFile(path + latest)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil
	} else if err != nil {
		return nil, err
	}
	if h.tree, err = proof.Open(checkpoint, trust); err != nil {
		return nil, fmt.Errorf("%s: %w; if the trust file is right, the witness cannot tell what it has cosigned of %s, so start a new one in another --home",
			path+latest, err, trust.Origin)
	}
	h.checkpoint = checkpoint
	return h, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// cosign takes a checkpoint that the log has signed, and returns the line to add to it.
func (w *Witness) cosign(h *history, r Request, tree tlog.Tree, signed *note.Note) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.closed:
		return "", api.Problemf(http.StatusServiceUnavailable, "the witness is shutting down")
	case r.Old > tree.N:
		return "", api.Problemf(http.StatusBadRequest, "the old size, %d, is above the checkpoint's, %d", r.Old, tree.N)
	case r.Old != h.tree.N:
		return "", Conflict(h.tree.N)
	case tree.N == h.tree.N && tree != h.tree && tree.N > 0:
		w.keepFork(h, r.Checkpoint)
		return "", api.Invalidf("this witness has cosigned another root at size %d", tree.N)
	case tree.N == 0 && tree != h.tree:
		return "", api.Invalidf("a checkpoint of size 0 must have the empty tree's root")
	case (r.Old == 0 || r.Old == tree.N) && len(r.Proof) > 0:
		return "", api.Invalidf("there is nothing to prove from size %d to %d, so the proof must be empty", r.Old, tree.N)
	case proof.Extends(tree, h.tree, r.Proof) != nil:
		w.keepUnproved(h, r.Checkpoint, tree)
		return "", api.Invalidf("the proof does not lead from the %d entries that this witness has cosigned", r.Old)
	}
	checkpoint, err := note.Sign(signed, w.signer)
	if err == nil && tree != h.synced {
		err = credential.WriteFile(h.path+latest, checkpoint)
	}
	// A write that failed may have landed. Nobody has seen its cosignature, so either tree is safe to go on from.
	if err != nil {
		h.synced = tlog.Tree{}
		return "", err
	}
	h.tree, h.synced, h.checkpoint = tree, tree, checkpoint
	return string(checkpoint[strings.LastIndex(string(checkpoint), "\n— ")+1:]), nil
}

// keepFork keeps the first proof, which no later one improves on. Its second file marks it whole.
func (w *Witness) keepFork(h *history, offered []byte) {
	if h.forked {
		return
	}
	err := credential.WriteFile(h.path+forkCosigned, h.checkpoint)
	if err == nil {
		err = credential.WriteFile(h.path+forkOffered, offered)
	}
	if h.forked = err == nil; err != nil {
		w.log.Error("the proof of a fork could not be saved", "error", err, "cosigned", string(h.checkpoint), "offered", string(offered))
	}
	w.alarm(h)
}

// keepUnproved does not call it a fork: anyone can send a true checkpoint with a false proof.
func (w *Witness) keepUnproved(h *history, offered []byte, tree tlog.Tree) {
	if tree == h.doubted {
		return
	}
	h.doubted = tree
	w.log.Warn("refused a checkpoint that was not shown to extend the last; if the log sent it, the log has forked",
		"origin", h.trust.Origin, "cosigned", h.tree.N, "offered", tree.N, "root", tree.Hash.String(), "kept", h.path+unproved)
	if err := credential.WriteFile(h.path+unproved, offered); err != nil {
		w.log.Error("the refused checkpoint could not be saved", "error", err)
	}
}

// A Memory is what a witness's folder holds of one log.
type Memory struct {
	Origin  string `json:"origin"`
	Entries int64  `json:"entries"`
	// The rest are files.
	Checkpoint string   `json:"checkpoint"`
	Fork       []string `json:"fork,omitempty"`
	Unproved   string   `json:"unproved,omitzero"`
}

// Recall reads a witness's folder. The witness may be running.
func Recall(dir string) ([]Memory, error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no witness has run in %s; name its folder with --home", filepath.Dir(dir))
	}
	var memories []Memory
	for _, file := range files {
		path, ok := strings.CutSuffix(filepath.Join(dir, file.Name()), latest)
		if !ok {
			continue
		}
		checkpoint, err := os.ReadFile(path + latest)
		if err != nil {
			return nil, err
		}
		origin, tree, ok := proof.Peek(string(checkpoint))
		if !ok {
			return nil, fmt.Errorf("%s is damaged: it is not a checkpoint", path+latest)
		}
		m := Memory{Origin: origin, Entries: tree.N, Checkpoint: path + latest}
		if exists(path + forkOffered) {
			m.Fork = []string{path + forkCosigned, path + forkOffered}
		}
		if exists(path + unproved) {
			m.Unproved = path + unproved
		}
		memories = append(memories, m)
	}
	return memories, err
}
