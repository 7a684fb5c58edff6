package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// heldRequests reads all of them before anything is done to any.
func heldRequests(ctx context.Context, u *user.User, ids []string) (requests []user.Held, err error) {
	seen := map[string]bool{}
	for _, id := range ids {
		held, err := u.Held(ctx, id)
		if err != nil {
			return nil, err
		}
		if !seen[held.ID] {
			requests, seen[held.ID] = append(requests, held), true
		}
	}
	return requests, nil
}

func (a *app) approve() *cobra.Command {
	cmd := a.asUser("approve REQUEST ...", "Sign held requests, with one signature, and have them decided again",
		func(ctx context.Context, u *user.User, args []string) error {
			requests, err := heldRequests(ctx, u, args)
			if err != nil {
				return err
			}
			for _, held := range requests {
				a.say("Request %s, from %s:", held.ID, held.Requester)
				if err := a.sayAsked(ctx, u, held); err != nil {
					return err
				}
			}
			decisions, err := u.Approve(ctx, requests...)
			if err != nil {
				return err
			}
			return a.decidedAll(decisions)
		})
	cmd.Long = cmd.Short + ".\n\nTo read one first: fabric get request REQUEST"
	cmd.ValidArgsFunction = a.completeIDs(record.KindRequest, record.Held)
	return cmd
}

func (a *app) reject() *cobra.Command {
	var reason string
	cmd := a.asUser("reject REQUEST ...", "Refuse held requests, or withdraw your own", func(ctx context.Context, u *user.User, args []string) error {
		requests, err := heldRequests(ctx, u, args)
		if err != nil {
			return err
		}
		decisions := make([]api.Decision, len(requests))
		for i, held := range requests {
			if decisions[i], err = u.Ask(ctx, api.Reject{Request: held.ID, Reason: reason}); err != nil {
				return err
			}
		}
		return a.decidedAll(decisions)
	})
	cmd.Flags().StringVar(&reason, "reason", "", "why, for the requester")
	cmd.ValidArgsFunction = a.completeIDs(record.KindRequest, record.Held)
	return cmd
}
