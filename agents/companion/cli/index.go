package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

func (a *app) index() *cobra.Command {
	var repos []string
	cmd := &cobra.Command{
		Use:   "index",
		Short: "Bring the code index up to date",
		Args:  cobra.NoArgs,
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) error {
			ix, err := codeindex.Open(ctx, home, repos...)
			if err != nil {
				return err
			}
			status, err := ix.Refresh(ctx)
			if err != nil {
				return err
			}
			return a.Say(status, status.Notes...)
		}),
	}
	cmd.Flags().StringArrayVar(&repos, "repo", nil, "a repository, or any folder; may be repeated (default: the current one)")
	return cmd
}
