package sqlite

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrLocked is returned by [Open] while the database is open elsewhere.
var ErrLocked = errors.New("in use by another Fabric process; stop that one, or use PostgreSQL to run several planes")

const ownerOnly = 0o600

// claim makes file if it is absent, locks it and restricts it to its owner. It returns
// the real path, so that every name for a database leads to the one lock. The kernel
// drops the lock when the process dies, and the lock's file may stay.
func claim(file string) (path string, _ io.Closer, err error) {
	if path, err = create(file); err != nil {
		return "", nil, err
	}
	lock := flock.New(path+".lock", flock.SetPermissions(ownerOnly))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return "", nil, err
	case !locked:
		return "", nil, ErrLocked
	}
	// SQLite gives the files that it makes the database's own mode.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Chmod(path+suffix, ownerOnly); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", nil, errors.Join(err, lock.Close())
		}
	}
	return path, lock, nil
}

// create never opens an existing file: closing it would drop the POSIX locks that
// SQLite holds on it elsewhere in this process.
func create(file string) (path string, err error) {
	if file, err = filepath.Abs(file); err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return "", err
	}
	f, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL, ownerOnly)
	if err == nil {
		err = f.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("not a regular file; name the database's file, not its folder")
	}
	return filepath.EvalSymlinks(file)
}
