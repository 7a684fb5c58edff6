package worker_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// rehearsalRig has a folder in its sandbox that holds a.txt.
func rehearsalRig(t *testing.T) (r *rig, folder string) {
	r, _ = sandboxRig(t)
	folder, err := r.station().Sandbox("watched")
	r.must(err)
	r.write(folder, "a.txt", "copy")
	return r, folder
}

func (r *rig) station() *worker.Station {
	s, err := worker.OpenStation(r.home, "")
	r.must(err)
	return s
}

func (r *rig) control(folder string, fence int64) *lock.Lock {
	l, err := lock.Take(r.home)
	r.must(err)
	r.Cleanup(func() { r.must(l.Release()) })
	r.must(l.Publish(lock.Hold{Fence: fence, Folder: folder}))
	return l
}

// offers waits until these are the agent's only roots besides its own two.
func (r *rig) offers(names ...string) {
	r.Helper()
	want := []record.RootOffer{{Name: "in"}, {Name: "out", Writable: true}}
	for _, name := range names {
		want = append(want, record.RootOffer{Name: name, Writable: true})
	}
	r.reports("the roots "+strings.Join(names, " "), func(h record.Health) bool { return slices.Equal(h.Roots, want) })
}

func (r *rig) holdsOnly(dir string, want ...string) {
	r.Helper()
	entries, err := os.ReadDir(dir)
	r.must(err)
	if !slices.EqualFunc(entries, want, func(e os.DirEntry, name string) bool { return e.Name() == name }) {
		r.Errorf("the folder holds %v, want %v", entries, want)
	}
}

func TestASandboxIsARootOnlyUnderTheFenceThatHolds(t *testing.T) {
	r, folder := rehearsalRig(t)
	first := r.control(folder, 6)
	r.start()
	r.offers("rehearsal-6")
	r.do(copying("rehearsal-6:a.txt", "rehearsal-6:b.txt"), record.OutcomeSucceeded, "")

	r.must(first.Release())
	r.offers()
	r.do(copying("in:a.txt", "rehearsal-6:c.txt"), record.OutcomeFailed, "has no root rehearsal-6")

	r.control(folder, 7)
	r.offers("rehearsal-7")
	r.do(copying("in:a.txt", "rehearsal-6:c.txt"), record.OutcomeFailed, "has no root rehearsal-6")
	r.holdsOnly(folder, "a.txt", "b.txt")
}

func TestAnApplicationIsToldWhereTheSandboxIs(t *testing.T) {
	r, folder := rehearsalRig(t)
	var told string
	r.provider.perform = func(_ context.Context, _ provider.Call, files provider.Files) (err error) {
		told, err = files.Locate("rehearsal-6:.")
		return err
	}
	r.control(folder, 6)
	r.start()
	var listing planetest.Operation
	listing.Calls = []api.Call{call("file.list", map[string]string{"source": "rehearsal-6:."})}
	if r.do(listing, record.OutcomeSucceeded, ""); told != folder {
		t.Errorf("it was told %s, want %s", told, folder)
	}
}

func TestLosingTheLockCancelsOnlyTheWorkInItsRoot(t *testing.T) {
	r, folder := rehearsalRig(t)
	entered, release := r.provider.stall()
	l := r.control(folder, 6)
	r.start()
	other := r.plane.Queue(copying("in:a.txt", "out:b.txt"))
	reading := r.plane.Queue(copying("rehearsal-6:a.txt", "out:c.txt"))
	receive(t, entered, "the first write")
	receive(t, entered, "the second write")
	r.must(l.Release())
	r.ends(reading, record.OutcomeCancelled, "live control")
	close(release)
	r.ends(other, record.OutcomeSucceeded, "")
	r.outHolds(map[string]string{"b.txt": "alpha"})
}

func TestNothingIsPublishedOnceTheLockIsLost(t *testing.T) {
	for _, step := range []worker.Step{worker.StepStarted, worker.StepPerformed} {
		for name, fence := range map[string]int64{"released": 0, "under another fence": 7} {
			t.Run(string(step)+", "+name, func(t *testing.T) {
				r, folder := rehearsalRig(t)
				l := r.control(folder, 6)
				r.at(step, func(api.Lease) {
					if r.must(l.Release()); fence != 0 {
						r.control(folder, fence)
					}
				})
				r.start()
				r.do(copying("in:a.txt", "rehearsal-6:new/b.txt"), record.OutcomeCancelled, "live control")
				r.holdsOnly(folder, "a.txt")
			})
		}
	}
}

func TestASandboxThatBecomesALinkIsNotFollowed(t *testing.T) {
	r, folder := rehearsalRig(t)
	r.control(folder, 6)
	r.at(worker.StepStarted, func(api.Lease) {
		r.must(os.Rename(folder, folder+"2"))
		r.must(os.Symlink(r.out, folder))
	})
	r.start()
	r.do(copying("in:a.txt", "rehearsal-6:b.txt"), record.OutcomeFailed, "symbolic link")
	r.outHolds(nil)
	r.offers()
	r.diagnoses("root", "is a symbolic link")
}

func TestTheLockOffersNoFolderOutsideTheSandbox(t *testing.T) {
	r, _ := rehearsalRig(t)
	r.write(r.in, "watched/a.txt", "real work")
	r.control(filepath.Join(r.in, "watched"), 6)
	r.start()
	r.logs("is not in the sandbox")
	r.offers()
}

func TestFoldersThatCannotBeControlled(t *testing.T) {
	r, folder := rehearsalRig(t)
	sandbox := filepath.Dir(folder)
	r.write(folder, "deeper/a.txt", "")
	r.write(sandbox, "file", "")
	r.must(os.Symlink(r.out, filepath.Join(sandbox, "link")))
	refused := func(name, cause string) {
		t.Helper()
		if got, err := r.station().Sandbox(name); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Sandbox(%q) = %q, %v; want %q", name, got, err, cause)
		}
	}
	refused("link", "symbolic link")
	for _, name := range []string{"", ".", "..", "absent", "file", "watched/deeper", r.out} {
		refused(name, "has no folder")
	}
	for config, cause := range map[string]string{
		"roots: []":                        "has no sandbox",
		"sandbox: " + filepath.Dir(r.home): "would expose",
		"{roots: [{name: game, dir: " + folder + "}], sandbox: " + sandbox + "}": "root game",
		"roots: [{name: rehearsal-6, dir: " + r.out + "}]":                       "kept for sandboxes",
	} {
		r.write(r.home, "agent.yaml", config)
		refused("watched", cause)
	}
}
