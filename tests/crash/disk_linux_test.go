package crash

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// limitFiles fails the plane's writes beyond a size, as a full disk does.
func (w *world) limitFiles(size int64) {
	w.Helper()
	w.must(unix.Prlimit(w.plane.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(size), Max: unix.RLIM_INFINITY}, nil))
}

func (w *world) refusedForSpace(err error) {
	w.Helper()
	if api.StatusOf(err) != http.StatusServiceUnavailable || !strings.Contains(err.Error(), "disk is full") {
		w.Fatalf("with the disk full, the caller heard %v", err)
	}
}

func TestThePlanesDiskFillingUp(t *testing.T) {
	t.Parallel()
	for name, mend := range map[string]func(*world){
		"then a restart": func(w *world) { w.kill(); w.serve() },
		"then room":      func(w *world) { w.limitFiles(1 << 40) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "sqlite")
			s := w.workstation(w.proxy.URL)
			id := w.hold(resize("held.png"))
			approval, err := w.approval(id)
			w.must(err)
			w.proxy.cut() // so that work queues up
			w.began = w.entries()

			// The limit is not a whole number of pages, so the commit that meets it is torn.
			wal, err := os.Stat(w.planeFile("log.db-wal"))
			w.must(err)
			w.limitFiles(wal.Size() + 300_001)
			h, operator := w.hearing(), w.client("operator")
			var ticket string
			for err == nil {
				ticket = fmt.Sprint(len(h.heard))
				_, err = h.submit(operator, ticket)
			}
			w.refusedForSpace(err)
			if len(h.heard) == 0 {
				t.Fatal("the disk was full before any decision")
			}

			// No room even for a small commit: nothing is approved, and nothing is started.
			w.limitFiles(0)
			_, err = w.client("reviewer").DoOnce(w.ctx, "approval", approval)
			w.refusedForSpace(err)
			w.proxy.connect(w.plane)
			s.await("disk is full", 1)
			var r record.RequestView
			w.must(operator.Get(w.ctx, record.KindRequest, id, &r))
			if r.State != record.Held {
				t.Errorf("the request is %s, though its approval was not stored", r.State)
			}
			for _, d := range h.heard {
				if s.count(d.ID) > 0 {
					t.Errorf("the agent was offered %s, though its start was not stored", d.ID)
				}
			}

			mend(w)
			_, err = h.submit(w.client("operator"), ticket)
			w.must(err)
			w.verify().submitted(h.heard)
			_, err = w.client("reviewer").DoOnce(w.ctx, "approval", approval)
			w.must(err)
			w.granted(id)
			w.wrote(id, "held.png")
			s.performed("held.png", 1)
			w.verify().went(id, straight)
		})
	}
}
