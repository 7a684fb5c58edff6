package server_test

import (
	"bytes"
	"compress/gzip"
	"crypto/ed25519"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

func entryOf(leaf replay.Included) (e api.Entry) {
	must(0, api.Unmarshal([]byte(leaf.Entry), &e))
	return e
}

// latest returns the place of a proof's last step with an action.
func latest(p *replay.Proof, action string) int {
	for i, leaf := range slices.Backward(p.Steps) {
		if entryOf(leaf).Action == action {
			return i
		}
	}
	panic("the proof has no " + action)
}

func readIn(e *api.Entry, slot string) *api.Read {
	return &e.Reads[slices.IndexFunc(e.Reads, func(r api.Read) bool { return r.As == slot })]
}

func cloned(p *replay.Proof) *replay.Proof {
	c := *p
	c.Steps, c.Blobs, c.Bundles = slices.Clone(p.Steps), maps.Clone(p.Blobs), slices.Clone(p.Bundles)
	return &c
}

// refuses checks that a file fails for a cause, and that none of its claims come back.
func (w *world) refuses(t *testing.T, name string, file []byte, cause string) {
	t.Helper()
	r := w.checkProof(file)
	if r.OK || r.Proven != nil || !slices.ContainsFunc(r.Problems, func(p replay.Problem) bool { return strings.Contains(p.Cause, cause) }) {
		t.Errorf("%s: got %+v, want %q", name, r.Report, cause)
	}
}

// logKey is for a test to sign as a dishonest plane could.
func (w *world) logKey() ed25519.PrivateKey {
	var config struct {
		LogKey []byte `json:"log_key"`
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(string(w.home), "plane", "plane.json"))), &config))
	return ed25519.NewKeyFromSeed(config.LogKey)
}

// resign puts a proof's entries in a log of their own, whose other entries are empty.
func resign(p *replay.Proof, origin string, key ed25519.PrivateKey) {
	leaves := map[int64]*replay.Included{entryOf(p.Asked).Index: &p.Asked}
	for i := range p.Steps {
		leaves[entryOf(p.Steps[i]).Index] = &p.Steps[i]
	}
	var stored []tlog.Hash
	hashes := tlog.HashReaderFunc(func(indexes []int64) (found []tlog.Hash, _ error) {
		for _, i := range indexes {
			found = append(found, stored[i])
		}
		return found, nil
	})
	size := slices.Max(slices.Collect(maps.Keys(leaves))) + 1
	for index := range size {
		var text []byte
		if leaf := leaves[index]; leaf != nil {
			text = []byte(leaf.Entry)
		}
		stored = append(stored, must(tlog.StoredHashes(index, text, hashes))...)
	}
	for index, leaf := range leaves {
		leaf.Inclusion = must(tlog.ProveRecord(size, index, hashes))
	}
	p.Checkpoint = string(must(must(proof.NewSigner(origin, key)).Checkpoint(tlog.Tree{N: size, Hash: must(tlog.TreeHash(size, hashes))})))
}

// tampering spoils the proof of a commissioned write in each way that needs no key.
func tampering(t *testing.T, w *world, id, otherID string) {
	whole, other, origin := w.proofOf(id), w.proofOf(otherID), w.as("auditor").Identity.Origin
	finish, start := latest(whole, "operation.finish"), entryOf(whole.Steps[latest(whole, "operation.start")])
	change := func(digest api.Digest) func(*replay.Proof) { return func(p *replay.Proof) { p.Blobs[digest] += " " } }
	// borrow adds the other write's step. The tree is signed anew, so that it is as well included as the rest.
	borrow := func(p *replay.Proof, action string) {
		p.Steps = append(p.Steps, other.Steps[latest(other, action)])
		slices.SortFunc(p.Steps, func(a, b replay.Included) int { return int(entryOf(a).Index - entryOf(b).Index) })
		maps.Copy(p.Blobs, other.Blobs)
		resign(p, origin, w.logKey())
	}
	swap := func(action string) func(*replay.Proof) {
		return func(p *replay.Proof) {
			i := latest(p, action)
			p.Steps = slices.Delete(p.Steps, i, i+1)
			borrow(p, action)
		}
	}
	for name, c := range map[string]struct {
		spoil func(*replay.Proof)
		cause string
	}{
		"a value":        {change(readIn(&start, "commission").Digest), "read for commission/c was changed"},
		"a request":      {change(start.Request), "request or evidence was changed"},
		"the receipt":    {change(entryOf(whole.Steps[finish]).Evidence[0]), "request or evidence was changed"},
		"a missing blob": {func(p *replay.Proof) { delete(p.Blobs, start.Request) }, "is missing"},
		"a stray blob":   {func(p *replay.Proof) { p.Blobs[api.DigestOf(nil)] = "" }, "no step cites it"},
		"an entry": {func(p *replay.Proof) {
			p.Steps[finish].Entry = strings.Replace(p.Steps[finish].Entry, "ART-2", "ART-3", 1)
		}, "does not cover it"},
		"a hash":             {func(p *replay.Proof) { p.Steps[0].Inclusion = append([]tlog.Hash{{1}}, p.Steps[0].Inclusion[1:]...) }, "does not cover it"},
		"a repeated step":    {func(p *replay.Proof) { p.Steps = append(p.Steps, p.Steps[finish]) }, "repeated or out of order"},
		"no steps":           {func(p *replay.Proof) { p.Steps = nil }, "the chain breaks at this audit.prove"},
		"no request for it":  {func(p *replay.Proof) { p.Asked = p.Steps[finish] }, "not an allowed audit.prove"},
		"another checkpoint": {func(p *replay.Proof) { p.Checkpoint = other.Checkpoint }, "does not cover it"},
		"another key's log":  {func(p *replay.Proof) { resign(p, origin, ed25519.NewKeyFromSeed(make([]byte, 32))) }, "not signed by the trusted log key"},
		"another workspace":  {func(p *replay.Proof) { resign(p, origin+"2", w.logKey()) }, "not signed by the trusted log key"},
		"no bundle":          {func(p *replay.Proof) { p.Bundles = nil }, "not those that the steps cite"},
		"the bundle": {func(p *replay.Proof) {
			p.Bundles[0].Files = maps.Clone(p.Bundles[0].Files)
			p.Bundles[0].Files["who.cedar"] = new("permit (principal, action, resource);")
		}, "it was changed"},
		"another's receipt":  {swap("operation.finish"), "the chain breaks at this audit.prove"},
		"another's start":    {swap("operation.start"), "the chain breaks at this operation.finish"},
		"another's run":      {swap("run.start"), "the grant of run/"},
		"another's approval": {swap("request.approve"), "the chain breaks at this run.advance"},
		"an unrelated step":  {func(p *replay.Proof) { borrow(p, "run.start") }, "this run.start is no part of the chain"},
		"another history":    {func(p *replay.Proof) { resign(p, origin, w.logKey()) }, "the log has forked"},
		"a later format":     {func(p *replay.Proof) { p.Format = "fabric-proof/2" }, "knows only fabric-proof/1"},
	} {
		p := cloned(whole)
		c.spoil(p)
		w.refuses(t, name, must(api.Marshal(p)), c.cause)
	}
	for i, leaf := range whole.Steps {
		p := cloned(whole)
		p.Steps, p.Bundles = slices.Delete(p.Steps, i, i+1), nil // which only takes time
		w.refuses(t, fmt.Sprint("without step ", i, ", ", entryOf(leaf).Action), must(api.Marshal(p)), "the chain breaks")
	}

	var bomb bytes.Buffer
	packer := gzip.NewWriter(&bomb)
	must(packer.Write(make([]byte, 1<<20)))
	must(0, packer.Close())
	file, text := must(whole.Encode()), must(api.Marshal(whole))
	if !bytes.HasPrefix(file, []byte(replay.ProofMagic)) {
		t.Errorf("the file begins %q", file[:32])
	}
	for cause, file := range map[string][]byte{
		"not a proof; name the file": nil,
		"cut short":                  file[:len(file)-1],
		"damaged":                    append(slices.Clone(file), "and more besides"...),
		"too large: a proof may":     bytes.Repeat(bomb.Bytes(), 1000),
		"too large":                  []byte(`{"steps":[` + strings.Repeat("{},", 1<<20)),
		"duplicate":                  append([]byte(`{"steps":[],`), text[1:]...),
		`unknown field "ok"`:         append([]byte(`{"ok":true,`), text[1:]...),
	} {
		w.refuses(t, "the file", file, cause)
	}
}

// forgery has the plane sign a log in which the start was not as it should be. Only deciding it again can tell.
func forgery(t *testing.T, w *world, id string) {
	whole := w.proofOf(id)
	misread := func(slot, old, text string) func(*replay.Proof, *api.Entry) {
		return func(p *replay.Proof, e *api.Entry) {
			read := readIn(e, slot)
			value := strings.Replace(p.Blobs[read.Digest], old, text, 1)
			was := read.Digest
			read.Digest = api.DigestOf([]byte(value))
			p.Blobs[read.Digest] = value
			if strings.Count(fmt.Sprint(p.Steps), string(was)) == 1 {
				delete(p.Blobs, was)
			}
		}
	}
	for cause, forge := range map[string]func(*replay.Proof, *api.Entry){
		"the log says allow to operation.start by a, but the policy says deny": func(p *replay.Proof, e *api.Entry) {
			readIn(e, "agent").Version = e.Index - 1 // of which no step knows
			for slices.ContainsFunc(p.Steps, func(s replay.Included) bool { return entryOf(s).Index == readIn(e, "agent").Version-1 }) {
				readIn(e, "agent").Version--
			}
			misread("agent", `"paused":false`, `"paused":true`)(p, e)
		},
		"reads principal/a with another value than entry": misread("caller", `"groups":[]`, `"groups":["all"]`),
		"the grant of capability/file.copy":               misread("capabilities", `"state":"production"`, `"state":"pilot"`),
	} {
		p := cloned(whole)
		i := latest(p, "operation.start")
		e := entryOf(p.Steps[i])
		forge(p, &e)
		p.Steps[i].Entry = string(must(api.Marshal(e)))
		resign(p, w.as("auditor").Identity.Origin, w.logKey())
		w.refuses(t, "a forged start", must(api.Marshal(p)), cause)
	}
}
