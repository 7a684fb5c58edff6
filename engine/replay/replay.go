// Package replay verifies an audit export offline, trusting nothing but a log's name and key.
//
// An export that passes is the tree that its checkpoint signs, and holds the blobs that its
// entries cite and no others. Its first entry founds the trusted log. Every later one was asked
// for once, with a credential in good standing, read the records and cited the bundle that were
// current, and comes out the same, byte for byte, when the engine decides it again. Only an
// entry that records a failure is not decided again; it must have changed nothing. None follows
// one that closes the log.
//
// Nor is an entry whose request or evidence is missing. That is tampering unless a later erasure, itself
// replayed, lists those blobs and declared such an entry. All of it that needs no blob is still checked.
//
// That does not show that a principal really asked, since requests are not signed, nor that the
// plane's clock and observations were true, nor that the checkpoint is the latest. That it is the only
// one rests on what others saw: the checkpoints in agents' receipts, and the auditor's [Anchors].
//
// Entries go through in batches. One goroutine reads and hashes them; the rules that depend on
// order are applied in turn; then all cores replay the batch against the state as it was at each
// index. What grows with the log is kept in temporary files.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/engine"
)

// A Problem is one thing wrong with an export.
type Problem struct {
	Index int64 `json:"index"` // -1 if it belongs to no entry
	// Cause begins with the name of the file, and is safe to print.
	Cause string `json:"cause"`
}

// A Report says what an export proves.
type Report struct {
	// OK means that there is no problem, and so that each entry is replayed, undecided or erased.
	OK bool `json:"ok"`
	// Entries counts the lines that were read.
	Entries int64 `json:"entries"`
	// Replayed counts the entries that were decided again and came out the same.
	Replayed int64 `json:"replayed"`
	// Undecided counts the entries that record a failure. They are not passes.
	Undecided int64 `json:"undecided"`
	// Erased counts the entries whose request or evidence a later one erased. They are not passes either.
	Erased         int64            `json:"erased"`
	ErasedByAction map[string]int64 `json:"erased_by_action"`

	Origin string `json:"origin"`
	// Profile is that of the last sound entry's bundle.
	Profile string `json:"profile"`
	Corroboration
	Succession
	// Problems has those of the tree, then those of entries by index, then stray blobs.
	// What only follows from an earlier problem is left out.
	Problems []Problem `json:"problems"`
	// MoreProblems counts those that the list had no room for.
	MoreProblems int64 `json:"more_problems"`
}

// Verify checks an export. Whatever is wrong with it is a [Problem]; an error means that Verify
// could not look. The export's files must implement [io.ReaderAt], as a folder's do.
//
// Progress, unless it is nil, is called on the caller's goroutine. Its total is the checkpoint's
// size; both numbers are 0 if the checkpoint does not verify.
func Verify(ctx context.Context, export fs.FS, trust api.Trust, progress func(done, total int64)) (Report, error) {
	return VerifyAgainst(ctx, export, Anchors{TrustFile: proof.TrustFile{Trust: trust}}, progress)
}

// VerifyAgainst is [Verify] for an auditor who may also demand witnesses, or has an earlier checkpoint.
func VerifyAgainst(ctx context.Context, export fs.FS, anchors Anchors, progress func(done, total int64)) (Report, error) {
	return verify(ctx, export, anchors, progress, nil, patience)
}

// A verifier is one run of [Verify].
type verifier struct {
	trust    api.Trust
	log      *logReader
	state    *state
	history  *history
	blobs    *blobs
	watchdog *watchdog
	cross    *crossCheck
	visit    func(Sound) error // may be nil
	erasures *erasures

	report   Report
	findings findings
}

func verify(ctx context.Context, export fs.FS, anchors Anchors, progress func(done, total int64), visit func(Sound) error, patience time.Duration) (Report, error) {
	trust := anchors.Trust
	if _, err := note.NewVerifier(trust.LogKey); err != nil {
		return Report{}, fmt.Errorf("the trusted log_key is not a signed-note verifier key (%w); take it from `fabric audit trust`", err)
	}
	cross, err := newCrossCheck(anchors, export)
	if err != nil {
		return Report{}, err
	}
	defer cross.close()
	if f := mishap(export, trust); f != nil {
		return Report{Origin: trust.Origin, Problems: []Problem{f.at(noEntry)}}, nil
	}
	log, err := openLog(ctx, export, trust)
	if err != nil {
		return Report{}, err
	}
	defer log.close()
	records, seen := newTable(locationSize), newTable(0)
	defer records.close()
	defer seen.close()
	dog := newWatchdog(patience)
	defer dog.close()

	v := &verifier{
		trust: trust, log: log, state: newState(records, log.entries), history: &history{trust: trust, seen: seen},
		blobs: newBlobs(export, dog), watchdog: dog, cross: cross, visit: visit, report: Report{Origin: trust.Origin},
	}
	v.erasures = newErasures(log.entries)
	defer v.erasures.close()
	if err := v.run(ctx, progress); err != nil {
		return Report{}, err
	}
	if v.report.OK {
		if v.report.Succession = v.history.succession; v.report.Closed {
			err = sum(ctx, export, &v.report)
		}
	}
	return v.report, err
}

func (v *verifier) run(ctx context.Context, progress func(done, total int64)) error {
	for batch := range v.log.batches(ctx) {
		if err := v.check(ctx, batch); err != nil {
			return err
		}
		if progress != nil {
			progress(min(batch[len(batch)-1].end, v.log.tree.N), v.log.tree.N)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// What a lost entry cited is unknown, so then no blob can be called uncited.
	if v.log.whole() && len(v.state.lost) == 0 {
		if err := v.blobs.sweep(ctx, v.history.cited, v.findings.add); err != nil {
			return err
		}
	}
	if v.log.whole() && !v.log.located {
		if err := v.cross.conclude(v.log, &v.findings); err != nil {
			return err
		}
		v.report.Corroboration = v.cross.found
	}
	v.findings.lead(v.log.problems())
	if len(v.findings.listed) == 0 && !v.erasures.agree() {
		v.findings.add(noEntry, faultf("its erasures changed while the export was being verified"))
	}

	r := &v.report
	r.Entries, r.Problems, r.MoreProblems = v.log.read.Size(), v.findings.listed, v.findings.more
	r.OK = len(r.Problems) == 0 && r.Replayed+r.Undecided+r.Erased == r.Entries
	return nil
}

func (v *verifier) check(ctx context.Context, batch []*step) error {
	for _, s := range batch {
		if s.entry == nil {
			v.state.lose(s.index, s.end)
			continue
		}
		v.state.stage(s)
		s.err = v.history.admit(s)
	}
	bundles := make([]*engine.Bundle, len(batch))
	parallel(len(batch), func(i int) {
		if s := batch[i]; s.err == nil && ctx.Err() == nil {
			bundles[i], s.err = v.examine(ctx, s)
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	for i, s := range batch {
		if err := v.cross.take(s); err != nil {
			return err
		}
		if s.err == nil {
			s.err = v.erasures.settle(s)
		}
		replayed := v.report.Replayed
		f, isFault := errors.AsType[*fault](s.err)
		switch {
		case isFault:
			v.findings.add(s.index, f)
		case errors.Is(s.err, errConsequent):
		case s.err != nil:
			return s.err
		case s.erasedBy != nil:
			v.report.countErased(s.entry.Action)
		case s.entry.Failure != "":
			v.report.Undecided++
		default:
			v.report.Replayed++
			v.report.Profile = printable(bundles[i].Settings.Profile.Name)
		}
		if err := v.show(s, bundles[i], v.report.Replayed > replayed); err != nil {
			return err
		}
	}
	return v.state.commit()
}

// parallel calls f with each number below n, on all cores.
func parallel(n int, f func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				f(i)
			}
		})
	}
	workers.Wait()
}
