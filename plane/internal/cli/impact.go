package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) impact() *cobra.Command {
	var from int64
	cmd := a.asUser("impact KEY|DIGEST", "List what would fall with a key or a digest, and the operations that relied on it", func(ctx context.Context, u *user.User, args []string) error {
		var impact record.Impact
		if err := u.Impact(ctx, args[0], from, &impact); err != nil {
			return err
		}
		if of := impact.Of; of.Kind == record.KindPrincipal {
			a.say("The keys of %s signed %s%s.", of.ID, count(impact.Evidence, "statement"), when(impact.From > 0, fmt.Sprint(" from index ", impact.From, " on")))
		} else {
			a.say("The %s %s:", of.Kind, brief(of.ID))
		}
		a.say("Authority that rests on it: %d", len(impact.Authority))
		a.reliances(impact.Authority)
		a.say("Operations that relied on it, or wait to: %d", len(impact.Operations))
		a.reliances(impact.Operations)
		return a.emit(impact)
	})
	cmd.Long = cmd.Short + ".\n\nIt only reads, so use it before a revocation and after. KEY is a principal's name or a key's id. DIGEST is that of\n" +
		"evidence, a contract, a graph or a procedure's text: eight digits or more. A capability's or a graph's name works too."
	cmd.Flags().Int64Var(&from, "from", -1, "count a principal's evidence from this `INDEX` on, as key revoke --from would")
	cmd.Flags().Lookup("from").DefValue = "0" // which is not printed
	return cmd
}

func (a *app) reliances(all []record.Reliance) {
	rows := make([][]string, len(all))
	for i, r := range all {
		targets := joined(r.Targets, func(p api.Path) string { return string(p) })
		rows[i] = []string{"  " + r.Kind, r.ID, string(r.State), "through " + r.Through.Kind + " " + brief(r.Through.ID), labelled("on", r.Agent), targets}
	}
	a.table(rows...)
}
