package cli

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/tools"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) mcp() *cobra.Command {
	var o tools.Options
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the code index, memory and packets to an assistant, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: a.atHome(func(ctx context.Context, h home.Home, _ []string) error {
			if o.Home = h; o.Wait <= 0 {
				return program.Exit(program.ExitUsage, errors.New("--wait must be above zero, as in 20s"))
			}
			return tools.Serve(ctx, &mcp.StdioTransport{}, o)
		}),
	}
	cmd.Flags().StringArrayVar(&o.Folders, "repo", nil, "a repository, or any folder; may be repeated (default: the current one)")
	cmd.Flags().DurationVar(&o.Wait, "wait", tools.DefaultWait, "how long a call waits for the index, before it answers that it is stale")
	return cmd
}
