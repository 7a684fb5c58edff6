package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
)

// atHome is InHome, with the plane's address if the user named one.
func (a *app) atHome(run func(ctx context.Context, h home.Home, args []string) error) func(*cobra.Command, []string) error {
	return a.InHome(func(ctx context.Context, dir string, args []string) error {
		return run(ctx, home.Home{Dir: dir, Server: a.Server()}, args)
	})
}
