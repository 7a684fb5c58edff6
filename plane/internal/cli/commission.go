package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) commission() *cobra.Command {
	create := a.asUser("create FILE", "Ask for a published graph to run unattended, within the scope in a file", func(ctx context.Context, u *user.User, args []string) error {
		data, err := readFile(args[0])
		if err != nil {
			return err
		}
		scope, err := u.Commission(ctx, args[0], data)
		if err != nil {
			return err
		}
		d, err := u.Ask(ctx, api.CreateCommission{Commission: scope})
		if err := a.decided(d, err); err != nil {
			return err
		}
		a.sayScope(scope)
		if scope.Schedule == "" && scope.Query == "" {
			a.say("Start it with: fabric run %s", scope.Name)
		} else {
			a.say("It starts its own runs. See them with: fabric get run")
		}
		return nil
	})
	create.Example = `  # thumbnails.yaml
  name: thumbnails
  graph: thumbnails@1
  agents: [studio]
  read: [art]              # folders; a root's name is the whole root
  write: ["out:thumbs"]
  runs: 365
  expires: 365d            # or a date
  schedule: "0 2 * * *"    # or a query; also starters, inputs, bounds and procedure`

	resume := a.asUser("resume NAME ...", "Ask for suspended commissions to go back to work, under their procedures as those are now",
		func(ctx context.Context, u *user.User, names []string) error {
			return a.askEach(ctx, u, names, func(name string) (api.Action, error) { return api.ResumeCommission{Name: name}, nil })
		})
	resume.ValidArgsFunction = a.completeIDs(record.KindCommission, record.Suspended)

	var reason string
	revoke := a.asUser("revoke NAME ...", "End commissions; no further step of their runs starts", func(ctx context.Context, u *user.User, names []string) error {
		return a.askEach(ctx, u, names, func(name string) (api.Action, error) { return api.RevokeCommission{Name: name, Reason: reason}, nil })
	})
	revoke.Flags().StringVar(&reason, "reason", "", "why, for the record")
	revoke.ValidArgsFunction = a.completeIDs(record.KindCommission, record.Active, record.Suspended)
	return noun("commission", "Grant and withdraw the right to run unattended", create, resume, revoke)
}

// askEach asks for one action for each name, once it has made them all.
func (a *app) askEach(ctx context.Context, u *user.User, names []string, action func(name string) (api.Action, error)) (err error) {
	actions, decisions := make([]api.Action, len(names)), make([]api.Decision, len(names))
	for i, name := range names {
		if actions[i], err = action(name); err != nil {
			return err
		}
	}
	for i, action := range actions {
		if decisions[i], err = u.Ask(ctx, action); err != nil {
			return err
		}
		a.sayDecision(decisions[i])
	}
	return cmp.Or(emitEach(a, decisions), exitOf(decisions...))
}
