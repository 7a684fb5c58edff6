package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

const pageUsage = "also write the proof as a page that needs nothing else, to this `FILE`"

func (a *app) auditProve() *cobra.Command {
	var file, page string
	cmd := a.asUser("prove OPERATION|RUN|DIGEST|FILE", "Save the chain behind one write, or a whole run, in a small file, to be verified offline", func(ctx context.Context, u *user.User, args []string) error {
		subject, err := u.Subject(ctx, args[0])
		if err != nil {
			return err
		}
		return a.prove(ctx, u, subject, cmp.Or(file, cmp.Or(subject.Operation, subject.Run)+".proof"), page)
	})
	cmd.Flags().StringVarP(&file, "output", "o", "", "the `FILE` to write (default: ID.proof)")
	cmd.Flags().StringVar(&page, "html", "", pageUsage)
	return cmd
}

func (a *app) prove(ctx context.Context, u *user.User, subject user.Subject, file, page string) error {
	if file == page {
		return api.Invalidf("the proof and its page cannot both be %s", file)
	}
	if err := cmp.Or(replaceable(file, replay.ProofMagic), replaceable(page, pageMagic)); err != nil {
		return err
	}
	d, data, err := u.Prove(ctx, subject)
	if err != nil || d.Verdict != api.Allow {
		return a.decided(d, err)
	}
	// It is kept even if it fails, since it then shows what the plane signed.
	if err := os.WriteFile(file, data, 0o600); err != nil {
		return err
	}
	report, err := replay.VerifyProof(ctx, bytes.NewReader(data), proof.TrustFile{Trust: u.Identity.Trust})
	if err != nil {
		return err
	}
	if p := report.Proven; p != nil && !subject.Is(p) {
		report.OK, report.Proven = false, nil
		report.Problems = []replay.Problem{{Index: -1, Cause: "the plane sent the proof of something else; tell an auditor"}}
	}
	a.say("Saved the proof in %s (%d KB).", file, (len(data)+999)/1000)
	if len(subject.Earlier) > 0 {
		a.say("The same bytes were written before, by: %s", strings.Join(subject.Earlier, ", "))
	}
	return a.concludeProof(report, page, struct {
		api.Decision
		File      string   `json:"file"`
		Operation string   `json:"operation,omitzero"`
		Run       string   `json:"run,omitzero"`
		Earlier   []string `json:"earlier"`
		replay.Report
	}{d, file, subject.Operation, subject.Run, subject.Earlier, report.Report})
}

func (a *app) verifyProof(ctx context.Context, name string, trust proof.TrustFile, page string) error {
	if err := replaceable(page, pageMagic); err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	report, err := replay.VerifyProof(ctx, file, trust)
	if err != nil {
		return err
	}
	return a.concludeProof(report, page, report)
}

// concludeProof writes the page of a failure too, or an earlier page of that name would stand for it.
func (a *app) concludeProof(r replay.ProofReport, page string, result any) (err error) {
	if r.OK {
		a.sayProven(r)
	} else {
		a.sayProblems(r.Report)
		err = exitUnverified
	}
	if page != "" {
		if pageErr := writePage(page, r); pageErr != nil {
			a.complain(pageErr)
			err = cmp.Or[error](err, exitError)
		} else {
			a.say("Wrote the page %s.", page)
		}
	}
	return cmp.Or(a.emit(result), err)
}

func (a *app) sayProven(r replay.ProofReport) {
	p := r.Proven
	a.say("Verified the chain behind %s in %s, under %s.", provenID(p), r.Origin, profilesText(p.Profiles))
	a.say("%d of its %d steps were decided again with the same result.", r.Replayed, r.Entries)
	if r.Erased > 0 {
		a.say("%d CANNOT be, since their content was erased. They are in the log, and are not passes.", r.Erased)
	}
	var rows [][]string
	if run := p.Run; run != nil {
		rows = [][]string{{"run", phrases(when(run.Mode == record.DryRun, "dry run"), string(run.State))}, {"asked by", run.Requester}, {"ticket", run.Ticket}}
	} else {
		rows = [][]string{{"asked by", p.Operation.Requester}, {"ticket", p.Operation.Ticket}}
	}
	rows = append(rows, []string{"graph", p.Graph}, []string{"commission", p.Commission})
	for _, plan := range p.Plans {
		rows = append(rows, []string{"plan", fmt.Sprintf("%s by %s, at %d%% confidence, on the envelope %s", plan.ID, plan.Requester, plan.Confidence.Score, plan.Envelope)})
	}
	for _, w := range p.Operations() {
		rows = append(rows, workRows(w)...)
	}
	for _, s := range p.Approvals {
		by := s.By + when(s.Passkey, " (passkey)")
		rows = append(rows, []string{"approved", fmt.Sprintf("%s on %s, by %s at %s%s", s.Action, brief(s.Resource), by, minute(s.Time), when(s.Override, ", under BREAK-GLASS"))})
	}
	a.fields(rows...)
	a.sayCorroborated(r.Corroboration)
	for _, limit := range p.Limits {
		a.say("%s", limit)
	}
}

func provenID(p *replay.Proven) string {
	if p.Run != nil {
		return p.Run.ID
	}
	return p.Operation.ID
}

func workRows(w *replay.ProvenWork) [][]string {
	rows := [][]string{{"operation", phrases(workText(w.Operation), outcomeText(w.Operation))}, {"agent", w.Operation.Agent}}
	for _, path := range slices.Sorted(maps.Keys(w.Wrote)) {
		rows = append(rows, []string{"wrote", fmt.Sprint(path, "  ", w.Wrote[path])})
	}
	for _, path := range removedBy(w) {
		rows = append(rows, []string{"removed", string(path)})
	}
	for _, path := range slices.Sorted(maps.Keys(w.Found)) {
		rows = append(rows, []string{"found", fmt.Sprint(path, "  ", w.Found[path])})
	}
	for _, note := range notesOf(w.Receipt) {
		rows = append(rows, []string{"noted", note})
	}
	return rows
}

func removedBy(w *replay.ProvenWork) []api.Path {
	if w.Operation.Mode != record.Live || w.Receipt == nil {
		return nil
	}
	return w.Operation.Removes(w.Receipt)
}

func workText(op record.Operation) string {
	return phrases(strings.Join(record.Names(op.Capabilities), ", "), when(op.Mode != record.Live, strings.ReplaceAll(string(op.Mode), "_", " ")))
}

func outcomeText(op record.Operation) string {
	return string(op.State) + labelled(", as settled by", op.SettledBy)
}

func profilesText(names []string) string {
	return "the " + strings.Join(names, " and ") + " profile" + when(len(names) > 1, "s")
}

// replaceable refuses to write over a file, unless it begins as those of this command do.
func replaceable(name, magic string) error {
	info, err := os.Stat(name)
	switch {
	case name == "" || errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return api.Invalidf("%s is a folder; name a file", name)
	case info.Size() == 0:
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	if err == nil && string(start) != magic {
		return api.Invalidf("%s holds something else, which would be lost; name a new file", name)
	}
	return err
}
