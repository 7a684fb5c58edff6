package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) cases() *cobra.Command {
	return noun("case", "Judge a pilot's finished writes, towards its promotion",
		a.judging("accept", "Sign that writes did what their tickets asked", true),
		a.judging("reject", "Sign that writes did not do what their tickets asked", false))
}

var faults = []string{"false-completion", "unauthorised-write"}

func (a *app) judging(verb, short string, accepted bool) *cobra.Command {
	verdict := record.Judging{Accepted: accepted}
	var all, reason, fault string
	cmd := a.asUser(verb+" [OPERATION|RUN ...]", short, func(ctx context.Context, u *user.User, ids []string) error {
		switch fault = strings.NewReplacer("_", "-", "unauthorized", "unauthorised").Replace(fault); {
		case (all == "") == (len(ids) == 0):
			return api.Invalidf("give either the ids of operations or runs, or --all CAPABILITY")
		case fault != "" && !slices.Contains(faults, fault):
			return api.Invalidf("--fault is %s", strings.Join(faults, " or "))
		}
		verdict.Fault = strings.ReplaceAll(fault, "-", "_")
		cases, err := a.chooseCases(ctx, u, all, ids, accepted)
		if err != nil {
			return err
		}
		if len(cases) == 0 {
			a.say("No approved write of %s that succeeded is left to judge. See: fabric why %[1]s", all)
			return a.emit([]api.Decision{})
		}
		rows := [][]string{strings.Fields("CASE TICKET AGENT WROTE")}
		for _, c := range cases {
			rows = append(rows, []string{c.ID(), c.Operation.Ticket, c.Operation.Agent, targets(c.Operation)})
		}
		a.table(rows...)
		decisions, err := u.Judge(ctx, verdict, reason, cases)
		if err != nil {
			return err
		}
		refused := slices.DeleteFunc(slices.Clone(decisions), func(d api.Decision) bool { return d.Verdict == api.Allow })
		for _, d := range refused {
			a.sayDecision(d)
		}
		a.say("%sed %d of %d.", strings.ToUpper(verb[:1])+verb[1:], len(cases)-len(refused), len(cases))
		if accepted && verdict.Manual && len(refused) < len(cases) {
			a.say("A case that needed a manual step will not count towards a promotion.")
		}
		return cmp.Or(emitEach(a, decisions), exitOf(decisions...))
	})
	cmd.Long = short + ".\n\nA run is one case for each capability in it that writes."
	cmd.Flags().StringVar(&all, "all", "", "every approved write of this `CAPABILITY` that succeeded, and is not yet judged")
	cmd.Flags().StringVar(&reason, "reason", "", "why, for the record")
	cmd.Flags().BoolVar(&verdict.Manual, "manual", false, "someone had to finish the work by hand, so it does not count towards a promotion")
	if !accepted {
		cmd.Flags().StringVar(&fault, "fault", "", strings.Join(faults, " or ")+"; either bars production")
		completeWords(cmd, "fault", faults...)
	}
	_ = cmd.RegisterFlagCompletionFunc("all", a.completeIDs(record.KindCapability, record.Pilot)) // fails only for a flag that does not exist
	cmd.ValidArgsFunction = a.completeIDs(record.KindOperation, record.Succeeded)
	return cmd
}

func (a *app) chooseCases(ctx context.Context, u *user.User, capability string, ids []string, accepting bool) ([]user.Case, error) {
	if capability == "" {
		return u.Cases(ctx, accepting, ids...)
	}
	cases, err := u.Unjudged(ctx, capability)
	found := len(cases)
	// They would be refused at every try, for good.
	cases = slices.DeleteFunc(cases, func(c user.Case) bool { return accepting && c.Operation.Ticket == "" })
	if len(cases) < found {
		a.note("Left out %d that had no ticket; give --ticket to fabric run.", found-len(cases))
	}
	return cases, err
}

func (a *app) review() *cobra.Command {
	cmd := a.asUser("review NAME", "Show a pilot's accepted cases, and sign that you have reviewed exactly those",
		func(ctx context.Context, u *user.User, args []string) error {
			c, err := user.Named[record.Capability](ctx, u, args[0])
			if err != nil {
				return err
			}
			book, err := user.Exactly[record.Casebook](ctx, u, c.Track())
			if err != nil {
				return err
			}
			a.say("%s, contract %s by %s: %d cases accepted, %d rejected.", c.ID, c.Digest.Short(), c.Author, book.Accepted, book.Rejected)
			if err := a.sayCases(ctx, u, c.ID, book.Cases); err != nil {
				return err
			}
			if err := a.decided(u.Review(ctx, c, book.Cases)); err != nil {
				return err
			}
			a.sayNext(ctx, u, record.KindCapability, c.ID)
			return nil
		})
	cmd.Long = cmd.Short + ".\n\nTo read them first: fabric get casebook NAME"
	cmd.ValidArgsFunction = a.completeIDs(record.KindCapability, record.Pilot)
	return cmd
}
