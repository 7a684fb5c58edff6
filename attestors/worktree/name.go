package worktree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// maxName, in bytes, keeps a repository's name usable as an identifier.
	maxName = 63
	// maxClones bounds a chain of clones of clones, which may be a circle.
	maxClones = 8
)

// nameOf returns what a working tree is called. A clone of another on this machine is called what that is.
func nameOf(ctx context.Context, root, origin string) string {
	for range maxClones {
		source, ok := localSource(root, origin)
		if !ok {
			break
		}
		root = source
		origin, _ = (&git{dir: source}).configure(ctx) // one that cannot be read goes by its folder
	}
	return cmp.Or(baseName(origin), filepath.Base(root))
}

// localSource returns the working tree on this machine that an origin names.
func localSource(root, origin string) (string, bool) {
	dir := filepath.FromSlash(strings.TrimPrefix(origin, "file://"))
	// A colon marks a host, and so do two slashes on Windows.
	if volume := filepath.VolumeName(dir); dir == "" || len(volume) > len("C:") || volume == "" && strings.Contains(strings.Split(filepath.ToSlash(dir), "/")[0], ":") {
		return "", false
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(root, dir)
	}
	if dir = filepath.Clean(dir); filepath.Base(dir) == ".git" {
		dir = filepath.Dir(dir)
	}
	dir, err := filepath.EvalSymlinks(dir)
	return dir, err == nil && isRepository(dir)
}

// baseName returns the last part of a remote's address, which holds neither a user nor a token.
func baseName(address string) string {
	address, _, _ = strings.Cut(address, "?")
	isURL := strings.Contains(address, "://")
	address = strings.TrimRight(strings.TrimSuffix(path.Clean(strings.ReplaceAll(address, `\`, "/")), ".git"), "/")
	name := address[strings.LastIndexAny(address, "/:@")+1:]
	if plain, err := url.PathUnescape(name); isURL && err == nil {
		return plain
	}
	if strings.Trim(name, ".") == "" {
		return ""
	}
	return name
}

// identifier makes a name safe in a path and on a terminal. Names stay apart unless they differ only
// in case, which hosts ignore, or in how accents are encoded, which file systems change.
func identifier(name string) string {
	name = norm.NFC.String(strings.ToLower(name))
	safe := strings.Trim(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || r == '.' || r == '_' {
			return r
		}
		return '-'
	}, name), "._-")
	if safe == name && name != "" && len(name) <= maxName {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	suffix := fmt.Sprintf("-%x", sum[:4])
	safe = strings.ToValidUTF8(safe[:min(len(safe), maxName-len(suffix))], "")
	return cmp.Or(safe, "repository") + suffix
}
