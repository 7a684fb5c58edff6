package folder_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/user/folder"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, filepath.FromSlash(name))
	must(t, os.MkdirAll(filepath.Dir(file), 0o700))
	must(t, os.WriteFile(file, []byte(text), 0o600))
}

// tree returns a new folder of files that each hold their name.
func tree(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		write(t, dir, name, name)
	}
	return dir
}

// walked returns each Rel, with its problem after a colon.
func walked(dir string) (lines []string) {
	for file := range folder.Walk(dir) {
		if file.Problem != nil {
			file.Rel += ": " + file.Problem.Error()
		}
		lines = append(lines, file.Rel)
	}
	return lines
}

// yields takes the start of a problem for the whole.
func yields(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got := walked(dir); !slices.EqualFunc(got, want, func(got, want string) bool {
		return got == want || strings.Contains(want, ": ") && strings.HasPrefix(got, want)
	}) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestFilesComeInOrderWithoutClutter(t *testing.T) {
	dir := tree(t, "b.md", "a/z.md", "a.md", "a0.md", "Z.md", "é/日本.md", ".env", ".hidden/a.md", "a/node_modules/x/a.md", "~$plan.docx", "~plan.docx")
	yields(t, dir, "Z.md", "a.md", "a/z.md", "a0.md", "b.md", "~plan.docx", "é/日本.md")
	for file := range folder.Walk(dir) {
		if text, err := os.ReadFile(file.Path); string(text) != file.Rel || file.Size != int64(len(text)) {
			t.Errorf("%+v holds %q, error %v", file, text, err)
		}
		if file.Rel == "a/z.md" {
			break
		}
	}
	yields(t, filepath.Join(dir, ".hidden"), "a.md")
	yields(t, filepath.Join(dir, "b.md"), ".: it is not a folder")
	yields(t, filepath.Join(dir, "absent"), ".: it cannot be read")
}

func TestWhatGoesDuringAWalkIsAProblem(t *testing.T) {
	dir := tree(t, "a.md", "b/a.md", "c.md", "d.md")
	var gone []string
	for file := range folder.Walk(dir) {
		must(t, errors.Join(os.RemoveAll(filepath.Join(dir, "b")), os.RemoveAll(filepath.Join(dir, "c.md"))))
		if errors.Is(file.Problem, fs.ErrNotExist) {
			gone = append(gone, file.Rel)
		}
	}
	if !slices.Equal(gone, []string{"b", "c.md"}) {
		t.Errorf("%q were reported", gone)
	}
}

func TestUnreadableRulesLetNothingThrough(t *testing.T) {
	dir := tree(t, "a/.gitignore", "a/b/secret.md", "b.md")
	git(t, dir, "init")
	must(t, os.Truncate(filepath.Join(dir, "a", ".gitignore"), 9<<20))
	yields(t, dir, "a: the rules in", "b.md")
	yields(t, filepath.Join(dir, "a", "b"), ".: the rules in")
}
