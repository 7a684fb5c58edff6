// Package indextest makes repositories for tests of the code index.
package indextest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

// A Repo is a folder of files.
type Repo struct {
	Dir string
	t   *testing.T
}

// Must fails the test on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Folder returns a folder, outside Git, with the files of a txtar archive.
func Folder(t *testing.T, name, archive string) Repo {
	t.Helper()
	r := Repo{filepath.Join(Must(filepath.EvalSymlinks(t.TempDir())), name), t}
	r.check(os.Mkdir(r.Dir, 0o755))
	for _, f := range txtar.Parse([]byte(archive)).Files {
		r.Write(f.Name, string(f.Data))
	}
	return r
}

// New is [Folder] with the files committed to the branch main.
func New(t *testing.T, name, archive string) Repo {
	t.Helper()
	r := Folder(t, name, archive)
	r.Git("init", "-q", "-b", "main")
	r.Commit()
	return r
}

// Archive reads testdata/NAME.txtar.
func Archive(name string) string { return string(Must(os.ReadFile("testdata/" + name + ".txtar"))) }

func (r Repo) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Path returns where a file is.
func (r Repo) Path(name string) string { return filepath.Join(r.Dir, name) }

// Read returns a file's text.
func (r Repo) Read(name string) string { return string(Must(os.ReadFile(r.Path(name)))) }

// Write makes or replaces a file.
func (r Repo) Write(name, text string) {
	r.t.Helper()
	r.check(os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	r.check(os.WriteFile(r.Path(name), []byte(text), 0o644))
}

// Edit replaces some text in a file.
func (r Repo) Edit(name, old, replacement string) {
	r.t.Helper()
	if !strings.Contains(r.Read(name), old) {
		r.t.Fatalf("%s does not hold %q", name, old)
	}
	r.Write(name, strings.Replace(r.Read(name), old, replacement, 1))
}

// Git runs git without the user's settings.
func (r Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "git", append([]string{"-c", "user.name=Ada", "-c", "user.email=ada@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.Dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Commit commits everything.
func (r Repo) Commit() {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", "work")
}

// An Index refreshes before each question.
type Index struct {
	*codeindex.Index
	t *testing.T
}

// Open returns an index in a new home.
func Open(t *testing.T, repos ...Repo) Index { return OpenIn(t, t.TempDir(), repos...) }

// OpenIn returns the index that a home holds.
func OpenIn(t *testing.T, home string, repos ...Repo) Index {
	var folders []string
	for _, r := range repos {
		folders = append(folders, r.Dir)
	}
	return Index{Must(codeindex.Open(t.Context(), home, folders...)), t}
}

// Ask makes a query.
func (ix Index) Ask(text string, parts ...codeindex.Part) codeindex.Answer {
	return Must(ix.Query(ix.t.Context(), codeindex.Query{Text: text, Include: parts, Limit: codeindex.MaxLimit, Refresh: true}))
}

// Assess gives a view of a change.
func (ix Index) Assess(c codeindex.Change) codeindex.Impact {
	c.Refresh = true
	return Must(ix.Impact(ix.t.Context(), c))
}

// WantCallers checks a symbol's callers, in any order. Each is a name, then its kind unless that is
// call, and then any "via NAME". All must have one precision.
func (ix Index) WantCallers(symbol string, precision codeindex.Precision, want ...string) {
	ix.t.Helper()
	answer := ix.Ask(symbol, codeindex.Callers)
	if answer.Matches.Total() != 1 {
		ix.t.Errorf("%s matches %+v", symbol, answer.Matches)
		return
	}
	var got []string
	for _, e := range answer.Matches.Items[0].Callers.Items {
		text := strings.TrimSuffix(e.Name+" "+e.Kind, " call")
		if e.Via != "" {
			text += " via " + e.Via
		}
		if e.Precision != precision {
			text += fmt.Sprintf(" (%s)", e.Precision)
		}
		got = append(got, text)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(slices.Compact(got), want) {
		ix.t.Errorf("callers of %s:\n got %q\nwant %q", symbol, slices.Compact(got), want)
	}
}

// Section returns the names in a section of a view, in order.
func Section(impact codeindex.Impact, name string) string {
	var names []string
	for _, s := range impact.Sections {
		for _, f := range s.Items {
			if s.Name == name {
				names = append(names, f.Name)
			}
		}
	}
	return strings.Join(names, ", ")
}

// Commands returns each command of a view on a line, after its folder.
func Commands(impact codeindex.Impact) string {
	var lines []string
	for _, c := range impact.Commands.Items {
		lines = append(lines, c.Dir+": "+c.Run)
	}
	return strings.Join(lines, "\n")
}

// Says reports whether a note holds some words.
func Says(b codeindex.Basis, words string) bool {
	return strings.Contains(strings.Join(b.Notes, "\n"), words)
}
