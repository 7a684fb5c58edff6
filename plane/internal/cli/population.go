package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/engine/report"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) auditReport() *cobra.Command {
	var o report.Options
	var trustFile, section string
	var asCSV bool
	cmd := a.command("report DIR", "Verify an export offline, and list a period's changes, totals, exceptions and a sample", func(ctx context.Context, args []string) error {
		if section != "" && (!asCSV || reportSheets[section] == nil) {
			return api.Invalidf("--section goes with --csv, and is one of: %s", reportSections())
		}
		if err := a.oneFormat(asCSV); err != nil {
			return err
		}
		r, err := a.makeReport(ctx, args[0], trustFile, o)
		if err != nil {
			return err
		}
		defer r.Close()
		if asCSV || a.json {
			for _, line := range shortfalls(r) {
				a.note("%s", line)
			}
		}
		out := bufio.NewWriter(a.stdout)
		switch {
		case asCSV:
			s := user.NewSheet(out)
			err = cmp.Or(reportSheets[cmp.Or(section, "changes")](s, r), s.Flush())
		case a.json:
			err = cmp.Or(json.MarshalWrite(out, r, json.Deterministic(true)), out.WriteByte('\n'))
		default:
			err = (&app{stdout: out}).sayPopulation(r)
		}
		return cmp.Or(err, out.Flush())
	})
	cmd.Example = "  fabric audit report export --trust trust.json --since 2030-04-01 --until 2030-06-30"
	flags := cmd.Flags()
	flags.StringVar(&trustFile, "trust", "", "the `FILE` from audit trust, which you got apart from the export")
	periodFlags(cmd, &o.Since, &o.Until)
	flags.IntVar(&o.Sample, "sample", 25, "draw `N` of the changes")
	flags.StringVar(&o.Seed, "seed", "", "any `TEXT`; the same one draws the same sample (default: one from the export's last entry)")
	flags.BoolVar(&asCSV, "csv", false, "print one section as CSV")
	flags.StringVar(&section, "section", "", "which: "+reportSections()+" (default: changes)")
	_ = cmd.MarkFlagRequired("trust") // fails only for a flag that does not exist
	return cmd
}

func reportSections() string { return strings.Join(slices.Sorted(maps.Keys(reportSheets)), ", ") }

func (a *app) makeReport(ctx context.Context, dir, trustFile string, o report.Options) (*report.Report, error) {
	trust, err := readTrust(trustFile)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name the one that `fabric audit export` made", dir)
	}
	var done func()
	o.Progress, done = a.entryProgress()
	r, verification, err := report.Make(ctx, os.DirFS(dir), replay.Anchors{TrustFile: trust}, o)
	if done(); err != nil || r != nil {
		return r, err
	}
	// Standard output may be on its way to a spreadsheet.
	(&app{stdout: a.stderr}).sayProblems(verification)
	a.note("There is no report on an export that does not verify.")
	return nil, cmp.Or[error](a.emit(map[string]any{"verification": verification}), exitUnverified)
}

// shortfalls says where the rest of an incomplete report's period is.
func shortfalls(r *report.Report) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, "INCOMPLETE: "+fmt.Sprintf(format, args...)) }
	if r.LacksStart {
		add("this log begins at %s, and the period before that is in a closed one. Report on that too, from `fabric audit export DIR --log %d`.",
			r.LogBegins, r.Verification.Previous.Number)
	}
	switch {
	case !r.LacksEnd:
	case r.Verification.Closed:
		add("this log was closed at %s. If the workspace was recommissioned, what came after is in its log %d: export that, and report on it too.",
			r.ExportEnds, api.Trust{Origin: r.Verification.Origin}.Log()+1)
	case r.Until == 0:
		add("the export ends at %s, before the period begins. Export again.", r.ExportEnds)
	default:
		early := cmp.Or(when(r.ExportEnds < r.Until, "before the period does"), "under a second after the period does")
		add("the export ends at %s, %s (%s). Export again after that.", r.ExportEnds, early, r.Until)
	}
	return lines
}
