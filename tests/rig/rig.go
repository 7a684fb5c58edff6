// Package rig runs the built programs as a user would, for tests and benchmarks.
package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
)

// Bin is the folder that holds fabric, fabric-agent, fabric-attestor and fabric-code, once [Main] has built them.
var Bin string

// Main is a package's TestMain: it builds the programs, runs the tests, and then what tidies up.
// If FABRIC_TEST_BIN is set, it takes the programs from that folder instead.
func Main(m *testing.M, tidy ...func()) {
	dir, err := os.MkdirTemp("", "fabric-bin-")
	if Bin = os.Getenv("FABRIC_TEST_BIN"); err == nil && Bin == "" {
		err = Build(context.Background(), dir)
	}
	code := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = m.Run()
	}
	for _, f := range tidy {
		f()
	}
	_ = os.RemoveAll(dir) // it is temporary
	os.Exit(code)
}

// Build puts the programs in dir, and makes that [Bin].
func Build(ctx context.Context, dir string) error {
	build := exec.CommandContext(ctx, "go", "build", "-ldflags=-w", "-o", dir,
		"./plane/cmd/fabric", "./agents/cmd/fabric-agent", "./attestors/cmd/fabric-attestor", "./agents/cmd/fabric-code")
	build.Dir, Bin = Root(), dir
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

// Root returns the top of the repository, which the working directory is in.
func Root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Sources makes go test's cache depend on what the programs are built from, which a test does not import.
var Sources = sync.OnceFunc(func() {
	for _, dir := range []string{"agents", "api", "attestors", "engine", "migrations", "plane", "policies"} {
		// Opening a folder records its files' sizes and times.
		_ = filepath.WalkDir(filepath.Join(Root(), dir), func(_ string, _ fs.DirEntry, err error) error { return err })
	}
})

// Need returns the path of another program, or skips the test.
func Need(tb testing.TB, program string) string {
	tb.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		tb.Skipf("%s is not on PATH", program)
	}
	return path
}

// Command returns one of the programs, with none of the user's FABRIC_ settings.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	Sources()
	cmd := exec.CommandContext(ctx, filepath.Join(Bin, program), args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "FABRIC_") })
	return cmd
}

// A Result is how a command ended.
type Result struct {
	Code           int
	Stdout, Stderr string

	tb   testing.TB
	line string
}

// Run runs a command to its end.
func Run(tb testing.TB, cmd *exec.Cmd) Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		tb.Fatal(err)
	}
	return Result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String(), tb, strings.Join(cmd.Args, " ")}
}

// Exits fails the test unless the command had this exit code.
func (r Result) Exits(code int) Result {
	r.tb.Helper()
	if r.Code != code {
		r.tb.Fatalf("%s\nexited %d, want %d:\n%s%s", r.line, r.Code, code, r.Stdout, r.Stderr)
	}
	return r
}

// JSON decodes the command's output.
func (r Result) JSON(v any) {
	r.tb.Helper()
	if err := json.Unmarshal([]byte(r.Stdout), v); err != nil {
		r.tb.Fatalf("%s\nprinted no such JSON: %v\n%s%s", r.line, err, r.Stdout, r.Stderr)
	}
}
