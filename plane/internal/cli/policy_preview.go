package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/workbench"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) policyPreview() *cobra.Command {
	var ask api.AskPreview
	cmd := a.asUser("preview DIR", "Show what a draft would change: its text, past verdicts and what is granted", func(ctx context.Context, u *user.User, args []string) (err error) {
		if ask.Bundle, err = draft(ctx, u, args[0]); err != nil {
			return err
		}
		show, done := a.progress()
		preview, err := u.Client.Preview(ctx, ask, func(done, total int64) { show("Decided %d of %d again", done, total) })
		if done(); err != nil {
			return err
		}
		diff, err := difference(ctx, u, preview.Base, ask.Bundle)
		if err != nil {
			return err
		}
		a.sayPreview(preview, diff)
		err = a.emit(struct {
			*api.Preview
			Diff []workbench.FileDiff `json:"diff"`
		}{preview, diff})
		if err == nil && user.Refusals(preview) != nil {
			return exitDenied
		}
		return err
	})
	cmd.Long = cmd.Short + ".\n\nIn place of DIR it takes an earlier bundle's digest, or a request to activate one. Nothing is logged.\nIt exits 3 if the draft would lock people out, break recovery or run out of time."
	cmd.Flags().Int64Var(&ask.Decisions, "decisions", 0, "how many of the latest to decide again (default: limits.policy.preview, as for an activation)")
	return cmd
}

// difference compares two bundles here, on texts that have their digests.
func difference(ctx context.Context, u *user.User, base api.Digest, draft api.Blob) ([]workbench.FileDiff, error) {
	before, err := u.Policy(ctx, base)
	if err != nil {
		return nil, err
	}
	var after engine.Files
	if draft.Data == nil {
		after, err = u.Policy(ctx, draft.Digest)
	} else {
		err = api.Unmarshal(draft.Data, &after)
	}
	return workbench.Diff(before, after), err
}

func (a *app) sayPreview(p *api.Preview, diff []workbench.FileDiff) {
	if p.Bundle == p.Base {
		a.say("This is the bundle in force, %s. Nothing would change.", p.Base.Short())
		return
	}
	a.say("Bundle %s in place of %s, previewed at %s. It differs in %s.",
		p.Bundle.Short(), p.Base.Short(), minute(p.Time), count(len(diff), "file"))
	for _, file := range diff {
		a.say("")
		for line := range strings.Lines(file.Unified) {
			a.say("%s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
		}
	}
	a.sayFlips(p)
	a.sayShifts(p)
	if t := p.Tests; t != nil {
		a.say("Tests: %d passed, %d failed, and %d are as shipped.", t.Passed, t.Failed, t.Unchanged)
	}
	for _, refusal := range user.Refusals(p) {
		lead := "✗ It cannot be applied, since "
		for clause := range strings.SplitAfterSeq(refusal, "; ") {
			a.say("%s%s", lead, strings.TrimSpace(clause))
			lead = "    "
		}
	}
}

func (a *app) sayFlips(p *api.Preview) {
	a.say("")
	covered := user.Covered(p)
	if len(p.Tallies) == 0 {
		a.say("No verdict flips among %s.", covered)
	} else {
		a.say("Verdicts that flip among %s, newly allowed first:", covered)
		rows := [][]string{{"  INDEX", "FLIP", "ACTION", "PRINCIPAL", "RESOURCE", "BECAUSE"}}
		for _, f := range p.Flips {
			rows = append(rows, []string{fmt.Sprint("  ", f.Index), flip(f.Was.Verdict, f.Would.Verdict), f.Action, brief(f.Principal), brief(f.Resource), user.WhyFlipped(f)})
		}
		a.table(rows...)
		a.say("In all:")
		rows = nil
		for _, t := range p.Tallies {
			rows = append(rows, []string{"  " + strconv.Itoa(t.Count), flip(t.Was, t.Would), t.Action})
		}
		a.table(rows...)
	}
	for _, caveat := range user.Caveats(p) {
		a.say("%s", caveat)
	}
}

func flip[T ~string](was, would T) string { return fmt.Sprintf("%s → %s", was, would) }

func (a *app) sayShifts(p *api.Preview) {
	if p.Shifts == 0 {
		a.say("%s", when(len(p.Overruns) == 0, "Nothing that is granted would be suspended."))
		return
	}
	a.say("")
	a.say("What is granted would change, %d in all:", p.Shifts)
	var rows [][]string
	for _, s := range p.Grants {
		because := user.Because(s.Causes)
		if r := s.Regrant; r != nil {
			because += fmt.Sprintf(" (decision %d; unmet: %s)", r.Decision, strings.Join(r.Unmet, ", "))
		}
		rows = append(rows, []string{"  " + s.Kind, s.ID, flip(s.Was, s.Would), because})
	}
	a.table(rows...)
}
