package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) recording() *cobra.Command {
	ending := func(use, short string, action func(id string) api.Action) *cobra.Command {
		return a.asUser(use+" RECORDING", short, func(ctx context.Context, u *user.User, args []string) error {
			r, err := u.FindRecording(ctx, args[0])
			if err != nil {
				return err
			}
			return a.decided(u.Ask(ctx, action(r.ID)))
		})
	}
	verbs := []*cobra.Command{
		a.showRecording(), a.reviewing(api.Confirm, "Say that steps are what you did"), a.revise(),
		a.reviewing(api.Exclude, "Leave steps out of the graph"), a.reviewing(api.Restore, "Put steps back as they were recorded"),
		a.analyse(), a.gaps(), a.triage(), a.registerRecording(), a.rehearse(),
		ending("stop", "End a recording's capture, on any workstation", func(id string) api.Action { return api.StopRecording{Recording: id} }),
		ending("cancel", "End a recording's capture, and erase what it has", func(id string) api.Action { return api.CancelRecording{Recording: id} }),
		ending("delete", "Erase a recording, and free its ticket", func(id string) api.Action { return api.DeleteRecording{Recording: id} }),
	}
	for _, verb := range verbs {
		verb.ValidArgsFunction = a.completeIDs(record.KindRecording, record.Running, record.Stopped)
	}
	list := a.asUser("list", "List the recordings", func(ctx context.Context, u *user.User, _ []string) error {
		return a.list(ctx, u, record.KindRecording, "", false)
	})
	cmd := noun("recording", "Review a demonstration, and make a candidate graph of it", append([]*cobra.Command{list}, verbs...)...)
	cmd.Long = cmd.Short + ".\n\nA recording is started on its workstation, with `fabric-agent record start`. RECORDING is its id or its ticket."
	return cmd
}

func (a *app) showRecording() *cobra.Command {
	q := api.StepQuery{Limit: 50}
	cmd := a.asUser("show RECORDING [STEP]", "Show what a recording saw, or one step in full", func(ctx context.Context, u *user.User, args []string) error {
		q.Step = strings.Join(args[1:], "")
		v, err := u.Recording(ctx, args[0], q)
		switch {
		case err != nil:
			return err
		case q.Step != "":
			a.sayRecordedStep(v.Steps[0])
			return a.emit(v.Steps[0])
		}
		a.sayRecording(v, q)
		return a.emit(v)
	})
	cmd.Flags().IntVar(&q.Skip, "skip", 0, "so many steps")
	cmd.Flags().IntVar(&q.Limit, "limit", q.Limit, "steps to show, up to 1000")
	cmd.Flags().BoolVar(&q.Exact, "exact", false, "leave out the steps that can never run")
	return cmd
}
