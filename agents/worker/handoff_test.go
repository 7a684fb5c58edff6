package worker_test

import (
	"context"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

var (
	step    = api.StepRef{Run: "run", Node: "node"}
	carried = api.Path("art:x/c.txt").Handoff(digest("carried"))
)

// receiving copies a hand-off that the plane holds to out:b.txt.
func (r *rig) receiving() planetest.Operation {
	r.plane.Change(func(s *planetest.State) { s.Handoffs[digest("carried")] = []byte("carried") })
	op := copying(string(carried), "out:b.txt")
	op.Step = &step
	return op
}

// previewing is a step's dry run that sends out:b.txt.
func previewing() planetest.Operation {
	op := copying("in:a.txt", "out:b.txt")
	op.DryRun, op.Step, op.Send = true, &step, []api.Path{"out:b.txt"}
	return op
}

func readingBack(files digests, send bool) planetest.Operation {
	return planetest.Operation{ReadBack: &api.ReadBack{Step: step, Files: files, Send: send}}
}

// transfers has the next transfers go wrong, one for each fault.
func (r *rig) transfers(faults ...planetest.Fault) {
	r.plane.Change(func(s *planetest.State) {
		s.Fault = func(name string) (fault planetest.Fault) {
			if name == planetest.Handoff && len(faults) > 0 {
				fault, faults = faults[0], faults[1:]
			}
			return fault
		}
	})
}

func (r *rig) planeHolds(want ...string) {
	r.Helper()
	var got []string
	r.plane.Change(func(s *planetest.State) {
		for data := range maps.Values(s.Handoffs) {
			got = append(got, string(data))
		}
	})
	if slices.Sort(got); !slices.Equal(got, want) {
		r.Errorf("the plane holds %q, want %q", got, want)
	}
}

func (r *rig) refuses(op planetest.Operation, cause string) {
	r.Helper()
	if got := r.do(op, record.OutcomeFailed, cause); !got.Refused {
		r.Errorf("it failed without being refused: %s", got.Cause)
	}
	r.scratchIsEmpty()
}

func TestAHandoffIsFetchedThroughTrouble(t *testing.T) {
	r := newRig(t)
	r.write(r.home, "agent-scratch/handoff-1/left", "by a crash")
	r.transfers(planetest.Unavailable, planetest.LoseReply)
	r.start()
	op := r.receiving()
	op.Expect = digests{carried: digest("carried")}
	if got := r.do(op, record.OutcomeSucceeded, ""); !maps.Equal(got.Read, op.Expect) {
		t.Errorf("it read %v", got.Read)
	}
	r.outHolds(map[string]string{"b.txt": "carried"})
	r.scratchIsEmpty()
}

func TestHandoffsThatAreNotReceived(t *testing.T) {
	type operation = planetest.Operation
	plane := func(edit func(*planetest.State)) func(*rig, *operation) {
		return func(r *rig, _ *operation) { r.plane.Change(edit) }
	}
	paths := func(source, dest api.Path) func(*rig, *operation) {
		return func(_ *rig, op *operation) { op.Calls = copying(string(source), string(dest)).Calls }
	}
	for cause, arrange := range map[string]func(*rig, *operation){
		"changed on its way":        plane(func(s *planetest.State) { s.Handoffs[digest("carried")] = []byte("forged") }),
		"no such file":              plane(func(s *planetest.State) { clear(s.Handoffs) }),
		"only between the steps":    func(_ *rig, op *operation) { op.Step = nil },
		"disagree on the step":      func(_ *rig, op *operation) { op.Record = func(o *record.Operation) { o.Step = new(api.StepRef) } },
		"nothing can be written":    paths("in:a.txt", carried),
		"named handoff:DIGEST/NAME": paths(carried+"/deeper", "out:b.txt"),
		"its lease ran out": func(r *rig, op *operation) {
			op.Lifetime = 3 * time.Second
			r.transfers(slices.Repeat([]planetest.Fault{planetest.Unavailable}, 100)...)
		},
	} {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t)
			op := r.receiving()
			arrange(r, &op)
			r.start()
			r.refuses(op, cause)
			r.performed(0)
			r.outHolds(nil)
		})
	}
}

func TestAWriteHasNotStartedWhileItsHandoffIsOnItsWay(t *testing.T) {
	r := newRig(t)
	r.transfers(slices.Repeat([]planetest.Fault{planetest.Unavailable}, 100)...)
	stop := r.start()
	l := r.plane.Queue(r.receiving())
	r.plane.Await("a download", func(s *planetest.State) bool { return s.Requests[planetest.Handoff] > 0 })
	stop()
	r.ends(l, record.OutcomeNotStarted, "shut down")
}

func TestADryRunSendsWhatItWouldWrite(t *testing.T) {
	r := newRig(t)
	r.transfers(planetest.Unavailable, planetest.LoseReply)
	r.start()
	long := strings.Repeat("long", 100_000)
	r.write(r.in, "long.txt", long)
	op := previewing()
	op.Calls = copying("in:a.txt", "out:unsent.txt", "in:long.txt", "out:b.txt").Calls
	if got := r.do(op, record.OutcomeSucceeded, ""); got.Wrote["out:b.txt"] != digest(long) {
		t.Errorf("it would write %v", got.Wrote)
	}
	r.planeHolds(long)
	r.outHolds(nil)
	r.scratchIsEmpty()
}

func TestADryRunNeverSendsTheFileThatItWouldReplace(t *testing.T) {
	r := newRig(t)
	r.write(r.out, "b.txt", "private")
	r.options.Providers = []provider.Provider{idle{r.provider}}
	r.start()
	r.do(previewing(), record.OutcomeFailed, "did not write it")
	r.planeHolds()
}

func TestADryRunThatMakesNoTargetFails(t *testing.T) {
	r := newRig(t)
	r.options.Providers = []provider.Provider{idle{r.provider}}
	r.start()
	unsent := previewing()
	unsent.Send = nil
	r.do(unsent, record.OutcomeFailed, "did not write its target")
}

// An idle provider reports a copy that it has not made.
type idle struct{ provider.Provider }

func (idle) Perform(context.Context, provider.Call, provider.Files) (any, error) {
	return map[string]any{"digest": digest(""), "size": 0}, nil
}

func TestFilesThatAreNotSent(t *testing.T) {
	type operation = planetest.Operation
	alpha := digests{"in:a.txt": digest("alpha")}
	forbid := func(r *rig, _ *operation) {
		text, err := os.ReadFile(r.home + "/agent.yaml")
		r.must(err)
		r.write(r.home, "agent.yaml", strings.Replace(string(text), "handoffs: true", "handoffs: false", 1))
	}
	sending := func(paths ...api.Path) func(*rig, *operation) {
		return func(_ *rig, op *operation) { op.Record = func(o *record.Operation) { o.Send = paths } }
	}
	for name, test := range map[string]struct {
		op      operation
		arrange func(*rig, *operation)
		cause   string
	}{
		"a dry run, where forbidden":   {previewing(), forbid, "sends no files"},
		"a read-back, where forbidden": {readingBack(alpha, true), forbid, "sends no files"},
		"outside a run":                {previewing(), func(_ *rig, op *operation) { op.Step = nil }, "only between the steps"},
		"a live write's":               {previewing(), func(_ *rig, op *operation) { op.DryRun = false }, "only the targets of a dry run"},
		"a source":                     {previewing(), func(_ *rig, op *operation) { op.Send[0] = "in:a.txt" }, "only the targets of a dry run"},
		"unasked, from a dry run":      {previewing(), func(_ *rig, op *operation) { op.Send = nil; sending("out:b.txt")(nil, op) }, "files to send"},
		"unasked, from a read-back":    {readingBack(alpha, false), sending("in:a.txt"), "files to send"},
		"unrecorded":                   {readingBack(alpha, true), sending(), "files to send"},
		"unlisted": {readingBack(alpha, true), func(_ *rig, op *operation) {
			op.Record = func(o *record.Operation) { o.Sources = nil }
		}, "disagree on the paths"},
		"denied": {previewing(), func(r *rig, _ *operation) { r.transfers(planetest.Deny) }, "out:b.txt: it could not be handed over"},
		"changed between two attempts": {readingBack(digests{"in:long": digest(strings.Repeat("a", 1<<17))}, true), func(r *rig, _ *operation) {
			r.write(r.in, "long", strings.Repeat("a", 1<<17))
			r.plane.Change(func(s *planetest.State) {
				s.Fault = func(name string) planetest.Fault {
					if name != planetest.Handoff {
						return planetest.None
					}
					r.write(r.in, "long", strings.Repeat("b", 1<<17))
					return planetest.Unavailable
				}
			})
		}, "it changed while"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			test.arrange(r, &test.op)
			r.start()
			r.refuses(test.op, test.cause)
			r.planeHolds()
			r.outHolds(nil)
		})
	}
}

func TestAReadBack(t *testing.T) {
	r := newRig(t)
	r.start()
	r.write(r.out, "b.txt", "beta")
	r.write(r.out, "empty", "")
	r.write(r.out, "x/y", "")
	r.refuses(readingBack(digests{"out:b.txt": digest("beta"), "out:empty": digest("full")}, true), "out:empty: it has changed since the step wrote it")
	r.refuses(readingBack(digests{"out:x": digest("")}, true), "out:x: it has changed since the step wrote it")
	r.refuses(readingBack(digests{"out:gone": digest("")}, true), "out:gone: it is gone since the step wrote it")

	files := digests{"out:b.txt": digest("beta"), "out:empty": digest("")}
	got := r.do(readingBack(files, false), record.OutcomeSucceeded, "")
	if got.Mode != record.ReadBack || got.Request == "" || !maps.Equal(got.Read, files) || len(got.Contracts)+len(got.Calls)+len(got.Wrote) > 0 {
		t.Errorf("the receipt is %+v", got)
	}
	r.planeHolds()
	r.do(readingBack(files, true), record.OutcomeSucceeded, "")
	r.planeHolds("", "beta")
	r.performed(0)
}

func TestNoRootIsNamedHandoff(t *testing.T) {
	r := newRig(t)
	if err := worker.SetRoots(r.home, []worker.Root{{Name: api.HandoffRoot, Dir: r.out}}); err == nil || !strings.Contains(err.Error(), "is kept for") {
		t.Errorf("SetRoots = %v", err)
	}
}

func TestAnOversizedHandoffIsRefusedUnread(t *testing.T) {
	err := new(api.Client).PutHandoff(t.Context(), "operation", digest(""), io.NewSectionReader(nil, 0, api.MaxHandoffBytes+1))
	if api.StatusOf(err) != 413 || !strings.Contains(err.Error(), "1024 MiB") {
		t.Errorf("PutHandoff = %v", err)
	}
}
