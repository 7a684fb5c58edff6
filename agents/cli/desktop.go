package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/agents/provider/desktop"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) addDesktop() *cobra.Command {
	var given []string
	cmd := &cobra.Command{
		Use:     "desktop --app NAME ...",
		Short:   "Let Fabric bring windows, tabs and list items forward, under live control",
		Long:    "Let Fabric bring windows, tabs and list items forward, under live control.\nIt adds to what is allowed. To allow less, edit the settings.",
		Example: "  fabric-agent provider add desktop --app mousepad",
		Args:    cobra.NoArgs,
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) error {
			var s desktop.Settings
			if err := saved(home, desktop.Name, &s); err != nil {
				return err
			}
			s.Applications = slices.Compact(slices.Sorted(slices.Values(append(s.Applications, given...))))
			if err := s.Check(); err != nil {
				return program.Exit(program.ExitUsage, err)
			}
			return a.setUp(ctx, home, desktop.Family(lock.Held), desktop.Name, s, "It acts only while `fabric-agent control` runs. Next, on the plane: fabric capability pilot desktop.navigate")
		}),
	}
	cmd.Flags().StringSliceVar(&given, "app", nil, "an application's name, or its executable's, in lower case")
	return cmd
}
