// Package witness is both sides of C2SP's tlog-witness protocol.
//
// A witness remembers the latest checkpoint that it cosigned of each log, and cosigns another only
// with a proof that it extends that one. So all that it has ever cosigned of a log is one history.
// It never sees an entry, and trusts nothing but the logs' keys.
//
// Its folder holds its key and, for each log, files named by the SHA-256 of the origin:
//
//	HASH.checkpoint      the latest that it cosigned, synced before the cosignature leaves
//	HASH.fork-cosigned   two checkpoints of one size with different roots, both signed by the
//	HASH.fork-offered    log: the proof of the first fork that it met
//	HASH.unproved        the latest that came with a consistency proof that failed
//
// The key is worth nothing without the checkpoints: with them lost or restored, it could cosign a second history.
package witness

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// A Witness has its folder to itself until it is closed.
type Witness struct {
	// Key is the verifier key, for policies and trust files.
	Key string

	signer note.Signer
	lock   *flock.Flock
	logs   map[string]*history // by the hash of the origin
	log    *slog.Logger
}

type keyFile struct {
	Signer   string `json:"signer"`
	Verifier string `json:"verifier"`
}

// Open takes a folder, and makes a key there unless it has one. The name is for a new key, and may be empty.
func Open(dir, name string, logs []api.Trust, log *slog.Logger) (_ *Witness, err error) {
	w := &Witness{logs: map[string]*history{}, log: log}
	if w.lock, err = lock(dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, w.Close())
		}
	}()
	key, err := readKey(dir, name)
	if errors.Is(err, fs.ErrNotExist) {
		key, err = makeKey(dir, name)
	}
	if err != nil {
		return nil, err
	}
	if w.signer, err = cosignature.NewSignerForCosignatureV1(key.Signer); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); start a new witness in another --home", keyPath(dir), err)
	}
	w.Key = key.Verifier
	for _, trust := range logs {
		id := originHash(trust.Origin)
		if other := w.logs[id]; other != nil && other.trust != trust {
			return nil, fmt.Errorf("two trust files give %s different keys; leave out the wrong one", trust.Origin)
		}
		h, err := openHistory(filepath.Join(dir, id), trust)
		if err != nil {
			return nil, err
		}
		if w.logs[id] = h; h.forked {
			w.alarm(h)
		}
	}
	return w, nil
}

// Close gives up the folder, once no request can write there.
func (w *Witness) Close() error {
	for _, h := range w.logs {
		h.mu.Lock()
		h.closed = true
		h.mu.Unlock()
	}
	return w.lock.Unlock()
}

// Key returns a folder's verifier key, which it makes if there is none. A witness may be running there.
func Key(dir, name string) (string, error) {
	if key, err := readKey(dir, name); !errors.Is(err, fs.ErrNotExist) {
		return key.Verifier, err
	}
	w, err := Open(dir, name, nil, nil)
	if err != nil {
		return "", err
	}
	return w.Key, w.Close()
}

func lock(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	l := flock.New(filepath.Join(dir, "lock"))
	locked, err := l.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another witness is running in %s; stop it first, or use another --home", dir)
	}
	return l, err
}

func keyPath(dir string) string { return filepath.Join(dir, "key.json") }

func readKey(dir, name string) (key keyFile, err error) {
	if err := credential.ReadSecret(keyPath(dir), &key); err != nil {
		return key, err
	}
	if has, _, _ := strings.Cut(key.Verifier, "+"); name != "" && name != has {
		return key, fmt.Errorf("the witness in %s is named %s, and its key with it; leave out --name, or use another --home", dir, has)
	}
	return key, nil
}

func makeKey(dir, name string) (key keyFile, err error) {
	if name == "" {
		name = "witness-" + strings.ToLower(rand.Text()[:8])
	}
	if len(name) > 255 || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || r == '+' }) {
		return key, fmt.Errorf("a witness cannot be named %.50q; use up to 255 ASCII characters with no space or +, as in witness.example.com", name)
	}
	if key.Signer, key.Verifier, err = note.GenerateKey(rand.Reader, name); err != nil {
		return key, err
	}
	if key.Verifier, err = cosignature.VKeyToCosignatureV1(key.Verifier); err != nil {
		return key, err
	}
	return key, credential.WriteSecret(keyPath(dir), key)
}

func originHash(origin string) string { return api.DigestOf([]byte(origin)).Hex() }

func (w *Witness) alarm(h *history) {
	w.log.Error("FORK: the log has signed two histories; give its auditors these two checkpoints, which prove it",
		"origin", h.trust.Origin, "cosigned", h.path+forkCosigned, "offered", h.path+forkOffered)
}
