// Package proof signs and checks a log's checkpoints, and checks that entries
// and earlier checkpoints are part of them.
//
// The tree is RFC 6962's. A checkpoint is a C2SP signed note whose text is
//
//	origin
//	size, in decimal
//	root hash, in base64
//
// and whose key is named after the origin. Witnesses add their cosignatures to it.
package proof

import (
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
)

// maxSize is the largest that JSON holds exactly. Near the largest int64, checking a proof would never end.
const maxSize = 1 << 53

// ErrRewritten means that two checkpoints of one log cannot both be true of a log that only grows.
var ErrRewritten = errors.New("the log was rewritten or rolled back")

// A Signer signs the checkpoints of one log.
type Signer struct {
	trust api.Trust
	hash  uint32
	key   ed25519.PrivateKey
}

// NewSigner returns the signer of the log named origin.
func NewSigner(origin string, key ed25519.PrivateKey) (*Signer, error) {
	logKey, err := note.NewEd25519VerifierKey(origin, ed25519.PublicKey(key[ed25519.SeedSize:]))
	if err != nil {
		return nil, err
	}
	verifier, err := note.NewVerifier(logKey)
	if err != nil {
		return nil, err
	}
	return &Signer{trust: api.Trust{Origin: origin, LogKey: logKey}, hash: verifier.KeyHash(), key: key}, nil
}

// Trust returns what verifies the signer's checkpoints.
func (s *Signer) Trust() api.Trust { return s.trust }

// Checkpoint signs a tree. A log must never show two inconsistent checkpoints,
// so the result stays in the process until the tree is committed.
func (s *Signer) Checkpoint(tree tlog.Tree) ([]byte, error) {
	return note.Sign(&note.Note{Text: text(s.trust.Origin, tree)}, noteSigner{s})
}

type noteSigner struct{ *Signer }

func (s noteSigner) Name() string                    { return s.trust.Origin }
func (s noteSigner) KeyHash() uint32                 { return s.hash }
func (s noteSigner) Sign(msg []byte) ([]byte, error) { return ed25519.Sign(s.key, msg), nil }

func text(origin string, tree tlog.Tree) string {
	return fmt.Sprintf("%s\n%d\n%s\n", origin, tree.N, tree.Hash)
}

// Open verifies a checkpoint and returns its tree.
func Open(checkpoint []byte, trust api.Trust) (tlog.Tree, error) {
	verifier, err := note.NewVerifier(trust.LogKey)
	if err != nil {
		return tlog.Tree{}, fmt.Errorf("the trusted log key: %w", err)
	}
	n, err := note.Open(checkpoint, note.VerifierList(verifier))
	if err != nil {
		return tlog.Tree{}, fmt.Errorf("the checkpoint is not signed by the trusted log key: %w", err)
	}
	// Lenient base64 would let the last digit of a signature change unnoticed.
	if _, err := base64.StdEncoding.Strict().DecodeString(n.Sigs[0].Base64); err != nil {
		return tlog.Tree{}, errors.New("the checkpoint's signature was respelt")
	}
	if _, tree, ok := Peek(n.Text); ok && text(trust.Origin, tree) == n.Text {
		return tree, nil
	}
	return tlog.Tree{}, fmt.Errorf("the signed note is not a checkpoint of %s", trust.Origin)
}

// Signed reports whether [Open] accepts a checkpoint.
func Signed(checkpoint string, trust api.Trust) bool {
	_, err := Open([]byte(checkpoint), trust)
	return err == nil
}

// Peek returns what a checkpoint claims, without checking who signed it.
func Peek(checkpoint string) (origin string, tree tlog.Tree, ok bool) {
	lines := strings.SplitN(checkpoint, "\n", 4)
	if len(lines) < 4 {
		return "", tlog.Tree{}, false
	}
	size, sizeErr := strconv.ParseInt(lines[1], 10, 64)
	hash, hashErr := tlog.ParseHash(lines[2])
	if sizeErr != nil || hashErr != nil || size < 0 || size > maxSize {
		return "", tlog.Tree{}, false
	}
	return lines[0], tlog.Tree{N: size, Hash: hash}, true
}

// Included checks that leaf is the entry at index in tree.
func Included(tree tlog.Tree, index int64, leaf []byte, proof []tlog.Hash) error {
	if err := tlog.CheckRecord(proof, tree.N, tree.Hash, index, tlog.RecordHash(leaf)); err != nil {
		return fmt.Errorf("entry %d is not in the log of %d entries: %w", index, tree.N, err)
	}
	return nil
}

// Extends checks that tree is old with entries added, or old itself. Every tree extends the empty one.
func Extends(tree, old tlog.Tree, proof []tlog.Hash) error {
	switch {
	case old.N == 0:
		return nil
	case tree.N < old.N:
		return fmt.Errorf("%w: it had %d entries and now has %d", ErrRewritten, old.N, tree.N)
	case tlog.CheckTree(proof, tree.N, tree.Hash, old.N, old.Hash) != nil:
		return fmt.Errorf("%w: its first %d entries are not those seen before", ErrRewritten, old.N)
	}
	return nil
}
