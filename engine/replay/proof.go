package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// VerifyProof checks a proof's file. Whatever is wrong with it is a [Problem]; an error means that it could not look.
//
// A proof that passes holds the chain behind one operation and nothing else. Each step is in the
// tree that the checkpoint signs, and comes out the same when it is decided again on the values
// that it read, as far as the other steps show those to have been current. See [ProofLimits].
func VerifyProof(ctx context.Context, file io.Reader, trust proof.TrustFile) (ProofReport, error) {
	dog := newWatchdog(patience)
	defer dog.close()
	// Nothing is ever committed to the state, so it is all in memory.
	v := &proofVerifier{demand: trust, writers: map[api.Key][]*api.Entry{}, verifier: &verifier{
		trust: trust.Trust, state: newState(newTable(locationSize), nil), history: &history{trust: trust.Trust}, watchdog: dog,
		report: Report{Origin: trust.Origin},
	}}
	var proven *Proven
	var err error
	if v.Proof, err = DecodeProof(file); err != nil {
		v.findings.add(noEntry, faultIn("the file", "%v", err))
	} else if proven, err = v.prove(ctx); err != nil {
		return ProofReport{}, err
	}
	v.findings.lead(nil)
	r := ProofReport{Report: v.report}
	r.Problems, r.MoreProblems = v.findings.listed, v.findings.more
	for i, p := range r.Problems {
		r.Problems[i].Cause = strings.TrimPrefix(p.Cause, api.ExportEntries+": ") // a proof has no such file
	}
	if r.OK = len(r.Problems) == 0 && proven != nil; r.OK {
		r.Proven = proven
	}
	return r, nil
}

// A proofVerifier is one run of [VerifyProof]. It is the [Source] of the proof's own chain.
type proofVerifier struct {
	*verifier
	*Proof
	demand  proof.TrustFile
	tree    tlog.Tree
	asked   *api.Entry
	steps   []*step
	writers map[api.Key][]*api.Entry
	links   []link // as steps
}

// prove stops at the first check that finds anything, since the later ones would only find what follows from that.
func (v *proofVerifier) prove(ctx context.Context) (*Proven, error) {
	for _, check := range []func(){v.checkCheckpoint, v.checkIncluded, v.checkBlobs, v.checkChain, v.checkNothingElse} {
		if check(); len(v.findings.listed) > 0 {
			return nil, nil
		}
	}
	v.blobs = newBlobs(proofBlobs{v.Proof}, v.watchdog)
	v.fold()
	steps := make([]ProvenStep, len(v.steps))
	for i, s := range v.steps {
		ordered := cmp.Or(v.history.checkFounding(s.entry), v.history.checkTime(s.entry))
		bundle, err := v.replay(ctx, s)
		f, isFault := errors.AsType[*fault](cmp.Or(ordered, err, v.checkSightings(s)))
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case isFault:
			v.findings.add(s.index, f)
		case errors.Is(err, errConsequent):
		case err != nil:
			return nil, err
		default:
			v.report.Replayed++
			steps[i] = provenStep(v.links[i], bundle)
			v.report.Profile = steps[i].Profile
		}
	}
	if v.report.Replayed != v.report.Entries {
		return nil, nil
	}
	return v.account(ctx, steps)
}

func (v *proofVerifier) checkCheckpoint() {
	var err error
	if len(v.Checkpoint) > maxCheckpointBytes {
		err = fmt.Errorf("it has %d bytes, and may have at most %d", len(v.Checkpoint), maxCheckpointBytes)
	} else {
		v.tree, v.report.Witnesses, err = proof.OpenWitnessed(v.Witnessed, v.demand)
	}
	if err != nil {
		v.findings.add(noEntry, faultIn(api.ExportCheckpoint, "%v", err))
	}
}

// checkSightings holds the checkpoints in a replayed step's receipts against the proof's own.
func (v *proofVerifier) checkSightings(s *step) error {
	for _, seen := range s.sightings {
		tree, err := proof.Open([]byte(seen.checkpoint), v.trust)
		switch {
		case err != nil: // without the log's signature it is only the agent's word
		case tree.N > s.index || proof.Extends(v.tree, tree, v.Extends[tree.N]) != nil:
			return faultIn(api.ExportBlob(seen.receipt),
				"the receipt carries a checkpoint of %d entries that the proof's does not extend: the log has forked, or the proof was changed", tree.N)
		case s.entry.Action == api.Finish{}.Action():
			v.report.Receipts++
		}
	}
	return nil
}

func (v *proofVerifier) checkIncluded() {
	v.report.Entries = int64(len(v.Steps))
	if s := v.included("asked", v.Asked); s != nil {
		v.asked = s.entry
		if v.asked.Action != (api.ProveOperation{}).Action() || v.asked.Verdict != api.Allow || inSlot(v.asked, record.KindOperation).Version == 0 {
			v.findings.add(s.index, faultIn("asked", "it is not an allowed %s", api.ProveOperation{}.Action()))
		}
	}
	for i, leaf := range v.Steps {
		place := fmt.Sprintf("steps/%d", i)
		switch s := v.included(place, leaf); {
		case s == nil:
		case len(v.steps) > 0 && s.index <= v.steps[len(v.steps)-1].index:
			v.findings.add(s.index, faultIn(place, "it is repeated or out of order"))
		default:
			v.steps = append(v.steps, s)
			for _, w := range s.entry.Writes {
				v.writers[w.Key] = append(v.writers[w.Key], s.entry)
			}
		}
	}
}

// included returns nil, and notes why, unless a leaf is an entry of the checkpoint's tree.
func (v *proofVerifier) included(place string, leaf Included) *step {
	text := []byte(leaf.Entry)
	entry, flaw := decode(text)
	switch {
	case flaw != "":
		v.findings.add(noEntry, faultIn(place, "it %s", flaw))
	case proof.Included(v.tree, entry.Index, text, leaf.Inclusion) != nil:
		v.findings.add(entry.Index, faultIn(place, "the entry or its inclusion proof was changed: the checkpoint does not cover it"))
	case entry.Failure != "" || entry.Verdict == api.Deny:
		v.findings.add(entry.Index, faultIn(place, "it is a denial, on which nothing can rest"))
	default:
		return &step{line: line{text: text, entry: entry}, index: entry.Index, end: entry.Index + 1}
	}
	return nil
}

func (v *proofVerifier) checkBlobs() {
	hashed := map[api.Digest]bool{}
	for _, s := range v.steps {
		needs := carried(s.entry)
		for _, digest := range slices.Sorted(maps.Keys(needs)) {
			if hashed[digest] {
				continue
			}
			hashed[digest] = true
			what := "the entry's request or evidence"
			if read := needs[digest]; read.Version != 0 {
				what = "the value that the entry read for " + read.Key.String()
			}
			switch text, ok := v.Blobs[digest]; {
			case !ok:
				v.findings.add(s.index, faultIn(api.ExportBlob(digest), "%s is missing", what))
			case api.DigestOf([]byte(text)) != digest:
				v.findings.add(s.index, faultIn(api.ExportBlob(digest), "%s was changed", what))
			}
		}
	}
}

func (v *proofVerifier) checkChain() {
	var err error
	v.links, err = walk(v, v.asked)
	if broken, ok := errors.AsType[brokenLink](err); ok {
		v.findings.add(broken.index, broken.fault)
	} else if err != nil {
		v.findings.add(noEntry, faultIn("steps", "%v", err))
	}
}

func (v *proofVerifier) checkNothingElse() {
	cited, links := map[api.Digest]api.Read{}, v.links
	for _, s := range v.steps {
		if maps.Copy(cited, carried(s.entry)); len(links) > 0 && links[0].Index == s.index {
			links = links[1:]
		} else {
			v.findings.add(s.index, faultf("this %s is no part of the chain", s.entry.Action))
		}
	}
	if v.steps[0].index != 0 {
		v.findings.add(0, faultf("the log's first entry is not here"))
	}
	for _, digest := range slices.Sorted(maps.Keys(v.Blobs)) {
		if _, ok := cited[digest]; !ok {
			v.findings.add(noEntry, faultIn(api.ExportBlob(digest), "no step cites it"))
		}
	}
	if !slices.EqualFunc(v.Bundles, bundlesOf(v.links), func(b BundleChange, digest api.Digest) bool { return b.Digest == digest }) {
		v.findings.add(noEntry, faultIn("bundles", "they are not those that the steps cite, in that order"))
	}
}

// fold gives the state what the steps wrote, and what they read from entries that are not among
// them. So replay finds any read that another step shows to be stale, or other than was written.
func (v *proofVerifier) fold() {
	known := map[api.Read]bool{}
	here := map[int64]bool{}
	for _, s := range v.steps {
		v.state.stage(s)
		here[s.index] = true
		for _, read := range s.entry.Reads {
			if at := (api.Read{Key: read.Key, Version: read.Version}); read.Version > 0 && !here[read.Version-1] && !known[at] {
				known[at] = true
				r := engine.NewRecord(read.Key, read.Version, api.JSON(v.Blobs[read.Digest]))
				v.state.staged[read.Key] = append(v.state.staged[read.Key], version{Record: r})
			}
		}
	}
	for _, versions := range v.state.staged {
		slices.SortStableFunc(versions, func(a, b version) int { return cmp.Compare(a.Version, b.Version) })
	}
}

// Writers implements [Source].
func (v *proofVerifier) Writers(key api.Key, before int64) iter.Seq2[*api.Entry, error] {
	return func(yield func(*api.Entry, error) bool) {
		for _, e := range slices.Backward(v.writers[key]) {
			if e.Index < before && !yield(e, nil) {
				return
			}
		}
	}
}

// Value implements [Source].
func (v *proofVerifier) Value(read api.Read) (api.JSON, error) { return v.Blob(read.Digest) }

// Blob implements [Source]. Each that the walk asks for was found sound before.
func (v *proofVerifier) Blob(digest api.Digest) ([]byte, error) { return []byte(v.Blobs[digest]), nil }
