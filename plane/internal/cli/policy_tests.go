package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/workbench"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
)

// A testReport is what `policy test` found.
type testReport struct {
	OK       bool          `json:"ok"`
	Bundle   api.Digest    `json:"bundle,omitzero"`
	Faults   engine.Faults `json:"faults"`
	Warnings engine.Faults `json:"warnings"`
	workbench.Results
	Percent float64 `json:"coverage_percent"`

	files engine.Files
}

func (a *app) policyTest() *cobra.Command {
	o := workbench.Options{Cover: true}
	var run string
	var changed, everyFile bool
	cmd := a.command("test DIR", "Check a draft as the plane would, and run its tests", func(ctx context.Context, args []string) error {
		shipped, err := policy.Files("", "")
		if err != nil {
			return err
		}
		if changed {
			o.Known = shipped
		}
		if o.Run, err = regexp.Compile(run); err != nil {
			return api.Invalidf("--run: %v", err)
		}
		if o.Timeout <= 0 {
			return api.Invalidf("--timeout must be more than 0, such as 2m")
		}
		last := time.Now()
		o.Progress = func(done, total int) {
			if time.Since(last) > 5*time.Second {
				last = time.Now()
				a.note("Ran %d of %d tests", done, total)
			}
		}
		r, err := testFolder(ctx, args[0], o)
		if errors.As(err, &r.Faults) {
			a.sayFaults(args[0], "", r.Faults, r.files)
			a.say("%s does not load.", args[0])
			return cmp.Or[error](a.emit(r), exitError)
		} else if err != nil {
			return err
		}
		if run != "" && r.Passed+r.Failed+r.Skipped+r.Unchanged == 0 {
			return api.Invalidf("no test matches --run %s; a gate's are named as in fabric.token.create_test.test_gate", run)
		}
		a.sayTests(args[0], r, func(file string) bool { return everyFile || r.files[file] != shipped[file] })
		if err := a.emit(r); err != nil || r.OK {
			return err
		}
		return exitError
	})
	cmd.Long = cmd.Short + ".\n\nIt compiles and type-checks the Rego, validates the Cedar and the data, and reports the tests' coverage.\n" +
		"It needs no plane and no home."
	cmd.Flags().StringVar(&run, "run", "", "run only the tests whose names match a `REGEXP`, such as token.create")
	cmd.Flags().BoolVar(&changed, "changed", false, "run only the tests that reach what differs from the built-in bundle, as the plane does")
	cmd.Flags().BoolVar(&everyFile, "coverage", false, "list the coverage of every file (default: of those that you added or changed)")
	cmd.Flags().DurationVar(&o.Timeout, "timeout", time.Minute, "how long one test may run")
	return cmd
}

func testFolder(ctx context.Context, dir string, o workbench.Options) (r testReport, err error) {
	if r.files, err = bundleIn(dir); err != nil {
		if found := engine.FaultsOf(err); r.files != nil && found[0].File != "" {
			err = found
		}
		return r, err
	}
	loading, cancel := engine.LimitLoad(ctx)
	defer cancel()
	bundle, err := engine.Load(loading, r.files)
	if err != nil {
		return r, err
	}
	if r.Warnings, err = policy.Warnings(bundle, os.DirFS(dir)); err != nil {
		return r, err
	}
	r.Results, err = workbench.Test(ctx, r.files, o)
	r.Bundle, r.OK = bundle.Blob.Digest, r.Failed+r.Skipped == 0 && r.Passed+r.Unchanged > 0
	var covered, lines int
	for _, c := range r.Coverage {
		covered, lines = covered+c.Covered, lines+c.Lines
	}
	r.Percent = percent(covered, lines)
	return r, err
}

// percent rounds down, so that 100 means all.
func percent(part, whole int) float64 { return float64(1000*part/max(whole, 1)) / 10 }

// sayFaults gives each place as a path from here, which a terminal or an editor can follow.
func (a *app) sayFaults(dir, kind string, faults engine.Faults, files engine.Files) {
	for _, f := range faults {
		place := dir
		if f.File != "" {
			place = filepath.Join(dir, f.Place())
		}
		a.say("%s: %s%s", place, kind, f.Says)
		if lines := strings.SplitN(files[f.File], "\n", f.Line+1); f.Line > 0 && f.Line <= len(lines) && strings.TrimSpace(lines[f.Line-1]) != "" {
			a.say("    | %.160s", strings.Join(strings.Fields(lines[f.Line-1]), " "))
		}
		if f.Hint != "" {
			a.say("    hint: %s", f.Hint)
		}
	}
}

func (a *app) sayTests(dir string, r testReport, listed func(file string) bool) {
	a.sayFaults(dir, "warning: ", r.Warnings, nil)
	for _, f := range r.Failures {
		a.say("%s:%d: FAIL %s", filepath.Join(dir, f.File), f.Line, strings.TrimSuffix(f.Name+": "+f.Case, ": "))
		for line := range strings.Lines(f.Output) {
			a.say("    %s", strings.TrimSpace(line))
		}
	}
	var rows [][]string
	for _, c := range r.Coverage {
		if row := []string{fmt.Sprintf("%5.1f%%", percent(c.Covered, c.Lines)), c.File}; listed(c.File) && c.Lines > 0 {
			if len(c.Missed) > 0 {
				row = append(row, "no test gets through line "+strings.Trim(fmt.Sprint(c.Missed[:min(len(c.Missed), 20)]), "[]"))
			}
			rows = append(rows, row)
		}
	}
	a.table(rows...)
	summary := fmt.Sprintf("%s loads as %s. Tests: %d passed, %d failed", dir, r.Bundle.Short(), r.Passed, r.Failed)
	if r.Skipped > 0 {
		summary += fmt.Sprintf(", %d marked todo_, which is not a pass", r.Skipped)
	}
	if r.Unchanged > 0 {
		summary += fmt.Sprintf(", %d unchanged and not run", r.Unchanged)
	}
	if len(r.Coverage) > 0 {
		summary += fmt.Sprintf("; coverage %.1f%% of %d files", r.Percent, len(r.Coverage))
	}
	a.say("%s.", summary)
	if r.Passed+r.Failed+r.Skipped+r.Unchanged == 0 {
		a.say("The plane activates no bundle without tests; restore the _test.rego files from an export.")
	}
}
