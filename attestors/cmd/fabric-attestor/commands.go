package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/program"
	"github.com/fabric-intelligence/fabric/attestors/sandbox"
)

func (a *app) enroll() *cobra.Command {
	var e sandbox.Enrolment
	cmd := &cobra.Command{
		Use:     "enroll URL INVITATION --sandbox DIR",
		Short:   "Join a plane, and name the folder that is shared with its agents",
		Example: "  fabric-attestor enroll https://fabric.example.com fabric-invite-... --sandbox /srv/fabric-sandbox",
		Args:    cobra.ExactArgs(2),
		PreRunE: needs("sandbox"),
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			e.Server, e.Invitation = args[0], args[1]
			d, err := sandbox.Enroll(ctx, home, e)
			if err != nil {
				return err
			}
			if err := program.Refusal(d); err != nil {
				return cmp.Or(a.Say(d), err)
			}
			self, err := sandbox.Open(home, "")
			if err != nil {
				return err
			}
			return a.Say(d, fmt.Sprintf("Enrolled as %s in the workspace %s. Give each agent the same sandbox: %s", self.Name, self.Workspace, self.Sandbox))
		}),
	}
	cmd.Flags().StringVar(&e.Sandbox, "sandbox", "", "the folder in which agents run the smokes that this attestor watches")
	cmd.Flags().StringVar(&e.Name, "name", "", "the attestor's name (default: the invitation's)")
	return cmd
}

func (a *app) attest() *cobra.Command {
	var agent string
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:     "attest CAPABILITY ... --agent NAME",
		Short:   "Have an agent smoke each capability in the sandbox, check it, and sign",
		Example: "  fabric-attestor attest image.resize --agent studio-1",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: needs("agent"),
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			self, err := sandbox.Open(home, a.Server())
			if err != nil {
				return err
			}
			for _, capability := range args {
				if err := a.attestOne(ctx, self, capability, agent, timeout); err != nil {
					return err
				}
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&agent, "agent", "", "the agent to watch, which has the same sandbox")
	cmd.Flags().DurationVar(&timeout, "timeout", 5*time.Minute, "how long to wait for each smoke")
	return cmd
}

func (a *app) attestOne(ctx context.Context, self *sandbox.Attestor, capability, agent string, timeout time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("gave up after %s, which --timeout sets", timeout))
	defer cancel()
	r, err := self.Attest(ctx, capability, agent)
	if r.Decision == nil {
		return err
	}
	return a.conclude(r, r.Checks, r.Decision, err,
		fmt.Sprintf("Attested %s on %s (decision %d, evidence %s).", r.Capability, r.Agent, r.Decision.Index, r.Attestation.Short()))
}

// conclude prints a report with its checks and, if they held and the plane allows, the good news.
func (a *app) conclude(report any, checks sandbox.Checks, d *api.Decision, err error, news ...string) error {
	if errors.Is(err, sandbox.ErrUnverified) {
		err = program.Exit(program.ExitUnverified, err)
	}
	var lines []string
	for _, c := range checks {
		if c.Passed {
			lines = append(lines, "ok      "+c.Name)
		} else {
			lines = append(lines, "FAILED  "+c.Name+": "+c.Cause)
		}
	}
	if err == nil {
		err = program.Refusal(*d)
	}
	if err == nil {
		lines = append(lines, news...)
	}
	return cmp.Or(a.Say(report, lines...), err)
}

// needs refuses an empty flag too, which cobra's required flags let through.
func needs(flag string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		if cmd.Flag(flag).Value.String() == "" {
			return fmt.Errorf("--%s is required", flag)
		}
		return nil
	}
}
