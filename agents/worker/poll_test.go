package worker_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

func (r *rig) reports(what string, holds func(record.Health) bool) {
	r.Helper()
	r.plane.Await(what, func(s *planetest.State) bool { return s.Health != nil && holds(*s.Health) })
}

func TestHealthFollowsTheWorkstation(t *testing.T) {
	r := newRig(t)
	r.start()
	r.reports("the first report", func(h record.Health) bool {
		return reflect.DeepEqual(h, record.Health{
			Roots:     []record.RootOffer{{Name: "in"}, {Name: "out", Writable: true}},
			Providers: []record.ProviderHealth{{Name: "file", Build: api.Version, Healthy: true}},
		})
	})

	r.provider.sick.Store(true)
	r.must(os.Remove(r.out))
	r.reports("a sick provider and one root", func(h record.Health) bool { return !h.Providers[0].Healthy && len(h.Roots) == 1 })
	r.provider.sick.Store(false)
	r.diagnoses("root", "does not exist")

	r.must(worker.SetRoots(r.home, []worker.Root{{Name: "art", Dir: r.in, Shared: true}}))
	r.reports("the new root", func(h record.Health) bool {
		return h.Roots[0] == record.RootOffer{Name: "art", Writable: true, Shared: true}
	})

	r.write(r.home, "agent.yaml", "rots: []")
	r.reports("nothing on offer", func(h record.Health) bool { return len(h.Roots)+len(h.Providers) == 0 })
	r.diagnoses("configuration", `unknown field "rots"`)
}

func TestAPauseLetsRunningWorkFinish(t *testing.T) {
	r := newRig(t)
	entered, release := r.provider.stall()
	r.start()
	running := r.plane.Queue(copying("in:a.txt", "out:b.txt"))
	receive(t, entered, "the write")
	r.must(worker.SetPaused(r.home, true))
	r.reports("the pause", func(h record.Health) bool { return h.Paused })
	waiting := r.plane.Queue(hashing())
	close(release)
	r.ends(running, record.OutcomeSucceeded, "")
	r.performed(1)

	r.must(worker.SetPaused(r.home, false))
	r.ends(waiting, record.OutcomeSucceeded, "")
}

func TestTwoOperationsRunAtOnce(t *testing.T) {
	r := newRig(t)
	entered, release := r.provider.stall()
	r.start()
	r.plane.Queue(copying("in:a.txt", "out:b.txt"))
	r.do(hashing(), record.OutcomeSucceeded, "")

	r.plane.Queue(copying("in:a.txt", "out:c.txt"))
	third := r.plane.Queue(hashing())
	receive(t, entered, "the first write")
	receive(t, entered, "the second write")
	r.plane.Await("a busy poll", func(s *planetest.State) bool { return s.Polls[len(s.Polls)-1].Busy })
	r.performed(3)
	close(release)
	r.ends(third, record.OutcomeSucceeded, "")
}

func TestADeniedReportIsNotRepeatedAtSpeed(t *testing.T) {
	r := newRig(t)
	r.failing(api.ReportHealth{}, planetest.Deny)
	start := time.Now()
	r.start()
	r.plane.Await("six polls", func(s *planetest.State) bool { return len(s.Polls) >= 6 })
	if took := time.Since(start); took < 300*time.Millisecond {
		t.Errorf("six fruitless polls took only %s", took)
	}
	r.logs("refused this agent's health report")
}

func TestTheAgentFollowsAPlaneThatMoves(t *testing.T) {
	r := newRig(t)
	first := r.plane.Listen()
	serving := credential.Serving{URL: first.URL, SealKey: r.plane.Info().SealKey}
	r.must(serving.Save(filepath.Dir(r.home)))
	r.start()
	r.logs("plane=" + first.URL)
	r.must(first.Listener.Close())
	first.CloseClientConnections()
	r.logs("cannot reach the plane")
	r.diagnoses("plane", "cannot reach")

	serving.URL = r.plane.Listen().URL
	r.must(serving.Save(filepath.Dir(r.home)))
	r.logs("plane=" + serving.URL)
	r.do(hashing(), record.OutcomeSucceeded, "")
}

func TestARefusedTokenIsRenewedOnce(t *testing.T) {
	r := newRig(t)
	r.plane.Change(func(s *planetest.State) { s.Unauthorised = 1 })
	stop := r.start()
	r.do(hashing(), record.OutcomeSucceeded, "")
	stop()

	r.plane.Change(func(s *planetest.State) { s.Unauthorised = -1 })
	if err := worker.Run(t.Context(), r.home, r.options); !errors.Is(err, worker.ErrRevoked) {
		t.Errorf("Run = %v", err)
	}
	r.diagnoses("key", "retired")
}

func TestAHomeRunsOneAgent(t *testing.T) {
	r := newRig(t)
	r.start()
	r.logs("connected")
	if err := worker.Run(t.Context(), r.home, r.options); !errors.Is(err, journal.ErrInUse) {
		t.Errorf("a second Run = %v", err)
	}
	if s, err := worker.ReadStatus(t.Context(), r.home, r.options); err != nil || !s.Running {
		t.Errorf("ReadStatus = %+v, %v", s, err)
	}
}
