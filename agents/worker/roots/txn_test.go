package roots

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A fixture is the root r, which starts with the file old.
type fixture struct {
	*testing.T
	dir string
}

func newFixture(t *testing.T) fixture {
	f := fixture{t, t.TempDir()}
	f.write("old", "old")
	return f
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f fixture) write(name, text string) {
	check(f.T, os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f fixture) begin(plan Plan) (*Txn, error) {
	plan.Tag = "tag"
	return Begin(f.Context(), []Root{{Name: "r", Dir: f.dir}}, plan)
}

// staged returns a transaction that is about to replace r:old and create r:new, both with "new".
func (f fixture) staged() *Txn {
	targets := []api.Path{"r:old", "r:new"}
	txn, err := f.begin(Plan{Calls: []Paths{{Targets: targets}}, Replace: map[api.Path]api.Digest{"r:old": api.DigestOf([]byte("old"))}})
	check(f.T, err)
	f.Cleanup(txn.Close)
	view := txn.View(f.Context(), 0)
	for _, path := range targets {
		w, err := view.Create(path)
		check(f.T, err)
		_, err = io.WriteString(w, "new")
		check(f.T, err)
	}
	check(f.T, errors.Join(view.End(), view.Stage()))
	return txn
}

func (f fixture) holds(want string) {
	f.Helper()
	entries, err := os.ReadDir(f.dir)
	check(f.T, err)
	var got []string
	for _, entry := range entries {
		data, _ := os.ReadFile(f.path(entry.Name())) // a folder shows as empty
		got = append(got, entry.Name()+"="+string(data))
	}
	if strings.Join(got, " ") != want {
		f.Errorf("the root holds %s, want %s", got, want)
	}
}

func (f fixture) fails(err error, want string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), f.dir) {
		f.Errorf("got %v, want %q and no path of the machine's", err, want)
	}
}

// onEachDisk runs a test with each way of publishing that a file system may leave.
func onEachDisk(t *testing.T, test func(fixture)) {
	unsupported := func(*os.Root, string, string) error { return errors.ErrUnsupported }
	link, rename := hardLink, renameExclusive
	defer func() { hardLink, renameExclusive = link, rename }()
	for name, disk := range map[string][2]func(*os.Root, string, string) error{
		"both":          {link, rename},
		"links only":    {link, unsupported},
		"no hard links": {unsupported, rename},
		"neither":       {unsupported, unsupported},
	} {
		hardLink, renameExclusive = disk[0], disk[1]
		t.Run(name, func(t *testing.T) { test(newFixture(t)) })
	}
}

func TestPublish(t *testing.T) {
	onEachDisk(t, func(f fixture) {
		check(f.T, os.Chmod(f.path("old"), 0o662))
		before, err := os.Stat(f.path("old"))
		check(f.T, err)
		txn := f.staged()
		check(f.T, errors.Join(txn.Prepare(f.Context()), txn.Publish(), txn.Written(f.Context())))
		txn.Close()
		f.holds("new=new old=new")
		if after, err := os.Stat(f.path("old")); err != nil || after.Mode() != before.Mode() {
			f.Errorf("the replaced file is %v, %v; it was %v", after, err, before.Mode())
		}
	})
}

func TestAFileThatAppearsAtTheLastMomentIsKept(t *testing.T) {
	onEachDisk(t, func(f fixture) {
		txn := f.staged()
		check(f.T, txn.Prepare(f.Context()))
		f.write("new", "theirs")
		f.fails(txn.Publish(), "r:new: a file appeared")
		check(f.T, txn.Restore())
		txn.Close()
		f.holds("new=theirs old=old")
	})
}

func TestAFileThatChangesIsNotReplaced(t *testing.T) {
	f := newFixture(t)
	txn := f.staged()
	check(t, txn.Prepare(t.Context()))
	f.write("old", "edited")
	f.fails(txn.Prepare(t.Context()), "r:old: it changed")
	f.fails(txn.Publish(), "r:old: it changed")
	check(t, txn.Restore())
	txn.Close()
	f.holds("old=edited")
}

func TestAFileThatReadsBackWrongIsUndone(t *testing.T) {
	onEachDisk(t, func(f fixture) {
		txn := f.staged()
		check(f.T, errors.Join(txn.Prepare(f.Context()), txn.Publish()))
		f.write("new", "bad")
		f.fails(txn.Written(f.Context()), "does not read back")
		check(f.T, txn.Restore())
		txn.Close()
		f.holds("old=old")
	})
}

func TestSweepPutsBackAFileThatWasMovedAside(t *testing.T) {
	f := newFixture(t)
	txn := f.staged()
	check(t, os.Rename(f.path("old"), f.path(txn.targets[0].backup)))
	for _, place := range Places([]Root{{Name: "r", Dir: f.dir}}, []record.Target{{Path: "r:old"}, {Path: "r:new"}, {Path: "r:never/made"}}) {
		check(t, Sweep("tag", place))
	}
	f.holds("old=old")
}

func TestTargetsThatAreRefused(t *testing.T) {
	f := newFixture(t)
	outside := t.TempDir()
	check(t, errors.Join(os.Mkdir(f.path("sub"), 0o777), os.Symlink("sub", f.path("inner")), os.Symlink(outside, f.path("outer")),
		os.Symlink("old", f.path("alias")), os.Symlink("nothing", f.path("dangling"))))
	other := api.DigestOf(nil)
	for _, test := range []struct {
		targets []api.Path
		replace api.Digest
		want    string
	}{
		{[]api.Path{"r:inner/x"}, "", "symbolic link"},
		{[]api.Path{"r:outer/x"}, "", "symbolic link"},
		{[]api.Path{"r:alias"}, api.DigestOf([]byte("old")), "symbolic link"},
		{[]api.Path{"r:dangling"}, "", "symbolic link"},
		{[]api.Path{"r:sub/.Git/hooks/pre-commit"}, "", "make git run code"},
		{[]api.Path{"r:.git"}, "", "make git run code"},
		{[]api.Path{"r:Game/library/Fabric/Recording/session.json"}, "", "mailbox of a recording"},
		{[]api.Path{"r:sub"}, "", "it is a folder"},
		{[]api.Path{"r:."}, "", "it is a folder"},
		{[]api.Path{"r:old/x"}, "", "not a folder"},
		{[]api.Path{"r:../x"}, "", "does not allow that name"},
		{[]api.Path{api.Path("r:a/" + strings.Repeat("x", 300))}, "", "too long"},
		{[]api.Path{"r:old"}, other, "has changed"},
		{[]api.Path{"r:gone"}, other, "is gone"},
		{[]api.Path{"r:x", "r:X"}, "", "also writes"},
	} {
		for _, dryRun := range []bool{true, false} {
			plan := Plan{DryRun: dryRun, Calls: []Paths{{Targets: test.targets}}}
			if test.replace != "" {
				plan.Replace = map[api.Path]api.Digest{test.targets[0]: test.replace}
			}
			_, err := f.begin(plan)
			f.fails(err, test.want)
		}
	}
}

func TestAViewShowsOnlyWhatItsCallNames(t *testing.T) {
	f, outside := newFixture(t), newFixture(t)
	check(t, errors.Join(os.Mkdir(f.path("sub"), 0o777), os.Symlink(outside.path("old"), f.path("sub/away")), os.Symlink("../old", f.path("sub/near"))))
	txn, err := f.begin(Plan{Calls: []Paths{{Sources: []api.Path{"r:sub"}}}})
	check(t, err)
	defer txn.Close()
	view := txn.View(t.Context(), 0)
	for path, want := range map[api.Path]string{
		"r:sub/away":   "leads out of the root",
		"r:sub/../old": `".." is not allowed`,
		"r:old":        "does not name it",
		"r:subway":     "does not name it",
		"r:sub":        "it is a folder",
		"r:sub/absent": "no such file",
	} {
		_, err := view.Open(path)
		f.fails(err, want)
	}
	_, err = view.Open("r:sub/near")
	check(t, err)
	infos, err := view.ReadDir("r:sub")
	if err != nil || len(infos) != 2 || infos[0].Name() != "away" || infos[0].Mode()&fs.ModeSymlink == 0 {
		t.Errorf("ReadDir = %v, %v", infos, err)
	}
	_, err = view.Create("r:sub/x")
	f.fails(err, "does not name it as a target")
	f.fails(view.End(), "does not name it as a target")
	_, err = view.Open("r:sub/near")
	f.fails(err, "the call is over")
}

func TestAProviderSeesOnlyTheBytesThatWereHashed(t *testing.T) {
	f := newFixture(t)
	content := make([]byte, 2*blockSize+7)
	rand.Read(content)
	f.write("big", string(content))
	txn, err := f.begin(Plan{Calls: []Paths{{Sources: []api.Path{"r:big"}}}})
	check(t, err)
	defer txn.Close()
	view := txn.View(t.Context(), 0)
	file, err := view.Open("r:big")
	check(t, err)
	check(t, iotest.TestReader(file, content))

	f.write("big", string(bytes.Repeat([]byte{'x'}, len(content))))
	_, err = file.ReadAt(make([]byte, 1), blockSize)
	f.fails(err, "it changed")
	f.write("big", string(content))
	check(t, txn.Unchanged(t.Context()))
	f.fails(view.End(), "it changed")
}

func TestAFileCanReplaceItself(t *testing.T) {
	f := newFixture(t)
	old := map[api.Path]api.Digest{"r:old": api.DigestOf([]byte("old"))}
	txn, err := f.begin(Plan{Calls: []Paths{{Sources: []api.Path{"r:old"}, Targets: []api.Path{"r:old"}}}, Expect: old, Replace: old})
	check(t, err)
	view := txn.View(t.Context(), 0)
	w, err := view.Create("r:old")
	check(t, err)
	file, err := view.Open("r:old")
	check(t, err)
	_, err = io.Copy(w, io.MultiReader(file, strings.NewReader("er")))
	check(t, errors.Join(err, view.End(), view.Stage(), txn.Prepare(t.Context()), txn.Publish(), txn.Unchanged(t.Context())))
	txn.Close()
	f.holds("old=older")
}

func TestACallNeverReadsTheOldFileForOneThatWasNotWritten(t *testing.T) {
	f := newFixture(t)
	txn, err := f.begin(Plan{DryRun: true, Calls: []Paths{{Targets: []api.Path{"r:old"}}, {Sources: []api.Path{"r:old"}}}})
	check(t, err)
	defer txn.Close()
	_, err = txn.View(t.Context(), 1).Open("r:old")
	f.fails(err, "did not write it")
}
