package worker_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/file"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const crashed = 77

// TestMain lets a test run this binary as an agent that dies, with no clean-up, at a step.
func TestMain(m *testing.M) {
	home := os.Getenv("CRASH_HOME")
	if home == "" {
		os.Exit(m.Run())
	}
	ctx, cancel := context.WithTimeout(context.Background(), planetest.Patience)
	defer cancel()
	panic(worker.Run(ctx, home, worker.Options{
		Providers: []provider.Provider{file.New()},
		OnStep: func(step worker.Step, _ api.Lease) {
			if string(step) == os.Getenv("CRASH_STEP") {
				os.Exit(crashed)
			}
		},
	}))
}

func (r *rig) crashAt(step worker.Step) {
	r.Helper()
	cmd := exec.CommandContext(r.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "CRASH_HOME="+r.home, "CRASH_STEP="+string(step))
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != crashed {
		r.Fatalf("the agent did not crash: %v\n%s", err, output)
	}
}

func TestACrashAtEachStepRepeatsNoWrite(t *testing.T) {
	want := map[worker.Step]struct {
		outcome record.Outcome
		content string
	}{
		worker.StepOffered:   {record.OutcomeNotStarted, "old"},
		worker.StepStarted:   {record.OutcomeUnknown, "old"},
		worker.StepPerformed: {record.OutcomeUnknown, "old"},
		worker.StepPublished: {record.OutcomeUnknown, "alpha"},
		worker.StepSealed:    {record.OutcomeSucceeded, "alpha"},
		worker.StepSent:      {record.OutcomeSucceeded, "alpha"},
	}
	for _, step := range worker.Steps {
		t.Run(string(step), func(t *testing.T) {
			r := newRig(t)
			r.write(r.out, "b.txt", "old")
			op := copying("in:a.txt", "out:b.txt")
			op.Replace = map[api.Path]api.Digest{"out:b.txt": digest("old")}
			op.Lease = r.plane.Queue(op)
			r.crashAt(step)

			r.start()
			r.ends(op.Lease, want[step].outcome, "")
			r.outHolds(map[string]string{"b.txt": want[step].content})

			r.write(r.out, "b.txt", "old")
			if op.Fence++; step == worker.StepOffered {
				r.do(op, record.OutcomeSucceeded, "")
				r.performed(1)
			} else {
				r.do(op, record.OutcomeUnknown, "started before")
				r.performed(0)
			}
			r.recorded(2)
		})
	}
}

func (r *rig) recorded(receipts int) {
	r.Helper()
	r.plane.Change(func(s *planetest.State) {
		if len(s.Receipts) != receipts {
			r.Errorf("the plane recorded %d receipts, want %d", len(s.Receipts), receipts)
		}
	})
}

func TestAReadThatCrashedIsHandedBack(t *testing.T) {
	r := newRig(t)
	op := hashing()
	op.Lease = r.plane.Queue(op)
	r.crashAt(worker.StepPerformed)
	r.start()
	r.ends(op.Lease, record.OutcomeNotStarted, "")
	op.Fence++
	r.do(op, record.OutcomeSucceeded, "")
}

func TestAWriteOfferedTwiceRunsOnce(t *testing.T) {
	r := newRig(t)
	entered, release := r.provider.stall()
	stop := r.start()
	op := copying("in:a.txt", "out:b.txt")
	op.Lease = r.plane.Queue(op)
	receive(t, entered, "the write")
	r.plane.Queue(op)
	next := op
	next.Fence++
	r.do(next, record.OutcomeUnknown, "started before")
	close(release)
	r.ends(op.Lease, record.OutcomeSucceeded, "")
	stop()

	r.must(os.Remove(filepath.Join(r.out, "b.txt")))
	r.plane.Change(func(s *planetest.State) { s.Receipts = nil })
	r.start()
	r.do(op, record.OutcomeUnknown, "started before")
	r.performed(1)
	r.outHolds(nil)
}

func TestAVoidedFenceNeverStarts(t *testing.T) {
	r := newRig(t)
	op := copying("in:a.txt", "out:b.txt")
	op.Lease = r.plane.Lose()
	stop := r.start()
	r.ends(op.Lease, record.OutcomeNotStarted, "")
	stop()

	r.plane.Change(func(s *planetest.State) { s.Receipts = nil })
	r.start()
	r.do(op, record.OutcomeNotStarted, "declared not started")
	r.performed(0)
}

// failing has each of an action's requests meet the next fault, and the last one from then on.
func (r *rig) failing(action api.Action, faults ...planetest.Fault) {
	r.plane.Change(func(s *planetest.State) {
		s.Fault = func(name string) planetest.Fault {
			if name != action.Action() {
				return planetest.None
			}
			fault := faults[0]
			if len(faults) > 1 {
				faults = faults[1:]
			}
			return fault
		}
	})
}

func TestAReceiptIsSentUntilItIsDecided(t *testing.T) {
	r := newRig(t)
	r.failing(api.Finish{}, planetest.Unavailable, planetest.Timeout, planetest.LoseReply, planetest.None)
	sent := make(chan api.Lease, 1)
	r.at(worker.StepSent, func(l api.Lease) { sent <- l })
	r.start()
	r.do(copying("in:a.txt", "out:b.txt"), record.OutcomeSucceeded, "")
	receive(t, sent, "the acknowledgement")
	r.recorded(1)
}

func TestASavedReceiptArrivesAfterARestart(t *testing.T) {
	r := newRig(t)
	r.failing(api.Finish{}, planetest.Unavailable)
	stop := r.start()
	lease := r.plane.Queue(copying("in:a.txt", "out:b.txt"))
	r.plane.Await("an attempt", func(s *planetest.State) bool { return s.Requests["operation.finish"] > 0 })
	stop()

	r.failing(api.Finish{}, planetest.None)
	stop = r.start()
	r.ends(lease, record.OutcomeSucceeded, "")
	stop()
	r.recorded(1)
	r.performed(1)
}

func TestADeniedReceiptIsKeptAndNotRepeated(t *testing.T) {
	r := newRig(t)
	r.failing(api.Finish{}, planetest.Deny, planetest.None)
	r.start()
	denied := r.plane.Queue(hashing())
	r.logs("the plane refused a receipt")
	r.do(hashing(), record.OutcomeSucceeded, "")
	r.plane.Change(func(s *planetest.State) {
		if last := s.Polls[len(s.Polls)-1]; s.Requests["operation.finish"] != 2 || last.Holding[0] != denied {
			t.Errorf("%d receipts were sent, and the agent holds %v", s.Requests["operation.finish"], last.Holding)
		}
	})
	r.diagnoses("receipts", "refused 1")
}

func TestAReceiptWhoseLeaseIsOverIsForgotten(t *testing.T) {
	r := newRig(t)
	r.failing(api.Finish{}, planetest.Late)
	sent := make(chan api.Lease, 1)
	r.at(worker.StepSent, func(l api.Lease) { sent <- l })
	r.start()
	if late, got := r.plane.Queue(hashing()), receive(t, sent, "the receipt's end"); got != late {
		t.Errorf("%v was let go, want %v", got, late)
	}
}

func TestAShutdownLeavesNoUnknown(t *testing.T) {
	r := newRig(t)
	entered, _ := r.provider.stall()
	stop := r.start()
	dry := copying("in:a.txt", "out:c.txt")
	dry.DryRun = true
	write, read := r.plane.Queue(copying("in:a.txt", "out:b.txt")), r.plane.Queue(dry)
	receive(t, entered, "the write")
	receive(t, entered, "the dry run")
	stop()
	r.ends(write, record.OutcomeFailed, "shut down")
	r.ends(read, record.OutcomeNotStarted, "shut down")
	r.outHolds(nil)
}

func TestAShutdownAccountsForALostOffer(t *testing.T) {
	r := newRig(t)
	stop := r.start()
	r.plane.Await("a waiting poll", func(s *planetest.State) bool { return s.Health != nil && len(s.Polls) > 1 })
	lease := r.plane.Lose()
	stop()
	r.ends(lease, record.OutcomeNotStarted, "")
}
