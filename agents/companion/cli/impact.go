package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

func (a *app) impact() *cobra.Command {
	change, views := codeindex.Change{Refresh: true}, strings.Trim(fmt.Sprint(codeindex.Views()), "[]")
	cmd := &cobra.Command{
		Use:   "impact [SYMBOL|FILE...]",
		Short: "Show what a change touches: that of some symbols or files, or else the uncommitted one",
		Args: func(*cobra.Command, []string) error {
			if !slices.Contains(codeindex.Views(), change.View) {
				return fmt.Errorf("there is no view %q; there are %s", change.View, views)
			}
			return nil
		},
	}
	cmd.Flags().StringVar((*string)(&change.View), "view", string(codeindex.CodeReview), "one of "+views)
	cmd.Flags().StringVar(&change.Base, "base", "", "a Git revision to compare with (default: HEAD)")
	limitFlag(cmd, &change.Limit, codeindex.DefaultLimit)
	return a.onIndex(cmd, func(ctx context.Context, ix *codeindex.Index, args []string) error {
		for _, arg := range args {
			change.Symbols = append(change.Symbols, fromHere(arg))
		}
		impact, err := ix.Impact(ctx, change)
		if err != nil {
			return err
		}
		p := pageOf(impact.Basis)
		p.line("%s: %s", impact.View, impact.Summary)
		pageList(p, "Candidates", &impact.Candidates, p.symbol)
		for _, section := range impact.Sections {
			pageList(p, section.Title, &section.List, p.finding)
		}
		pageList(p, "To run them", &impact.Commands, func(c codeindex.Command) {
			if p.several {
				c.Dir = path.Join(c.Repository, c.Dir)
			}
			if c.Dir == "." {
				p.line("  %s", c.Run)
			} else {
				p.line("  in %s: %s", c.Dir, c.Run)
			}
		})
		if err := a.Print(impact, p.end(impact.Basis)...); err != nil || len(args) == 0 || impact.Sections != nil {
			return err
		}
		return errors.New("nothing was assessed; name one symbol or file that `fabric-code query` finds")
	})
}
