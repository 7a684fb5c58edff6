package worker_test

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
)

// sandboxRig has a sandbox that holds the empty folder "watched".
func sandboxRig(t *testing.T) (r *rig, sandbox string) {
	r = unenrolledRig(t)
	e := r.enrolment()
	e.Sandbox = t.TempDir()
	r.must(os.Mkdir(filepath.Join(e.Sandbox, "watched"), 0o777))
	_, err := worker.Enroll(t.Context(), r.home, e)
	r.must(err)
	return r, e.Sandbox
}

func TestASmokeWaitsInTheSandboxToBeSeen(t *testing.T) {
	r, sandbox := sandboxRig(t)
	folder, err := os.OpenRoot(filepath.Join(sandbox, "watched"))
	r.must(err)
	defer folder.Close()
	r.start()
	l := r.plane.Queue(planetest.Operation{Smoke: "file.copy", Sandbox: "watched"})
	ctx, cancel := context.WithTimeout(t.Context(), planetest.Patience)
	defer cancel()
	if !handshake.Done.Await(ctx, folder) {
		t.Fatal("the agent gave no signal")
	}
	copied, err := folder.ReadFile("out/copy.txt")
	r.must(err)
	r.must(handshake.Seen.Give(folder))
	if got := r.ends(l, record.OutcomeSucceeded, ""); !maps.Equal(got.Smoked, digests{"out:copy.txt": api.DigestOf(copied)}) || len(got.Wrote) > 0 {
		t.Errorf("the receipt is %+v", got)
	}
	if left, err := fs.ReadDir(folder.FS(), "."); err != nil || len(left) > 0 {
		t.Errorf("the smoke left %v, %v", left, err)
	}
}

func TestASmokeIsSkippedWithoutAnEmptyFolderOfItsOwn(t *testing.T) {
	r, sandbox := sandboxRig(t)
	r.write(sandbox, "used/kept", "")
	r.must(os.Mkdir(filepath.Join(sandbox, "used", "deeper"), 0o777))
	r.must(os.Symlink("watched", filepath.Join(sandbox, "link")))
	stop := r.start()
	for folder, cause := range map[string]string{
		"used": "not empty", "absent": "no folder", "link": "no folder", "used/deeper": "no folder", ".": "no folder", "..": "no folder",
	} {
		r.do(planetest.Operation{Smoke: "file.copy", Sandbox: folder}, record.OutcomeSkipped, cause)
	}
	_, err := os.Stat(filepath.Join(sandbox, "used", "kept"))
	r.must(err)
	stop()

	r.write(r.home, "agent.yaml", "roots: []")
	r.start()
	r.do(planetest.Operation{Smoke: "file.copy", Sandbox: "watched"}, record.OutcomeSkipped, "has no sandbox")
	r.performed(0)
}

func TestSandboxesThatAreRefused(t *testing.T) {
	r := unenrolledRig(t)
	r.write(r.in, "x/y", "")
	for sandbox, want := range map[string]string{
		filepath.Join(r.in, "x"): "overlap", r.out: "overlap", r.home: "would expose", filepath.Join(r.in, "absent"): "not a folder",
	} {
		e := r.enrolment()
		e.Sandbox = sandbox
		if _, err := worker.Enroll(t.Context(), r.home, e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with the sandbox %s, Enroll = %v", sandbox, err)
		}
	}
}
