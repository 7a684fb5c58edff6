package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/packet"
	"github.com/fabric-intelligence/fabric/api"
)

func (a *app) packet() *cobra.Command {
	return group("packet", "Open a change's packet, and see its statuses",
		a.packetStep("open PROFILE", "Open a packet for this checkout, under a profile of checks such as tracked or governed", packet.Open),
		a.packetStep("move PACKET", "Move a packet to this checkout", packet.Move),
		a.packetStep("status PACKET", "Show a packet's statuses and blockers at this checkout", packet.Look))
}

func (a *app) packetStep(use, short string, step func(context.Context, packet.Plane, string, api.Checkout) (packet.Report, error)) *cobra.Command {
	var repo string
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: a.onPlane(func(ctx context.Context, p plane, args []string) error {
			at, err := checkoutOf(ctx, repo)
			if err != nil {
				return err
			}
			r, err := step(ctx, p, args[0], at)
			if err != nil {
				return err
			}
			rows := [][]string{{"packet", r.Packet}, {"profile", r.Profile}, {"statuses", strings.Join(r.Statuses, ", ")}}
			for _, b := range r.Blockers {
				rows = append(rows, []string{"blocker", b.Check + ": " + b.Cause})
			}
			for _, next := range r.Next {
				rows = append(rows, []string{"next", next})
			}
			return a.Print(r, rows...)
		}),
	}
	cmd.Flags().StringVar(&repo, "repo", ".", "a folder in the repository")
	return cmd
}
