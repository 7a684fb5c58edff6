package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

func (a *app) query() *cobra.Command {
	cmd := &cobra.Command{Use: "query SYMBOL|FILE|WORDS...", Short: "Find symbols by name or by words", Args: cobra.MinimumNArgs(1)}
	q := codeindex.Query{Refresh: true}
	include := cmd.Flags().StringSlice("include", nil, "any of callers, callees, imports and tests")
	limitFlag(cmd, &q.Limit, codeindex.DefaultLimit)
	return a.onIndex(cmd, func(ctx context.Context, ix *codeindex.Index, args []string) error {
		q.Text = fromHere(strings.Join(args, " "))
		for _, part := range *include {
			q.Include = append(q.Include, codeindex.Part(part))
		}
		answer, err := ix.Query(ctx, q)
		if err != nil {
			return err
		}
		return a.Print(answer, answerRows(answer)...)
	})
}

func answerRows(answer codeindex.Answer) [][]string {
	p := pageOf(answer.Basis)
	for _, m := range answer.Matches.Items {
		p.line("%s (%s, %s)  %s", m.Name, m.Kind, p.place(m.Place), m.Signature)
		pageList(p, "Callers", m.Callers, p.edge)
		pageList(p, "Calls that may arrive here", m.PossibleCallers, p.edge)
		pageList(p, "Callees", m.Callees, p.edge)
		pageList(p, "Imports", m.Imports, p.edge)
		pageList(p, "Imported by", m.Importers, p.edge)
		pageList(p, "Tests", m.Tests, p.finding)
	}
	p.more(answer.Matches.Omitted)
	return p.end(answer.Basis)
}

// callersShown is more than an assistant is given: a terminal scrolls, and a script wants them all.
const callersShown = 200

func (a *app) callers() *cobra.Command {
	cmd := &cobra.Command{Use: "callers SYMBOL", Short: "List what calls a symbol, such as Cart.Close", Args: cobra.ExactArgs(1)}
	q := codeindex.Query{Include: []codeindex.Part{codeindex.Callers}, NameOnly: true, Refresh: true}
	limitFlag(cmd, &q.Limit, callersShown)
	return a.onIndex(cmd, func(ctx context.Context, ix *codeindex.Index, args []string) error {
		q.Text = fromHere(args[0])
		answer, err := ix.Query(ctx, q)
		if err != nil {
			return err
		}
		if err := a.Print(answer, answerRows(answer)...); err != nil || answer.Matches.Total() > 0 {
			return err
		}
		return fmt.Errorf("the index has no symbol %s; look for it with `fabric-code query WORDS`", args[0])
	})
}
