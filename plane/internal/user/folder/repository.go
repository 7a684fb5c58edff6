package folder

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// gitDir returns where the repository whose top is dir keeps its settings, or "" if dir is no top.
func gitDir(dir string) string {
	git := filepath.Join(dir, ".git")
	// In a submodule or a linked worktree, .git is a file that leads there.
	if target, ok := strings.CutPrefix(setting(git), "gitdir: "); ok {
		git = follow(dir, target)
	}
	if _, err := os.Lstat(filepath.Join(git, "HEAD")); err != nil {
		return ""
	}
	if common := setting(filepath.Join(git, "commondir")); common != "" {
		return follow(git, common)
	}
	return git
}

// setting returns a file's text, or "" if it cannot be had.
func setting(file string) string {
	text, _ := readText(file, os.Stat)
	return strings.TrimSpace(text)
}

func follow(from, target string) string {
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(from, target)
}

var ignoreCase = regexp.MustCompile(`(?im)^\s*ignorecase\s*=\s*(\w+)`)

// ignoresCase reads core.ignoreCase, which git init sets on the usual disks of macOS and Windows.
func ignoresCase(git string) bool {
	all := ignoreCase.FindAllStringSubmatch(setting(filepath.Join(git, "config")), -1)
	return all != nil && slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(all[len(all)-1][1]))
}
