package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

const closedText = "its log takes nothing more, and can be read and exported; a new one comes from fabric workspace recommission"

func previousText(p *api.Predecessor) string {
	if p == nil {
		return ""
	}
	_, tree, _ := proof.Peek(p.Checkpoint)
	return fmt.Sprintf("%s, closed at %d entries with the manifest %s", p.Origin, tree.N, p.Manifest.Short())
}

// exportClosed saves the user's own log, if that is closed, or an earlier one of the workspace.
func (a *app) exportClosed(ctx context.Context, u *user.User, info api.Info, dir string, log int) error {
	var d api.Decision
	if log = cmp.Or(log, info.Log()); log < 1 || log > info.Log() || log == info.Log() && !info.Closed {
		return api.Invalidf("--log takes the number of a closed log, and %s is at its log %d; leave it out for that one", u.Identity.Workspace, info.Log())
	}
	if !info.Closed {
		var err error
		if d, err = u.Ask(ctx, api.ExportAudit{Log: log}); err != nil || d.Verdict != api.Allow {
			return a.decided(d, err)
		}
	}
	manifest, err := u.ExportClosed(ctx, dir, log, d.Index)
	if err != nil {
		return err
	}
	a.say("Saved the closed log %s in %s, with the manifest %s. Check it with `fabric audit verify`.", api.LogName(u.Identity.Workspace, log), dir, manifest.Short())
	return a.emit(map[string]any{"folder": dir, "log": log, "manifest": manifest})
}

// verifyPrevious adds to a sound report what is wrong with the export of the log that it cites.
func (a *app) verifyPrevious(ctx context.Context, report *replay.Report, dir string, progress func(done, total int64)) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("--previous: %s is not a folder; name the one that `fabric audit export --log N` made", dir)
	}
	if report.Previous == nil {
		return api.Invalidf("%s is its workspace's first log, and cites no other; leave out --previous", report.Origin)
	}
	previous, err := replay.VerifyPrevious(ctx, os.DirFS(dir), *report.Previous, progress)
	for _, p := range previous.Problems {
		report.Problems = append(report.Problems, replay.Problem{Index: -1, Cause: "the previous log: " + when(p.Index >= 0, fmt.Sprintf("entry %d: ", p.Index)) + p.Cause})
	}
	report.OK, report.PreviousVerified, report.MoreProblems = previous.OK, previous.OK, previous.MoreProblems
	return err
}

func (a *app) saySuccession(s replay.Succession) {
	if s.Recoveries != nil {
		a.say("THE RECOVERY KEY WAS USED, in entry %s.", joined(s.Recoveries, func(index int64) string { return strconv.FormatInt(index, 10) }))
	}
	if s.RefusedRecoveries > 0 {
		a.say("REQUESTS WITH THE RECOVERY KEY WERE REFUSED: %d. Someone had the key; see `fabric audit query --principal recovery`.", s.RefusedRecoveries)
	}
	switch {
	case s.PreviousVerified:
		a.say("It follows %s. That export verifies too, and is the one that it cites.", previousText(s.Previous))
	case s.Previous != nil:
		a.say("It says that it follows %s. To check that, add --previous DIR.", previousText(s.Previous))
	}
	if s.Closed {
		a.say("Its last entry closes the log. Its manifest is %s.", s.Manifest)
	}
}
