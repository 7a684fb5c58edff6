package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/check"
	"github.com/fabric-intelligence/fabric/attestors/program"
	"github.com/fabric-intelligence/fabric/attestors/sandbox"
)

func (a *app) check() *cobra.Command {
	c := check.Check{Output: os.Stderr}
	cmd := &cobra.Command{
		Use:     "check PACKET NAME -- COMMAND ...",
		Short:   "Run one of a packet's checks on its checkout, and sign whether it passed",
		Example: "  fabric-attestor check PACKET tests --repo shop -- go test ./...",
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() != 2 || len(args) < 3 {
				return errors.New("give a packet and a check's name, then -- and the command")
			}
			return api.CheckName(args[1])
		},
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			self, err := sandbox.Open(home, a.Server())
			if err != nil {
				return err
			}
			c.Packet, c.Name, c.Command = args[0], args[1], args[2:]
			r, err := c.Run(ctx, self.Credential)
			if err != nil {
				return err
			}
			outcome := map[bool]string{true: "passed", false: "failed"}[r.Passed]
			signed := fmt.Sprintf("Signed that %s %s (decision %d, evidence %s).", r.Check, outcome, r.Decision.Index, r.Evidence.Short())
			if err := a.conclude(r, nil, &r.Decision, nil, signed); err != nil || r.Passed {
				return err
			}
			return program.Exit(program.ExitUnverified, fmt.Errorf("%s failed", r.Check))
		}),
	}
	cmd.Flags().StringVar(&c.Dir, "repo", ".", "the `DIR` in the repository where the command runs")
	return cmd
}
