// Package audit tests the built fabric's verifier on the export of a real quickstart.
package audit

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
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
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An export is a folder, with the home whose plane made it.
type export struct {
	tb        testing.TB
	dir, home string
	trust     string // a file outside both
}

// exported exports a home's log as an auditor would, and leaves no plane running.
func exported(tb testing.TB, h *rig.Home) export {
	tb.Helper()
	defer h.Serve().Kill()
	e := export{tb, filepath.Join(tb.TempDir(), "export"), h.Dir, filepath.Join(tb.TempDir(), "trust.json")}
	h.Fabric("--as", "auditor", "audit", "export", e.dir).Exits(0)
	must(0, os.WriteFile(e.trust, []byte(h.Fabric("--as", "auditor", "audit", "trust").Exits(0).Stdout), 0o600))
	return e
}

// copy returns an export for a test to spoil.
func (e export) copy(tb testing.TB) export {
	original := os.DirFS(e.dir)
	e.tb, e.dir = tb, tb.TempDir()
	must(0, os.CopyFS(e.dir, original))
	return e
}

func (e export) path(name string) string        { return filepath.Join(e.dir, name) }
func (e export) read(name string) []byte        { return must(os.ReadFile(e.path(name))) }
func (e export) write(name string, data []byte) { must(0, os.WriteFile(e.path(name), data, 0o600)) }

func (e export) entries() (entries []api.Entry) {
	for line := range bytes.Lines(e.read(api.ExportEntries)) {
		entries = append(entries, api.Entry{})
		must(0, api.Unmarshal(line, &entries[len(entries)-1]))
	}
	return entries
}

// sign makes entries the export's log, as someone could who has the plane's own log key.
func (e export) sign(entries []api.Entry) {
	var config struct {
		LogKey []byte `json:"log_key"`
	}
	var trust api.Trust
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(e.home, "plane", "plane.json"))), &config))
	must(0, api.Unmarshal(must(os.ReadFile(e.trust)), &trust))
	signer := must(proof.NewSigner(trust.Origin, ed25519.NewKeyFromSeed(config.LogKey)))

	var lines, leaves []byte
	var frontier proof.Frontier
	cited := map[string]bool{}
	for _, entry := range entries {
		line := must(api.Marshal(entry))
		frontier.Append(tlog.RecordHash(line))
		lines, leaves = fmt.Appendf(lines, "%s\n", line), fmt.Appendf(leaves, "%s\n", tlog.RecordHash(line))
		for _, digest := range blobsOf(entry) {
			cited[digest.Hex()] = true
		}
	}
	e.write(api.ExportEntries, lines)
	e.write(api.ExportLeaves, leaves)
	e.write(api.ExportCheckpoint, must(signer.Checkpoint(frontier.Tree())))
	for _, blob := range must(os.ReadDir(e.path(api.ExportBlobs))) {
		if !cited[blob.Name()] {
			must(0, os.Remove(filepath.Join(e.path(api.ExportBlobs), blob.Name())))
		}
	}
}

func blobsOf(entry api.Entry) []api.Digest {
	return slices.Concat([]api.Digest{entry.Request, entry.Bundle}, entry.Evidence)
}

// verify runs the verifier in an empty home.
func (e export) verify(env []string, flags ...string) rig.Result {
	e.tb.Helper()
	args := append([]string{"--home", e.tb.TempDir(), "audit", "verify", e.dir, "--trust", e.trust}, flags...)
	cmd := rig.Command(e.tb.Context(), "fabric", args...)
	cmd.Env = append(cmd.Env, env...)
	return rig.Run(e.tb, cmd)
}

// fails asserts that the first problem has this index, and these words in its cause.
func (e export) fails(index int64, words ...string) (report replay.Report) {
	e.tb.Helper()
	e.verify(nil, "--json").Exits(5).JSON(&report)
	if report.OK || len(report.Problems) == 0 || report.Problems[0].Index != index ||
		slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(report.Problems[0].Cause, w) }) {
		e.tb.Fatalf("got %+v\nwant first a problem at %d with %q", report, index, words)
	}
	return report
}
