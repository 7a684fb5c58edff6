package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

// regularFile matches what git ls-tree says of a file. A symbolic link is not one: its
// digest would stay the same while its target changed.
var regularFile = regexp.MustCompile(`^100\d{3} blob ([[:xdigit:]]+)\t`)

// committed reads and digests a file's bytes at the commit that a ref names.
func (f *fetch) committed(ctx context.Context, at location) (Content, error) {
	credential, err := f.greet(ctx, at)
	if err != nil {
		return Content{}, err
	}
	dir, err := os.MkdirTemp("", "fabric-git-")
	if err != nil {
		return Content{}, err
	}
	defer os.RemoveAll(dir)
	repo, err := newRepository(dir, at.url, credential, f.maxBytes)
	if err != nil {
		return Content{}, err
	}
	commit, text, err := repo.read(ctx, at.ref, at.path)
	if err != nil {
		return Content{}, explainGit(ctx, at, err)
	}
	return Content{Document: Document{Digest: api.DigestOf(text), Revision: commit}, Name: path.Base(at.path), Data: text}, nil
}

// greet makes git's first request before git does, which would hide the reply's status
// and Retry-After. It returns the credential that the server accepted.
func (f *fetch) greet(ctx context.Context, at location) (Credential, error) {
	u := at.url.JoinPath("info", "refs")
	u.RawQuery = "service=git-upload-pack"
	r, err := f.send(ctx, u, http.Header{"Git-Protocol": {"version=2"}})
	if err != nil {
		return Credential{}, err
	}
	if r.redirects() {
		return Credential{}, fmt.Errorf("%s redirected, which is not followed for Git; use the repository's present address, with its .git", u.Host)
	}
	if err := r.check(); err != nil {
		return Credential{}, err
	}
	if !r.is("application/x-git-upload-pack-advertisement") {
		return Credential{}, fmt.Errorf("%s did not answer as a Git server; check the address, or %s", u.Host, loginHint(u.Host))
	}
	return r.sent, nil
}

var (
	errNoFile = errors.New("is not a regular file there; check the path")
	errBlank  = errors.New("is empty; write the text there")
)

func (r repository) read(ctx context.Context, ref, path string) (commit string, text []byte, err error) {
	if _, err := r.git(ctx, "init", "--bare", "--template="); err != nil {
		return "", nil, err
	}
	// Where the server can filter, the one file is fetched when it is read, and no other ever is.
	if _, err := r.git(ctx, "fetch", "--depth=1", "--filter=blob:none", "--no-tags", "--", "origin", ref); err != nil {
		return "", nil, err
	}
	id, err := r.git(ctx, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
	if err != nil {
		return "", nil, err
	}
	commit = strings.TrimSpace(string(id))
	entry, err := r.git(ctx, "ls-tree", commit, "--", path)
	if err != nil {
		return "", nil, err
	}
	file := regularFile.FindSubmatch(entry)
	if file == nil {
		return "", nil, errNoFile
	}
	if text, err = r.git(ctx, "cat-file", "blob", string(file[1])); err == nil && blank(text) {
		err = errBlank
	}
	return commit, text, err
}

// explainGit never quotes git, which repeats what the server says.
func explainGit(ctx context.Context, at location, err error) error {
	host := at.url.Host
	switch {
	case ctx.Err() != nil:
		return web.Plane.Unreachable(ctx, host, err)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("the plane's machine has no git; install version 2.32 or later")
	case errors.Is(err, errNoFile), errors.Is(err, errBlank), errors.Is(err, errLargeFile):
		return fmt.Errorf("%s at %s on %s %w", at.path, at.ref, host, err)
	case errors.Is(err, errNoRef), errors.Is(err, errLargeRepository):
		return fmt.Errorf("%s on %s %w", at.ref, host, err)
	default:
		return fmt.Errorf("git could not fetch %s from %s; try git fetch on the plane's machine to see why", at.ref, host)
	}
}
