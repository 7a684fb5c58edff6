package folder_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestOnlyRegularFilesWithPlainNames(t *testing.T) {
	outside, dir := tree(t, "secret.md", "*"), tree(t, "a.md", "bad\xff.md", "line\nbreak/a.md", "sub/a.md", "tube/a.md")
	for link, target := range map[string]string{
		"file": outside + "/secret.md", "folder": outside, "loop": ".", "nowhere": "absent", "ignored": outside, "sub/.gitignore": outside + "/*",
	} {
		must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	must(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	must(t, syscall.Mkfifo(filepath.Join(dir, "tube", ".gitignore"), 0o600))
	write(t, dir, ".gitignore", "ignored\n")
	const link = ": it is a symbolic link"
	yields(t, dir, "a.md", "bad\xff.md: its name", "file"+link, "folder"+link, "line\nbreak: its name", "loop"+link, "nowhere"+link,
		"pipe: it is a device, a pipe", "sub/a.md", "tube/a.md")
}

func TestTheFolderMayBeALink(t *testing.T) {
	repository, elsewhere := tree(t, "docs/a.md", "docs/a.log", "notes/b.md", "notes/b.log"), t.TempDir()
	git(t, repository, "init")
	write(t, repository, ".gitignore", "*.log\n")
	link := filepath.Join(elsewhere, "link")
	must(t, os.Symlink(filepath.Join(repository, "docs"), link))
	yields(t, link, "a.md")
	yields(t, link+"/../notes", "b.md")
	t.Chdir(link)
	yields(t, ".", "a.md")
	yields(t, "../notes/", "b.md")
}

// Permissions do not stop root, but the length of a path does.
func TestUnreadableFolder(t *testing.T) {
	dir := tree(t, "z.md")
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer root.Close()
	must(t, root.MkdirAll(strings.Repeat(strings.Repeat("d", 250)+"/", 20), 0o700))
	if got := walked(dir); len(got) != 2 || !strings.HasSuffix(got[0], "file name too long") || got[1] != "z.md" {
		t.Errorf("got %q", got)
	}
}
