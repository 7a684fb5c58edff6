package worker_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func TestAFailureIsRefusedOnlyIfItSaysNothingOfTheProvider(t *testing.T) {
	type operation = planetest.Operation
	from := func(capability, source string) func(*rig, *operation) {
		return func(_ *rig, op *operation) {
			op.Calls = []api.Call{call(capability, map[string]string{"source": source})}
		}
	}
	performing := func(f func(context.Context, provider.Files) error) func(*rig, *operation) {
		return func(r *rig, op *operation) {
			op.Contract = edited(func(c *api.Contract) { c.TimeLimit = 1 })
			r.provider.perform = func(ctx context.Context, _ api.Call, files provider.Files) error { return f(ctx, files) }
		}
	}
	for name, test := range map[string]struct {
		arrange func(*rig, *operation)
		cause   string
		refused bool
	}{
		"a missing source":    {from("file.hash", "in:gone"), "no such file", true},
		"a folder for a file": {from("file.hash", "in:."), "it is a folder", true},
		"a file for a folder": {from("file.list", "in:a.txt"), "not a folder", true},
		"an unknown root":     {from("file.hash", "art:a.txt"), "no root art", true},
		"another digest":      {func(_ *rig, op *operation) { op.Expect = digests{"in:a.txt": digest("")} }, "has changed", true},
		"a target in the way": {func(r *rig, _ *operation) { r.write(r.out, "b.txt", "") }, "already exists", true},
		"a target that appears": {func(r *rig, _ *operation) {
			r.at(worker.StepPerformed, func(api.Lease) { r.write(r.out, "b.txt", "") })
		}, "a file appeared", true},

		"a provider's error": {performing(func(context.Context, provider.Files) error { return os.ErrNotExist }), "not exist", false},
		"a panic":            {performing(func(context.Context, provider.Files) error { panic("no") }), "crashed", false},
		"a time-out":         {performing(func(ctx context.Context, _ provider.Files) error { <-ctx.Done(); return nil }), "time limit", false},
		"a file of the provider's choosing": {performing(func(_ context.Context, files provider.Files) error {
			_, err := files.Open("in:a.txt/part")
			return err
		}), "in:a.txt/part", false},
		"a failed check": {func(r *rig, _ *operation) {
			r.provider.check = func(api.Call) error { return errors.New("no") }
		}, "the check", false},
		"a check that cannot read": {func(r *rig, op *operation) {
			r.write(r.in, "x/a.txt", "")
			from("file.list", "in:x")(r, op)
			r.at(worker.StepPerformed, func(api.Lease) { r.must(os.RemoveAll(filepath.Join(r.in, "x"))) })
		}, "the check", false},
		"a source that was not preserved": {func(r *rig, _ *operation) {
			r.at(worker.StepPerformed, func(api.Lease) { r.write(r.in, "a.txt", "") })
		}, "sources_unchanged", false},
		"a smoke without its fixtures": {func(_ *rig, op *operation) {
			op.Smoke, op.Contract = "file.copy", edited(func(c *api.Contract) { c.Smoke.Fixtures = nil })
		}, "no such file", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			op := copying("in:a.txt", "out:b.txt")
			test.arrange(r, &op)
			r.start()
			if got := r.do(op, record.OutcomeFailed, test.cause); got.Refused != test.refused {
				t.Errorf("Refused = %v, for %s", got.Refused, got.Cause)
			}
		})
	}
}
