package folder_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("git %v: %v", args, err)
	}
	return string(out)
}

// agrees compares a walk with what the real git lists, and reports whether they are the same.
func agrees(t *testing.T, dir string) bool {
	t.Helper()
	want := strings.Split(git(t, dir, "ls-files", "-coz", "--exclude-standard"), "\x00")
	want = slices.DeleteFunc(want, func(name string) bool { return name == "" || path.Base(name) == ".gitignore" })
	got := walked(dir)
	if !slices.Equal(got, want) {
		t.Errorf("got     %q\ngit has %q", got, want)
	}
	return slices.Equal(got, want)
}

var names = []string{
	"a.md", "b.md", "a.log", "B.LOG", "1.txt", "é.md", "#a", "!a", "a b", "[a]", "a-b", "build.md",
	"a/a.md", "a/a.log", "a/build", "a/b/a.md", "a/b/b.log", "a/b/a/b/a.md", "a/c/b/c/a.md", "a/a/a/b.md",
	"b/a.md", "b/build/a.md", "build/a.md", "build/b/a.log", "ab/b/a.md",
}

var patterns = []string{
	"*.log", "*.LOG", "!a.log", "/a.md", "a.md", "!a.md", "build", "build/", "/build/", "!build/", "build/*", "!build/a.md", "!b/", "!/a", "b",
	"*", "!*/", "!*.md", "/*", "*/", "/*/", "*/*", "a/*", "a/*/", "*/b", "a/b", "a/b/", "a/*.md", "!a/b",
	"**", "**/", "/**", "a/**", "a/**/", "**/b", "**/b/", "**/b/a.md", "a/**/a.md", "a/**/b/a.md", "**/a/b.md", "!a/**/*.md", "**/b/**", "**.md", "a**", "a/**.md", "a/***/a.md",
	"?.md", "??.md", "[ab].md", "[!a].md", "[^a].md", "[a-c].*", "[[:digit:]].*", "a[-]b", "[]a]*", "[a", `\[a]`, "é*",
	"#a", `\#a`, `\!a`, "!", "/", "", "a.md  ", `a.md\ `, " a.md", "a.md\t", `a\ b`, `a.md\`, "./a.md", "a//b", "a/ ",
}

func TestEachPatternAsGit(t *testing.T) {
	dir := tree(t, names...)
	git(t, dir, "init")
	for _, pattern := range patterns {
		write(t, dir, ".gitignore", pattern+"\n")
		if !agrees(t, dir) {
			t.Errorf("the pattern was %q", pattern)
		}
	}
}

func TestMixedRulesAsGit(t *testing.T) {
	dir, random := tree(t, names...), rand.New(rand.NewPCG(1, 2))
	git(t, dir, "init")
	for range 400 {
		files := map[string]string{}
		for _, file := range []string{".git/info/exclude", ".gitignore", "a/.gitignore", "a/b/.gitignore", "build/.gitignore"} {
			lines := make([]string, random.IntN(4))
			for i := range lines {
				lines[i] = []string{"", "", "!"}[random.IntN(3)] + patterns[random.IntN(len(patterns))]
			}
			files[file] = []string{"", "\ufeff"}[random.IntN(2)] + strings.Join(lines, []string{"\n", "\r\n"}[random.IntN(2)])
			write(t, dir, file, files[file])
		}
		// Only a folder that git enters can be compared from within.
		inside := strings.Contains("\n"+git(t, dir, "ls-files", "-o", "--exclude-standard"), "\na/b/")
		if !agrees(t, dir) || inside && !agrees(t, filepath.Join(dir, "a", "b")) {
			t.Fatalf("the rules were %q", files)
		}
	}
}

func TestCaseAsGit(t *testing.T) {
	dir := tree(t, "a.log", "B.LOG", "Docs/A.md", "Docs/b.md", "BUILD/a.md")
	git(t, dir, "init")
	write(t, dir, ".gitignore", "*.Log\nbuild/\n")
	write(t, dir, "Docs/.gitignore", "/[a-a].MD\n")
	for _, value := range []string{"true", "false"} {
		git(t, dir, "config", "core.ignoreCase", value)
		agrees(t, dir)
		agrees(t, filepath.Join(dir, "Docs"))
	}
}

func TestANamedFolderIsWalkedThoughIgnored(t *testing.T) {
	dir := tree(t, "out/[docs]/a.md", "out/[docs]/a.log", "out/[docs]/out/a.md")
	git(t, dir, "init")
	write(t, dir, ".gitignore", "out/\n*.log\n")
	write(t, dir, "out/.gitignore", "/*\n")
	yields(t, dir)
	yields(t, filepath.Join(dir, "out", "[docs]"), "a.md")
}

func TestRulesEndAtARepositorysTop(t *testing.T) {
	dir := tree(t, "a.md", "a.log", "plain/a.log", "inner/a.log", "inner/a.md", "inner/sub/b.log", "z/a.md", "z/a.log")
	write(t, dir, ".gitignore", "*.log\n")
	git(t, filepath.Join(dir, "inner"), "init")
	write(t, dir, "inner/.git/info/exclude", "a.md\n")
	t.Setenv("PATH", "")
	yields(t, dir, "a.md", "inner/a.log", "inner/sub/b.log", "z/a.md")
	yields(t, filepath.Join(dir, "inner", "sub"), "b.log")
	yields(t, filepath.Join(dir, "plain"), "a.log")
}

func TestALinkedWorktreeHasItsRepositorysExcludes(t *testing.T) {
	dir, linked := t.TempDir(), t.TempDir()
	git(t, dir, "init")
	git(t, dir, "commit", "--allow-empty", "--message=Start")
	git(t, dir, "worktree", "add", "--detach", linked)
	write(t, dir, ".git/info/exclude", "*.log\n")
	write(t, linked, "docs/a.log", "")
	write(t, linked, "docs/a.md", "")
	agrees(t, linked)
	yields(t, filepath.Join(linked, "docs"), "a.md")
}

func TestRulesInUTF16(t *testing.T) {
	dir := tree(t, "a", "b", "c")
	write(t, dir, ".gitignore", "\xff\xfea\x00\r\x00\n\x00c\x00")
	yields(t, dir, "b")
}
