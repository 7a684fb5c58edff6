package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// stoppable returns the agent with exactly that name or else the run with that id. It is an error if there is neither.
func stoppable(ctx context.Context, u *user.User, name string) (agent, run string, err error) {
	if found, err := user.Exactly[record.Agent](ctx, u, name); found.Version != 0 || err != nil && !user.Unseen(err) {
		return name, "", err
	}
	if name != "" { // it is the start of every id
		var found record.Meta
		if err := u.Get(ctx, record.KindRun, name, &found); !user.Unseen(err) {
			return "", found.ID, err
		}
	}
	if c, _ := user.Exactly[record.Commission](ctx, u, name); c.Version != 0 {
		return "", "", fmt.Errorf("%s is a commission, so nothing was done; `fabric commission revoke %[1]s` ends it, and `fabric commission resume %[1]s` lifts a suspension", c.ID)
	}
	return "", "", fmt.Errorf("%.80q is neither a run nor an agent, so nothing was done; `fabric get run` and `fabric get agent` list them", name)
}

func (a *app) stop() *cobra.Command {
	var reason string
	cmd := a.asUser("stop [RUN|AGENT]", "Stop a run, an agent or, with no argument, the whole workspace, at once", func(ctx context.Context, u *user.User, args []string) error {
		var action api.Action = api.StopWorkspace{Reason: reason}
		var which string
		if len(args) == 1 {
			agent, run, err := stoppable(ctx, u, args[0])
			if err != nil {
				return err
			}
			if action, which = (api.StopRun{Run: run, Reason: reason}), " "+agent+run; agent != "" {
				action = api.StopAgent{Agent: agent, Reason: reason}
			}
		}
		if err := a.decided(u.Ask(ctx, action)); err != nil {
			return err
		}
		a.say("Nothing more starts, and what is running is asked to stop. To go on: fabric resume%s", which)
		return nil
	})
	cmd.Long = cmd.Short + ".\n\nNothing is rolled back. For one operation there is `fabric cancel`, and for a commission `fabric commission revoke`."
	cmd.Flags().StringVar(&reason, "reason", "", "why, for the record")
	cmd.ValidArgsFunction = either(a.completeIDs(record.KindAgent, record.Active), a.completeIDs(record.KindRun, record.Running))
	return cmd
}

func (a *app) resume() *cobra.Command {
	var wait bool
	cmd := a.asUser("resume [RUN|AGENT]", "Lift the stop of a run, an agent or the workspace, or start a run again", func(ctx context.Context, u *user.User, args []string) (err error) {
		var agent, run string
		if len(args) == 1 {
			if agent, run, err = stoppable(ctx, u, args[0]); err != nil {
				return err
			}
		}
		switch {
		case run != "":
			d, err := u.Ask(ctx, api.ResumeRun{Run: run})
			return a.started(ctx, u, run, wait, d, err)
		case wait:
			return api.Invalidf("--wait is for a run: fabric resume RUN --wait")
		case agent != "":
			return a.decided(u.Ask(ctx, api.ResumeAgent{Agent: agent}))
		default:
			return a.decided(u.Ask(ctx, api.ResumeWorkspace{}))
		}
	})
	cmd.Long = cmd.Short + ".\n\nA run that failed or finished starts again, and the steps that had finished are only read back.\n" +
		"What was suspended has its own command, which `fabric why NAME` gives."
	cmd.Flags().BoolVar(&wait, "wait", false, "if a run is allowed to go on, show its progress until it ends")
	cmd.ValidArgsFunction = either(a.completeIDs(record.KindAgent, record.Active), a.completeIDs(record.KindRun, record.Stopped, record.Failed))
	return cmd
}
