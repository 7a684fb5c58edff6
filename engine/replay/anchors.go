package replay

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// Anchors are what an auditor brings to an export from elsewhere.
type Anchors struct {
	proof.TrustFile
	// Since, unless it is nil, is an earlier checkpoint that the export must extend.
	Since []byte
}

// Corroboration is what shows that an export is the history that others saw.
type Corroboration struct {
	// Witnesses are the trusted ones that cosigned the checkpoint, or one that extends it.
	Witnesses []proof.Cosignature `json:"witnesses"`
	// Since is the size of the earlier checkpoint, if the export extends it.
	Since int64 `json:"since,omitzero"`
	// Receipts counts the agents' receipts whose checkpoint is of this history.
	Receipts int64 `json:"receipts"`
}

// A crossCheck holds an export against what witnesses, agents and the auditor saw of its log.
type crossCheck struct {
	Anchors
	export fs.FS
	since  tlog.Tree
	// roots has the root of each prefix of the lines, in order.
	roots   *os.File
	pending *bufio.Writer

	found Corroboration
	forks findings
}

func newCrossCheck(a Anchors, export fs.FS) (*crossCheck, error) {
	c := &crossCheck{Anchors: a, export: export}
	_, _, err := a.Demand()
	if err != nil {
		return nil, fmt.Errorf("the trust file: %w", err)
	}
	if a.Since != nil {
		if c.since, err = proof.Open(a.Since, a.Trust); err != nil {
			return nil, fmt.Errorf("the earlier checkpoint is not one of %s, so nothing can be held against it: %w", a.Origin, err)
		}
	}
	if c.roots, err = os.CreateTemp("", "fabric-verify-"); err != nil {
		return nil, spillError(err)
	}
	_ = os.Remove(c.roots.Name()) // where an open file can go, not even a crash leaves it behind
	c.pending = bufio.NewWriter(c.roots)
	return c, nil
}

func (c *crossCheck) close() { _, _ = c.roots.Close(), os.Remove(c.roots.Name()) } // nothing in it is wanted

// A sighting is the checkpoint in a receipt.
type sighting struct {
	receipt    api.Digest
	checkpoint string
}

func sightings(cited []*engine.Evidence) (all []sighting) {
	for _, e := range cited {
		if r, ok := e.Predicate().(*record.Receipt); ok && r.Checkpoint != "" {
			all = append(all, sighting{e.Digest(), r.Checkpoint})
		}
	}
	return all
}

// observedFork is the fault of an entry that is [api.Entry.Forked], which erasing its receipt must not mend.
func observedFork() *fault {
	return faultf("the plane observed that this entry's receipt carried a checkpoint of another history: the log has forked")
}

// take is given each step in turn, once it has been replayed.
func (c *crossCheck) take(s *step) error {
	shown := false
	for _, seen := range s.sightings {
		_, tree, ok := proof.Peek(seen.checkpoint)
		if !ok {
			continue
		}
		// The entry cites the receipt by its digest, so a tree that the receipt names must end before it.
		switch holds, err := c.holds(tree, s.index); {
		case err != nil:
			return err
		case holds && s.entry.Action == (api.Finish{}).Action():
			c.found.Receipts++
		// Without the log's signature it is only its signer's word, with which any agent could spoil a log for good.
		case !holds && proof.Signed(seen.checkpoint, c.Trust):
			shown = true
			c.forks.add(s.index, faultIn(api.ExportBlob(seen.receipt),
				"the receipt carries a checkpoint of %d entries that the log's key signed, and that is no part of this history: the log has forked", tree.N))
		}
	}
	if !shown && s.entry != nil && s.entry.Forked() {
		c.forks.add(s.index, observedFork())
	}
	_, err := c.pending.Write(s.root[:])
	return spillError(err)
}

// holds reports whether a tree is a prefix of the first lines.
func (c *crossCheck) holds(tree tlog.Tree, lines int64) (bool, error) {
	if tree.N == 0 || tree.N > lines {
		return tree.N == 0, nil
	}
	if err := c.pending.Flush(); err != nil {
		return false, spillError(err)
	}
	var root tlog.Hash
	if n, err := c.roots.ReadAt(root[:], (tree.N-1)*tlog.HashSize); n < len(root) && !errors.Is(err, io.EOF) {
		return false, spillError(err)
	}
	return root == tree.Hash, nil
}

// conclude adds its findings to the others. Call it only if each line is in its place in the signed tree.
func (c *crossCheck) conclude(log *logReader, all *findings) error {
	var problems []Problem
	if f := c.checkQuorum(log.checkpoint); f != nil {
		problems = append(problems, f.at(noEntry))
	}
	switch holds, err := c.holds(c.since, log.tree.N); {
	case err != nil:
		return err
	case holds:
		c.found.Since = c.since.N
	case c.since.N > log.tree.N:
		problems = append(problems, faultIn(api.ExportCheckpoint,
			"it has %d entries, and the earlier checkpoint %d: the log was rolled back, unless the export is the older of the two", log.tree.N, c.since.N).at(noEntry))
	default:
		problems = append(problems, faultIn(api.ExportCheckpoint,
			"its first %d entries are not those of the earlier checkpoint: the log has forked", c.since.N).at(noEntry))
	}
	// A forged entry forks the log for every later receipt, and is the cause to name first.
	all.listed = append(all.listed, c.forks.listed...)
	slices.SortStableFunc(all.listed, func(a, b Problem) int { return cmp.Compare(uint64(a.Index), uint64(b.Index)) })
	all.lead(problems)
	all.more += c.forks.more
	return nil
}

func (c *crossCheck) checkQuorum(checkpoint []byte) *fault {
	witnessed := api.Witnessed{Checkpoint: string(checkpoint)}
	if _, err := fs.Lstat(c.export, api.ExportWitnessed); !errors.Is(err, fs.ErrNotExist) {
		data, f := readFile(c.export, api.ExportWitnessed, api.MaxWitnesses*maxCheckpointBytes)
		if f != nil {
			return f
		}
		if err := api.Unmarshal(data, &witnessed.Later); err != nil {
			return faultIn(api.ExportWitnessed, "%v", err)
		}
	}
	var err error
	if _, c.found.Witnesses, err = proof.OpenWitnessed(witnessed, c.TrustFile); err != nil {
		return faultIn(api.ExportCheckpoint, "%v", err)
	}
	return nil
}
