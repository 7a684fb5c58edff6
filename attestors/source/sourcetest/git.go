package sourcetest

import (
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Git serves one repository, whose branch is main, with the real git http-backend.
type Git struct {
	Server
	// Dir is the repository's working tree.
	Dir string
	// Backend is what serves it, for a fault that passes some requests on.
	Backend http.Handler
	tb      testing.TB
}

// NewGit serves an empty repository.
func NewGit(tb testing.TB) *Git {
	tb.Helper()
	program, err := exec.LookPath("git")
	if err != nil {
		tb.Fatal(err)
	}
	root := tb.TempDir()
	g := &Git{Dir: filepath.Join(root, "docs.git"), tb: tb}
	if err := os.Mkdir(g.Dir, 0o700); err != nil {
		tb.Fatal(err)
	}
	g.Run("init", "--initial-branch=main")
	g.Backend = &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Stderr: tb.Output(),
		Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1", "GIT_CONFIG_NOSYSTEM=1"},
	}
	g.start(tb, g.Backend, Status(http.StatusUnauthorized))
	return g
}

// Address returns that of a file at a ref.
func (g *Git) Address(ref, path string) string {
	return "git+" + g.URL + "/docs.git#" + ref + ":" + path
}

// Commit writes a file, commits it, and returns the commit's id.
func (g *Git) Commit(path, text string) string {
	g.tb.Helper()
	file := filepath.Join(g.Dir, filepath.FromSlash(path))
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		g.tb.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		g.tb.Fatal(err)
	}
	g.Run("add", "--all")
	g.Run("commit", "--message=Edit")
	return g.Run("rev-parse", "HEAD")
}

// Run runs git in the repository, and returns its output.
func (g *Git) Run(args ...string) string {
	g.tb.Helper()
	cmd := exec.CommandContext(g.tb.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = g.Dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		g.tb.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}
