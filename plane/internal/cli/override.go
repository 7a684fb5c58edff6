package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) override() *cobra.Command {
	var opening api.OpenOverride
	open := a.asUser("open", "Break the glass: let your own approval suffice, briefly, for the actions that policy lists",
		func(ctx context.Context, u *user.User, _ []string) error {
			if err := a.decided(u.Ask(ctx, opening)); err != nil {
				return err
			}
			a.say("Each request that you approve is listed for the review. Someone else must then: fabric override review %s", u.Identity.Name)
			return nil
		})
	open.Flags().StringVar(&opening.Reason, "reason", "", "why, for the reviewer")
	opening.Lifetime = api.Seconds(15 * time.Minute / time.Second)
	open.Flags().Var((*lifetime)(&opening.Lifetime), "expires", "how long it is open")
	open.Flags().Lookup("expires").DefValue = "15m"

	list := a.asUser("list", "List the overrides that are open, or await their review", func(ctx context.Context, u *user.User, _ []string) error {
		alerts, err := findOverrides(ctx, u)
		if err != nil {
			return err
		}
		var rows [][]string
		for _, alert := range alerts {
			rows = append(rows, []string{alert.ID, alert.Detail})
		}
		if a.table(rows...); rows == nil {
			a.say("No override awaits a review.")
		}
		return a.emit(map[string]any{"overrides": alerts})
	})

	show := a.asUser("show ADMIN", "Show an admin's latest override, with what was approved under it", func(ctx context.Context, u *user.User, args []string) error {
		shown, err := a.sayOverride(ctx, u, args[0])
		if err != nil {
			return err
		}
		return a.emit(shown)
	})

	var finding string
	review := a.asUser("review ADMIN", "Record your review of another's override, which ends it", func(ctx context.Context, u *user.User, args []string) error {
		shown, err := a.sayOverride(ctx, u, args[0])
		if err != nil {
			return err
		}
		return a.decided(u.Ask(ctx, api.ReviewOverride{Name: shown.Admin, Override: shown.Request, Approved: shown.Approved, Reason: finding}))
	})
	review.Flags().StringVar(&finding, "reason", "", "what you found, for the record")
	review.Long = review.Short + ".\n\nTo read it first: fabric override show ADMIN"
	for _, cmd := range []*cobra.Command{open, review} {
		_ = cmd.MarkFlagRequired("reason") // fails only for a flag that does not exist
	}
	for _, cmd := range []*cobra.Command{show, review} {
		cmd.ValidArgsFunction = a.completeIDs(record.KindPrincipal, record.Active)
	}
	return noun("override", "Break the glass in an emergency, and review it afterwards", open, list, show, review)
}

// A shownOverride is an override with its reason, and its requests as they are now.
type shownOverride struct {
	Admin string `json:"admin"`
	record.Override
	Reason   string           `json:"reason"`
	Requests []record.Request `json:"requests"`
}

func (a *app) sayOverride(ctx context.Context, u *user.User, name string) (shownOverride, error) {
	var p record.PrincipalView
	if err := u.Get(ctx, record.KindPrincipal, name, &p); err != nil {
		return shownOverride{}, err
	}
	if p.Override == nil {
		return shownOverride{}, fmt.Errorf("%s has never opened an override; `fabric override list` shows who has", p.ID)
	}
	shown := shownOverride{Admin: p.ID, Override: *p.Override, Reason: p.OverrideReason}
	rows := [][]string{
		{"override", fmt.Sprintf("of %s, from %s to %s", p.ID, minute(shown.Opened), minute(shown.Expires))},
		{"reason", shown.Reason},
		{"reviewer", cmp.Or(shown.Reviewer, "nobody yet")},
	}
	for _, id := range shown.Approved {
		r, err := user.Exactly[record.Request](ctx, u, id)
		if err != nil {
			return shown, err
		}
		shown.Requests = append(shown.Requests, r)
		rows = append(rows, []string{"approved", fmt.Sprintf("%s: %s on %s, for %s, which is %s", id, r.Action, r.Resource, r.Requester, r.State)})
	}
	a.table(rows...)
	return shown, nil
}

// findOverrides returns those that nobody has reviewed, also of admins who have left.
func findOverrides(ctx context.Context, u *user.User) (alerts []alert, err error) {
	principals, err := user.All[record.Principal](ctx, u, "")
	principals = slices.DeleteFunc(principals, func(p record.Principal) bool { return p.Override == nil || p.Override.Reviewer != "" })
	if err != nil || len(principals) == 0 {
		return nil, err
	}
	info, err := u.Info(ctx) // for the plane's clock
	for _, p := range principals {
		state := "open until "
		if p.Override.Expires <= info.Time {
			state = "unreviewed, and ended at "
		}
		alerts = append(alerts, alert{api.Key{Kind: record.KindPrincipal, ID: p.ID}, "override", fmt.Sprintf(
			"%s%s, with %s approved; see fabric override show %s", state, minute(p.Override.Expires), count(len(p.Override.Approved), "request"), p.ID)})
	}
	return alerts, err
}
