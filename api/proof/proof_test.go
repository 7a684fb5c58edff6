package proof_test

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api/proof"
)

type stored []tlog.Hash

func (s stored) ReadHashes(indexes []int64) (hashes []tlog.Hash, err error) {
	for _, i := range indexes {
		hashes = append(hashes, s[i])
	}
	return hashes, nil
}

func leaf(i int64) []byte { return fmt.Append(nil, "entry ", i) }

func TestFrontierAgreesWithTlog(t *testing.T) {
	var f proof.Frontier
	var all stored
	for n := range int64(300) {
		want, _ := tlog.StoredHashes(n, leaf(n), all)
		got := f.Append(tlog.RecordHash(leaf(n)))
		all = append(all, got...)
		root, _ := tlog.TreeHash(n+1, all)
		reread, err := proof.NewFrontier(n+1, all)
		if !slices.Equal(got, want) || f.Tree().Hash != root || err != nil || reread.Tree() != f.Tree() {
			t.Fatalf("they differ at %d (%v)", n, err)
		}
	}
}

func TestProofs(t *testing.T) {
	var f proof.Frontier
	var all stored
	var trees []tlog.Tree
	for n := range int64(9) {
		trees = append(trees, f.Tree())
		all = append(all, f.Append(tlog.RecordHash(leaf(n)))...)
	}
	inclusion, _ := tlog.ProveRecord(9, 4, all)
	if proof.Included(f.Tree(), 4, leaf(4), inclusion) != nil || proof.Included(f.Tree(), 4, leaf(5), inclusion) == nil {
		t.Error("inclusion is not of exactly the entry")
	}
	consistency, _ := tlog.ProveTree(9, 5, all)
	if err := errors.Join(proof.Extends(f.Tree(), trees[5], consistency), proof.Extends(f.Tree(), f.Tree(), nil)); err != nil {
		t.Error(err)
	}
	for name, err := range map[string]error{
		"rolled back":   proof.Extends(trees[5], f.Tree(), nil),
		"forked":        proof.Extends(f.Tree(), tlog.Tree{N: 5, Hash: trees[4].Hash}, consistency),
		"forked, level": proof.Extends(f.Tree(), tlog.Tree{N: 9, Hash: trees[4].Hash}, nil),
	} {
		if !errors.Is(err, proof.ErrRewritten) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNoByteOfACheckpointCanChange(t *testing.T) {
	signer, err := proof.NewSigner("example/log", ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	tree := tlog.Tree{N: 7, Hash: tlog.RecordHash(leaf(0))}
	checkpoint, _ := signer.Checkpoint(tree)
	if got, err := proof.Open(checkpoint, signer.Trust()); err != nil || got != tree {
		t.Fatalf("got %v, %v", got, err)
	}
	for i := range checkpoint {
		for bit := range 8 {
			changed := slices.Clone(checkpoint)
			changed[i] ^= 1 << bit
			if _, err := proof.Open(changed, signer.Trust()); err == nil {
				t.Errorf("bit %d of byte %d changed unnoticed", bit, i)
			}
		}
	}
	other := signer.Trust()
	other.Origin = "example/other"
	if _, err := proof.Open(checkpoint, other); err == nil {
		t.Error("it passed for another log's")
	}
}
