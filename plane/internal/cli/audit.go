package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) audit() *cobra.Command {
	var log int
	export := a.asUser("export DIR", "Save the log, with all that replay needs, in a new folder", func(ctx context.Context, u *user.User, args []string) error {
		info, err := u.Info(ctx)
		if err != nil {
			return err
		}
		if info.Closed || log != 0 {
			return a.exportClosed(ctx, u, info, args[0], log)
		}
		d, err := u.Export(ctx, args[0])
		if err != nil || d.Verdict != api.Allow {
			return a.decided(d, err)
		}
		// It goes past its own decision if an erasure overtook it.
		checkpoint, err := os.ReadFile(filepath.Join(args[0], api.ExportCheckpoint))
		if err != nil {
			return err
		}
		_, tree, _ := proof.Peek(string(checkpoint))
		a.say("Saved %d entries in %s. Check them with `fabric audit verify`.", tree.N, args[0])
		return a.emit(struct {
			api.Decision
			Folder  string `json:"folder"`
			Entries int64  `json:"entries"`
		}{d, args[0], tree.N})
	})
	export.Flags().IntVar(&log, "log", 0, "save the workspace's closed log with this `NUMBER` instead, from before it was recommissioned")
	var trustFile, previous, since, page string
	verify := a.command("verify DIR|FILE", "Check an export or a proof, and decide every entry again, offline", func(ctx context.Context, args []string) error {
		return a.verify(ctx, args[0], trustFile, since, previous, page)
	})
	verify.Flags().StringVar(&trustFile, "trust", "", "the `FILE` from audit trust, which you got apart from the export")
	verify.Flags().StringVar(&since, "since", "", "prove that the log has only grown since this `CHECKPOINT`: a file from audit checkpoint, or an earlier export")
	verify.Flags().StringVar(&page, "html", "", pageUsage)
	verify.Flags().StringVar(&previous, "previous", "", "verify too that this `DIR` is the export of the closed log that the first entry cites")
	verify.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("previous") && previous == "" {
			return errors.New("--previous is empty; name an export, or leave it out")
		}
		if cmd.Flags().Changed("since") && since == "" { // as from a variable that is not set
			return errors.New("--since is empty; name a checkpoint, or leave it out")
		}
		return nil
	}
	_ = verify.MarkFlagRequired("trust") // fails only for a flag that does not exist
	return noun("audit", "Search the log, export it, and verify it without trusting the plane",
		a.auditQuery(), a.auditState(), a.auditWho(), a.auditTrust(), a.auditCheckpoint(), export, a.auditReport(), a.auditProve(), verify)
}

func (a *app) verify(ctx context.Context, dir, trustFile, since, previous, page string) error {
	trust, err := readTrust(trustFile)
	if err != nil {
		return err
	}
	anchors := replay.Anchors{TrustFile: trust}
	if since != "" {
		if anchors.Since, err = readSince(since, trust.Trust); err != nil {
			return err
		}
	}
	switch info, err := os.Stat(dir); {
	case err != nil:
		return fmt.Errorf("%w; name the folder that `fabric audit export` made, or the file from `fabric audit prove`", err)
	case !info.IsDir() && since+previous != "":
		return api.Invalidf("--since and --previous need an export, and %s is a file", dir)
	case !info.IsDir():
		return a.verifyProof(ctx, dir, trust, page)
	case page != "":
		return api.Invalidf("--html needs a proof, and %s is a folder", dir)
	}
	progress, done := a.entryProgress()
	report, err := replay.VerifyAgainst(ctx, os.DirFS(dir), anchors, progress)
	if err == nil && report.OK && previous != "" {
		err = a.verifyPrevious(ctx, &report, previous, progress)
	}
	if done(); err != nil {
		return err
	}
	if report.OK {
		a.say("Verified %d entries of %s, under the %s profile.", report.Entries, report.Origin, report.Profile)
		a.say("%d were decided again with the same result; %d could not be decided at the time, and wrote nothing.", report.Replayed, report.Undecided)
		a.sayErased(report.Erased, report.ErasedByAction)
		a.sayCorroborated(report.Corroboration)
		a.saySuccession(report.Succession)
		return a.emit(report)
	}
	a.sayProblems(report)
	return cmp.Or[error](a.emit(report), exitUnverified)
}

// entryProgress counts entries on a terminal, until done clears the line. Elsewhere progress is nil.
func (a *app) entryProgress() (progress func(done, total int64), done func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	return func(done, total int64) { fmt.Fprintf(a.stderr, "\r%d of %d\x1b[K", done, total) }, func() { fmt.Fprint(a.stderr, "\r\x1b[K") }
}

func (a *app) sayProblems(report replay.Report) {
	a.say("Verification FAILED:")
	for _, p := range report.Problems {
		if p.Index < 0 {
			a.say("  %s", p.Cause)
		} else {
			a.say("  entry %d: %s", p.Index, p.Cause)
		}
	}
	if report.MoreProblems > 0 {
		a.say("  and %d more", report.MoreProblems)
	}
}

// shortestDigest keeps a slip of the hand from matching evidence that was not meant.
const shortestDigest = 4

// digestID spells a digest, or a prefix of one, as its record's id.
func digestID(digest string) string {
	return "sha256:" + strings.TrimPrefix(strings.ToLower(digest), "sha256:")
}

func (a *app) evidence() *cobra.Command {
	add := a.asUser("add FILE", "Admit a Sigstore bundle that a principal's key signed, or a keyless one", func(ctx context.Context, u *user.User, args []string) error {
		data, err := readFile(args[0])
		if err != nil {
			return err
		}
		return a.decided(u.AddEvidence(ctx, data))
	})
	var file string
	export := a.asUser("export DIGEST", "Write a piece of evidence as the Sigstore bundle that cosign verifies, or as a passkey sealed it", func(ctx context.Context, u *user.User, args []string) error {
		var e record.EvidenceView
		if err := u.Get(ctx, record.KindEvidence, digestID(args[0]), &e); err != nil {
			return err
		}
		if e.State == record.Erased {
			return fmt.Errorf("%s was erased; see fabric why %d", brief(e.ID), e.Version-1)
		}
		if string(api.DigestOf(e.Bundle)) != e.ID {
			return fmt.Errorf("the plane sent something other than %s; tell an auditor", e.ID)
		}
		if e.Passkey {
			a.note("A passkey sealed this, so it is no Sigstore bundle and cosign cannot check it. `fabric audit verify` does, in an export or a proof.")
		}
		if file == "" {
			_, err := a.stdout.Write(e.Bundle)
			return err
		}
		if err := os.WriteFile(file, e.Bundle, 0o644); err != nil {
			return err
		}
		a.say("Wrote the %s that %s signed to %s.", e.Type, signerText(e.Evidence), file)
		return a.emit(e.Evidence)
	})
	export.Flags().StringVarP(&file, "output", "o", "", "the `FILE` to write (default: standard output)")

	var reason string
	revoke := a.asUser("revoke DIGEST", "Void a statement, which suspends all that rests on it", func(ctx context.Context, u *user.User, args []string) error {
		var e record.Evidence
		if id := digestID(args[0]); len(api.Digest(id).Hex()) < shortestDigest {
			return api.Invalidf("give at least %d digits of the digest; `fabric get evidence` lists them", shortestDigest)
		} else if err := u.Get(ctx, record.KindEvidence, id, &e); err != nil {
			return err
		}
		a.say("The %s that %s signed, admitted at %s:", e.Type, signerText(e), minute(e.Admitted))
		if err := a.decided(u.Ask(ctx, api.RevokeEvidence{Evidence: api.Digest(e.ID), Reason: reason})); err != nil {
			return err
		}
		a.say("See what rested on it: fabric impact %s", api.Digest(e.ID).Short())
		return nil
	})
	revoke.Flags().StringVar(&reason, "reason", "", "why, for the record")
	return noun("evidence", "Add, export and revoke signed statements", add, export, revoke)
}
