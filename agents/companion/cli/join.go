package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) join() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "join URL INVITATION",
		Short: "Join a plane as an assistant",
		Args:  cobra.ExactArgs(2),
		RunE: a.atHome(func(ctx context.Context, h home.Home, args []string) error {
			d, err := h.Join(ctx, args[0], args[1], name)
			if err != nil {
				return err
			}
			if err := program.Refusal(d); err != nil {
				return err
			}
			c, err := h.Identity()
			if err != nil {
				return err
			}
			return a.Say(map[string]string{"name": c.Name, "workspace": c.Workspace, "home": h.Dir},
				fmt.Sprintf("Joined %s as the assistant %s. Its key is in %s.", c.Workspace, c.Name, h.Dir))
		}),
	}
	cmd.Flags().StringVar(&name, "name", "", "its name (default: the one that the invitation gives)")
	return cmd
}
