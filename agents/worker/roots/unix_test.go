//go:build unix

package roots

import (
	"io/fs"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/fabric-intelligence/fabric/api"
)

func TestAPipeIsRefusedAtOnce(t *testing.T) {
	f := newFixture(t)
	check(t, unix.Mkfifo(f.path("pipe"), 0o666))
	_, err := f.begin(Plan{Calls: []Paths{{Targets: []api.Path{"r:pipe"}}}})
	f.fails(err, "it is a pipe")

	txn, err := f.begin(Plan{Calls: []Paths{{Sources: []api.Path{"r:pipe"}}}})
	check(t, err)
	defer txn.Close()
	view := txn.View(t.Context(), 0)
	_, err = view.Open("r:pipe")
	f.fails(err, "it is a pipe")
	_, err = view.Open("r:pipe/x")
	f.fails(err, "not a folder")
	_, err = view.ReadDir("r:pipe")
	f.fails(err, "not a folder")
}

// A fullDisk stands in for a file on one.
type fullDisk struct{ path string }

func (d fullDisk) Write([]byte) (int, error) {
	return 0, &fs.PathError{Op: "write", Path: d.path, Err: unix.ENOSPC}
}

func TestAFullDiskLeavesNothing(t *testing.T) {
	for _, size := range []int{1, 3 * blockSize} {
		f := newFixture(t)
		txn, err := f.begin(Plan{Calls: []Paths{{Targets: []api.Path{"r:a/b/new"}}}})
		check(t, err)
		view := txn.View(t.Context(), 0)
		w, err := view.Create("r:a/b/new")
		check(t, err)
		txn.targets[0].out.Reset(fullDisk{f.dir})
		_, _ = w.Write(make([]byte, size)) // as a careless provider would
		if err = view.End(); err == nil {
			err = view.Stage()
		}
		f.fails(err, "r:a/b/new: the disk is full; free some space")
		txn.Close()
		f.holds("old=old")
	}
}
