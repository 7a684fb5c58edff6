package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
)

const (
	// maxSources keeps the statement, which lists each, small.
	maxSources = 100
	// maxEntries and maxCopyBytes fit a small project, and stop a copy of a whole disk that was named by mistake.
	maxEntries   = 20_000
	maxCopyBytes = 4 << 30
)

// copies are what the attestor put in a folder.
type copies struct {
	in *folder
	// digests are by name, with slashes. A folder has none.
	digests map[string]api.Digest
	bytes   int64
	leftOut []string
}

func copyInto(ctx context.Context, f *folder, sources []string) (*copies, error) {
	if len(sources) > maxSources {
		return nil, fmt.Errorf("more than %d files and folders are named; name the folder that holds them", maxSources)
	}
	c := &copies{in: f, digests: map[string]api.Digest{}}
	for _, source := range sources {
		if err := c.add(ctx, source); err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	return c, nil
}

// add copies a file or a folder to the top, under its own name.
func (c *copies) add(ctx context.Context, source string) error {
	source, err := filepath.Abs(source)
	if err != nil {
		return err
	}
	top := filepath.Base(source)
	switch info, err := os.Lstat(source); {
	case err != nil:
		return errors.Unwrap(err)
	case info.Mode()&fs.ModeSymlink != 0:
		return errNotPlain(top)
	case within(c.in.path, source):
		return errors.New("it holds the sandbox; name only what the rehearsal needs")
	}
	if _, taken := c.digests[top]; taken {
		return fmt.Errorf("there would be two named %s; rename one, or name the folders that hold them", top)
	}
	from, err := os.OpenRoot(filepath.Dir(source))
	if err != nil {
		return err
	}
	defer from.Close()
	return fs.WalkDir(from.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		switch err := cmp.Or(err, ctx.Err()); {
		case err != nil:
			return err
		case slices.Contains(workingCopies, entry.Name()):
			if c.leftOut = append(c.leftOut, name); entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case entry.Name() == credentialFile:
			return fmt.Errorf("%s is an attestor's key, and the sandbox is shared; name only what the rehearsal needs", name)
		case len(c.digests) == maxEntries:
			return fmt.Errorf("there are more than %d files and folders in all; name only what the rehearsal needs", maxEntries)
		case entry.IsDir():
			return c.folder(name)
		case entry.Type().IsRegular():
			return c.file(ctx, from, name)
		}
		return errNotPlain(name)
	})
}

func errNotPlain(name string) error {
	return fmt.Errorf("%s is a symbolic link, or a pipe, socket or device; only regular files and folders are copied", name)
}

func (c *copies) folder(name string) error {
	c.digests[name] = ""
	err := c.in.root.Mkdir(name, 0o700)
	_ = c.in.root.Chmod(name, c.in.mode) // as in makeFolder
	return err
}

// file makes a copy that the agent can change, even of a file that version control keeps read-only.
func (c *copies) file(ctx context.Context, from *os.Root, name string) error {
	original, _, err := openDirect(from, name)
	if err != nil {
		return err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	if c.bytes += info.Size(); c.bytes > maxCopyBytes {
		return fmt.Errorf("there is more than %d GiB in all; name only what the rehearsal needs", maxCopyBytes>>30)
	}
	made, err := c.in.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_ = made.Chmod(c.in.mode & 0o666) // as in makeFolder
	c.digests[name], err = hash(ctx, original, made)
	return errors.Join(err, made.Close())
}

// top returns the digest of each thing at the top. A folder's is of a line for each file below it, as sha256sum prints them.
func (c *copies) top() map[string]api.Digest {
	top, lines := map[string]api.Digest{}, map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(c.digests)) {
		if first, rest, below := strings.Cut(name, "/"); !below {
			top[name] = c.digests[name]
		} else if c.digests[name] != "" {
			lines[first] = fmt.Appendf(lines[first], "%s  %s\n", c.digests[name].Hex(), rest)
		}
	}
	for name, digest := range top {
		top[name] = cmp.Or(digest, api.DigestOf(lines[name]))
	}
	return top
}

// check looks at the folder afresh, since others can write in it.
func (c *copies) check(ctx context.Context) (disposable, isolated error) {
	seen := c.in.look(ctx, func(name string, dir bool) bool {
		digest, copied := c.digests[name]
		return name == "." || copied && dir == (digest == "")
	})
	odd := seen.stray
	for name, digest := range c.digests {
		if digest != "" && seen.files[handshake.Path(name)] != digest {
			odd = cmp.Or(odd, name)
		}
	}
	if odd != "" {
		disposable = fmt.Errorf("%s is not as the attestor copied it; something else writes in the sandbox", odd)
	}
	return cmp.Or(seen.blind, seen.moved, disposable), seen.isolated()
}
