package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/program"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// A plane is the one that the home has joined.
type plane struct {
	*api.Client
	identity string
}

// onPlane is atHome for a command that needs the plane.
func (a *app) onPlane(run func(ctx context.Context, p plane, args []string) error) func(*cobra.Command, []string) error {
	return a.atHome(func(ctx context.Context, h home.Home, args []string) error {
		self, err := h.Identity()
		if err != nil {
			return err
		}
		return run(ctx, plane{self.Client(), self.Name}, args)
	})
}

// Ask returns a refusal as an error, with its lines and its exit code.
func (p plane) Ask(ctx context.Context, action api.Action) (api.Decision, error) {
	d, err := p.Do(ctx, action)
	if err != nil {
		return d, err
	}
	d.Unmet = d.Causes()
	return d, program.Refusal(d)
}

// decide asks for an action, and prints the decision.
func (a *app) decide(ctx context.Context, p plane, action api.Action, done string) error {
	d, err := p.Ask(ctx, action)
	switch {
	case d.Verdict == api.Allow:
		return a.Say(d, done)
	case d.Verdict == api.Hold:
		return errors.Join(err, a.Say(d, fmt.Sprintf("held for approval: fabric approve %s", d.Request)))
	case d.Verdict == api.Deny && a.JSON:
		return errors.Join(err, a.Print(d))
	default:
		return err
	}
}

func checkoutOf(ctx context.Context, dir string) (api.Checkout, error) {
	tree, err := worktree.Look(ctx, dir)
	return api.Checkout{Repository: tree.Name, Commit: tree.Head, State: tree.State}, err
}

// group is a command that only holds others. Unless it can run, cobra answers an unknown one with help and success.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}
