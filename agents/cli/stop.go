package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/worker"
)

func (a *app) pause() *cobra.Command {
	return &cobra.Command{
		Use:   "pause",
		Short: "Take no new work; what is running finishes",
		Args:  cobra.NoArgs,
		RunE: a.InHome(func(_ context.Context, home string, _ []string) error {
			if err := worker.SetPaused(home, true); err != nil {
				return err
			}
			return a.Print(map[string]bool{"paused": true}, []string{"Paused. Running work will finish; `fabric-agent resume` takes work again."})
		}),
	}
}

func (a *app) stop() *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "stop",
		Short: "Emergency stop: cancel all work and capture here, and start none until the plane resumes this agent",
		Args:  cobra.NoArgs,
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) error {
			_ = recorder.Halt(home) // a recorder also sees the stop's own marker, which says if it cannot be written
			r, err := worker.Stop(ctx, home, reason, a.options())
			if err != nil {
				return err
			}
			plane := "The plane does not have the stop yet: " + r.Cause + ". The agent, while it runs, asks until it does."
			if r.Logged {
				plane = fmt.Sprintf("The plane has the stop (decision %d).", r.Decision.Index)
			}
			return a.Print(r,
				[]string{"Stopped. " + either(r.Running, "Running work is being cancelled, and no more will start.", "The agent is not running, and will start no work.")},
				[]string{plane},
				[]string{"Only `fabric resume " + r.Agent + "` on the plane lifts it."})
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why, for the log")
	return cmd
}

func (a *app) resume() *cobra.Command {
	return &cobra.Command{
		Use:   "resume",
		Short: "Take work again after a pause",
		Args:  cobra.NoArgs,
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) error {
			if err := worker.SetPaused(home, false); err != nil {
				return err
			}
			stop, err := worker.ReadStop(ctx, home, a.options())
			if err != nil {
				return err
			}
			stopped := stop.Err()
			err = a.Print(map[string]any{"paused": false, "stop": stop}, []string{either(stopped == nil, "Resumed.", "Not paused.")})
			if stopped != nil {
				return fmt.Errorf("the agent is still %w", stopped)
			}
			return err
		}),
	}
}
