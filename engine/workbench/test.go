// Package workbench has the tools for a draft of a policy: its Rego tests, its difference from
// another bundle, and its merge with a new release's defaults. All work on files in memory.
//
// A draft may be a stranger's, and the plane runs its tests. They have no network or files,
// and are bounded in time and memory.
package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/cover"
	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/engine"
)

// Options say which tests to run, and how.
type Options struct {
	// Known is a bundle whose tests pass. A test is not run if it, and all that it reaches, is the same there.
	Known engine.Files
	// Run, if set, chooses tests by their names, such as fabric.token.create_test.test_gate.
	Run *regexp.Regexp
	// Cover asks which lines the tests evaluate.
	Cover bool
	// Timeout bounds each test. The default is a minute.
	Timeout time.Duration
	// Progress, if set, hears of each test's end, one at a time.
	Progress func(done, total int)
}

// Results count tests, each of which is a rule and may have many cases.
type Results struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	// Skipped are named todo_test_. They have not passed.
	Skipped int `json:"skipped"`
	// Unchanged were not run, because of [Options.Known].
	Unchanged int `json:"unchanged"`
	// Failures has the first hundred tests and cases that failed, by file and line.
	Failures []Failure `json:"failures"`
	// Coverage leaves out tests, and any file that an unchanged test reaches.
	Coverage []Coverage `json:"coverage,omitzero"`
}

// A Failure is a test, or one of its cases, that did not pass.
type Failure struct {
	Name string `json:"name"`
	Case string `json:"case,omitzero"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Output is what it printed, and then the error that ended it, if one did.
	Output string `json:"output,omitzero"`
}

const maxFailures = 100

// Test runs a bundle's Rego tests. It returns [engine.Faults] if they do not compile, and an error if ctx or the
// memory that they may use runs out. A test that fails is no error.
func Test(ctx context.Context, files engine.Files, o Options) (Results, error) {
	ctx, stop := watchMemory(ctx, maxMemory)
	defer stop()
	// Neither the compiler nor a built-in can be interrupted, so the caller does not wait for them.
	var results Results
	done := make(chan error, 1)
	go func() {
		done <- recovered(func() (err error) {
			results, err = runSuite(ctx, files, o)
			return err
		})
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return results, err
		}
	case <-ctx.Done():
	}
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return Results{}, fmt.Errorf("the tests ran out of time; look for the slow ones with `fabric policy test`: %w", context.Cause(ctx))
	}
	return Results{}, context.Cause(ctx)
}

func recovered(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the tests made Rego's evaluator fail: %.200v", fmt.Sprint(cause))
		}
	}()
	return f()
}

func runSuite(ctx context.Context, files engine.Files, o Options) (Results, error) {
	s, err := compile(ctx, files, o.Known)
	if err != nil {
		return Results{}, engine.FaultsOf(err)
	}
	results := Results{Failures: []Failure{}}
	unmeasured := map[string]bool{} // by package
	var due []test
	for _, t := range s.tests() {
		switch {
		case o.Run != nil && !o.Run.MatchString(t.name):
		case t.todo:
			results.Skipped++
		case s.changes.spare(t.rule.Module.Package, unmeasured):
			results.Unchanged++
		default:
			due = append(due, t)
		}
	}
	if o.Cover {
		s.cover = cover.New()
	}
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, t := range due {
		group.Go(func() error {
			return recovered(func() error {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				failures := s.run(ctx, t, cmp.Or(o.Timeout, time.Minute))
				mu.Lock()
				defer mu.Unlock()
				results.add(failures)
				if o.Progress != nil && ctx.Err() == nil {
					o.Progress(results.Passed+results.Failed, len(due))
				}
				return nil
			})
		})
	}
	if err := group.Wait(); err != nil {
		return Results{}, err
	}
	if o.Cover {
		results.Coverage = s.coverage(unmeasured)
	}
	return results, nil
}

func (r *Results) add(failures []Failure) {
	if len(failures) == 0 {
		r.Passed++
		return
	}
	r.Failed++
	r.Failures = append(r.Failures, failures...)
	slices.SortFunc(r.Failures, func(a, b Failure) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Case, b.Case))
	})
	r.Failures = r.Failures[:min(len(r.Failures), maxFailures)]
}
