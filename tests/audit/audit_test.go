package audit

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestExport(t *testing.T) {
	home := rig.Quickstart(t, "sqlite")
	whole := exported(t, home)
	t.Run("offline proof", func(t *testing.T) { offlineProof(t, home, whole) })
	t.Run("offline", func(t *testing.T) { offline(t, whole.copy(t)) })
	t.Run("changed byte", func(t *testing.T) { changedBytes(t, whole) })
	t.Run("dropped entry", func(t *testing.T) { droppedEntry(t, whole.copy(t)) })
	t.Run("forged allow", func(t *testing.T) { forgedAllows(t, whole) })
	t.Run("pipe", func(t *testing.T) { pipes(t, whole) })
}

// isolated returns the environment of a machine with an empty home, on which a connection, or a file left behind, fails the test.
func isolated(t *testing.T) []string {
	trap := httptest.NewUnstartedServer(http.NotFoundHandler())
	trap.Config.ConnState = func(net.Conn, http.ConnState) { t.Error("the verifier made a connection") }
	trap.Start()
	t.Cleanup(trap.Close)
	user := t.TempDir()
	env := []string{"HOME=" + user, "XDG_CONFIG_HOME=" + user, "XDG_DATA_HOME=" + user, "TMPDIR=" + user, "NO_PROXY=", "no_proxy="}
	for _, name := range []string{"FABRIC_SERVER", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		env = append(env, name+"="+trap.URL)
	}
	t.Cleanup(func() {
		if left := must(os.ReadDir(user)); len(left) > 0 {
			t.Errorf("the verifier left %v", left)
		}
	})
	return env
}

func offlineProof(t *testing.T, home *rig.Home, e export) {
	var operation string // the last to finish
	for _, entry := range e.entries() {
		if entry.Action == (api.Finish{}).Action() {
			operation = strings.TrimPrefix(entry.Resource, "operation/")
		}
	}
	e.tb, e.dir = t, filepath.Join(t.TempDir(), "proof")
	plane := home.Serve()
	home.Fabric("--as", "auditor", "audit", "prove", operation, "-o", e.dir).Exits(0)
	plane.Kill()

	var r replay.ProofReport
	e.verify(isolated(t), "--json").Exits(0).JSON(&r)
	if !r.OK || r.Replayed != r.Entries || r.Proven.Operation.ID != operation || len(r.Proven.Wrote) != 1 {
		t.Fatalf("the proof of %s: %+v", operation, r)
	}
	for path, digest := range r.Proven.Wrote {
		if digest != api.DigestOf(must(os.ReadFile(filepath.Join(home.Out, path.Rel())))) {
			t.Errorf("%s is not %s", path, digest)
		}
	}
}

func offline(t *testing.T, e export) {
	env := isolated(t)
	size := int64(len(e.entries()))
	for range 2 {
		var r replay.Report
		e.verify(env, "--json").Exits(0).JSON(&r)
		if !r.OK || r.Entries != size || r.Replayed != size || r.Profile != "team" || len(r.Problems) > 0 {
			t.Errorf("of %d entries: %+v", size, r)
		}
		must(0, os.RemoveAll(e.path(api.ExportLeaves))) // they are only an aid
	}
}

func changedBytes(t *testing.T, whole export) {
	entries := whole.entries()
	random := rand.New(rand.NewPCG(2, 6962))
	blob := func(digest api.Digest) (string, func([]byte) int) {
		first := slices.IndexFunc(entries, func(e api.Entry) bool { return slices.Contains(blobsOf(e), digest) })
		return api.ExportBlob(digest), func([]byte) int { return first }
	}
	line := func(before []byte) int { return bytes.Count(before, []byte("\n")) }
	attested := slices.DeleteFunc(slices.Clone(entries), func(e api.Entry) bool { return e.Evidence == nil })

	// Each kind gives a file, and the index to be named from the bytes before the change.
	for _, kind := range []struct {
		name    string
		samples int
		pick    func() (string, func(before []byte) int)
	}{
		{"checkpoint", 3, func() (string, func([]byte) int) { return api.ExportCheckpoint, func([]byte) int { return -1 } }},
		{"entries", 4, func() (string, func([]byte) int) { return api.ExportEntries, line }},
		{"newline", 2, func() (string, func([]byte) int) { return api.ExportEntries, line }},
		{"leaves", 2, func() (string, func([]byte) int) { return api.ExportLeaves, line }},
		{"request", 2, func() (string, func([]byte) int) { return blob(entries[random.IntN(len(entries))].Request) }},
		{"evidence", 2, func() (string, func([]byte) int) { return blob(attested[random.IntN(len(attested))].Evidence[0]) }},
		{"bundle", 2, func() (string, func([]byte) int) { return blob(entries[0].Bundle) }},
	} {
		for range kind.samples {
			name, index := kind.pick()
			data := whole.read(name)
			at := random.IntN(len(data))
			if kind.name == "newline" {
				at += bytes.IndexByte(data[at:], '\n')
			}
			data[at] ^= 1 << random.IntN(8)
			t.Run(kind.name, func(t *testing.T) {
				t.Logf("byte %d of %s", at, name)
				e := whole.copy(t)
				e.write(name, data)
				if r := e.fails(int64(index(data[:at])), name+": "); len(r.Problems) > 1 {
					t.Errorf("one fault gave %+v", r.Problems)
				}
			})
		}
	}
}

func droppedEntry(t *testing.T, e export) {
	lines := slices.Collect(bytes.Lines(e.read(api.ExportEntries)))
	for _, index := range []int{0, len(lines) / 2, len(lines) - 1} {
		e.write(api.ExportEntries, slices.Concat(slices.Delete(slices.Clone(lines), index, index+1)...))
		e.fails(int64(index), api.ExportEntries, fmt.Sprintf("entry %d is missing", index))
	}
	want := fmt.Sprintf("entry %d is missing", len(lines)-1)
	if r := e.verify(nil).Exits(5); !strings.Contains(r.Stdout+r.Stderr, want) {
		t.Errorf("a person is told:\n%s%s", r.Stdout, r.Stderr)
	}
}

func forgedAllows(t *testing.T, whole export) {
	for verdict, unmet := range map[api.Verdict]string{
		api.Deny: "an agent has the provider and the roots, and may write the targets",
		api.Hold: "an admin or reviewer who is not the requester approves",
	} {
		t.Run(string(verdict), func(t *testing.T) {
			e, entries := whole.copy(t), whole.entries()
			i := slices.IndexFunc(entries, func(e api.Entry) bool { return e.Action == api.Submit{}.Action() && e.Verdict == verdict })
			if i < 0 {
				t.Fatalf("the quickstart has no %s of an operation", verdict)
			}
			// Signing alone spoils nothing, so what fails below is the forgery.
			e.sign(entries)
			e.verify(nil).Exits(0)

			forged := &entries[i]
			forged.Verdict, forged.Unmet, forged.Writes, forged.Proposed = api.Allow, nil, forged.Proposed, nil
			// The forger may keep what followed, or end the log there so that nothing contradicts it.
			for _, log := range [][]api.Entry{entries, entries[:i+1]} {
				e.sign(log)
				e.fails(forged.Index, api.ExportEntries, "the log says allow", "the policy says "+string(verdict), unmet)
			}
		})
	}
}

func pipes(t *testing.T, whole export) {
	mkfifo := rig.Need(t, "mkfifo")
	for name, index := range map[string]int64{api.ExportEntries: -1, api.ExportBlob(whole.entries()[1].Request): 1, api.ExportBlobs: 0} {
		e := whole.copy(t)
		must(0, os.RemoveAll(e.path(name)))
		rig.Run(t, exec.CommandContext(t.Context(), mkfifo, e.path(name))).Exits(0)
		e.fails(index, name)
	}
}
