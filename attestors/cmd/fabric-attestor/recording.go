package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/sandbox"
)

func (a *app) adapter() *cobra.Command {
	return &cobra.Command{
		Use:     "adapter APP PATH",
		Short:   "Hash an application's recording adapter, which is a folder, .ccx or .zip, and sign its build",
		Example: "  fabric-attestor adapter photoshop fabric.ccx",
		Args:    cobra.MatchAll(cobra.ExactArgs(2), func(_ *cobra.Command, args []string) error { return api.CheckName(args[0]) }),
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			self, err := sandbox.Open(home, a.Server())
			if err != nil {
				return err
			}
			r, err := self.AttestAdapter(ctx, args[0], args[1])
			if err != nil {
				return err
			}
			return a.conclude(r, nil, r.Decision, nil,
				fmt.Sprintf("Attested the build %s of the adapter for %s (decision %d, evidence %s).", r.Build.Short(), r.Application, r.Decision.Index, r.Attestation.Short()))
		}),
	}
}

func (a *app) sandbox() *cobra.Command {
	var agent string
	cmd := &cobra.Command{
		Use:     "sandbox [FILE|FOLDER ...] --agent NAME",
		Short:   "Make a disposable folder of copies for one rehearsal, check it, and sign",
		Example: "  fabric-attestor sandbox barrel.blend textures --agent studio-1",
		PreRunE: func(cmd *cobra.Command, args []string) error {
			return cmp.Or(needs("agent")(cmd, args), api.CheckName(agent))
		},
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			self, err := sandbox.Open(home, a.Server())
			if err != nil {
				return err
			}
			r, err := self.MakeSandbox(ctx, agent, args)
			if r.Checks == nil {
				return err
			}
			return a.conclude(r, r.Checks, r.Decision, err, made(r)...)
		}),
	}
	cmd.Flags().StringVar(&agent, "agent", "", "the agent that will rehearse there, which has the same sandbox")
	return cmd
}

func made(r sandbox.DisposalReport) (lines []string) {
	if r.Sandbox == "" {
		return nil
	}
	if len(r.LeftOut) > 0 {
		lines = append(lines, "Left out, as version control's: "+strings.Join(r.LeftOut, ", "))
	}
	return append(lines,
		fmt.Sprintf("Made the sandbox %s (decision %d, evidence %s).", r.Sandbox, r.Decision.Index, r.Attestation.Short()),
		"It is in "+r.Folder,
		fmt.Sprintf("Next, on %s: fabric-agent control %s", r.Agent, r.Sandbox))
}
