package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) advice() *cobra.Command {
	var reason string
	off := a.asUser("off", "Switch off all advice from models, at once; deterministic work goes on", func(ctx context.Context, u *user.User, _ []string) error {
		return a.decided(u.Ask(ctx, api.DisableAdvice{Reason: reason}))
	})
	off.Flags().StringVar(&reason, "reason", "", "why")
	on := a.asUser("on", "Switch advice on again", func(ctx context.Context, u *user.User, _ []string) error {
		var status record.AdviceStatus
		if u.AdviceStatus(ctx, &status) == nil && status.Locked {
			a.note("Advice stays off on this plane, which was started with FABRIC_ADVICE=off.")
		}
		return a.decided(u.Ask(ctx, api.EnableAdvice{}))
	})
	return noun("advice", "Govern the Intelligence Gateway: its specialists, and its kill switch",
		a.asUser("status", "Say whether advice is on, and which model would advise you in each role", a.adviceStatus), a.qualifySpecialists(), off, on)
}

func (a *app) adviceStatus(ctx context.Context, u *user.User, _ []string) error {
	var status record.AdviceStatus
	if err := u.AdviceStatus(ctx, &status); err != nil {
		return err
	}
	if status.Locked {
		a.say("Advice is off: this plane was started with FABRIC_ADVICE=off.")
	}
	if off := status.Off; off != nil {
		a.say("Advice is off: %s switched it off at %s%s. An admin runs: fabric advice on", off.By, off.At, labelled(", saying", status.Reason))
	}
	if status.Enabled {
		a.say("Advice is on. One request may take %d calls, %d tokens and %d s.", status.Budget.Calls, status.Budget.Tokens, status.Budget.Seconds)
	}
	rows := [][]string{{"ROLE", "SPECIALIST", "TEST SETS"}}
	for _, role := range status.Roles {
		results := joined(role.Results, func(s record.Specialist) string {
			return fmt.Sprintf("%s %s (%d of %d)", s.Model, s.State, s.Passed, s.Cases)
		})
		rows = append(rows, []string{role.Role, cmp.Or(role.Model, "none"), results})
	}
	a.table(rows...)
	for _, role := range status.Roles {
		if role.Why != "" && status.Enabled {
			a.say("%s: %s", role.Role, role.Why)
		}
	}
	return a.emit(status)
}

func (a *app) qualifySpecialists() *cobra.Command {
	var r api.QualifySpecialist
	cmd := a.asUser("qualify ROLE ...", "Put a role's test set to a model, which may then advise in that role if it passes", func(ctx context.Context, u *user.User, roles []string) error {
		if i := slices.IndexFunc(roles, func(role string) bool { return !slices.Contains(api.Specialists, role) }); i >= 0 {
			return api.Invalidf("there is no role %.40q; there are: %s", roles[i], strings.Join(api.Specialists, ", "))
		}
		var views []record.SpecialistView
		var failed error
		for _, r.Role = range roles {
			a.note("Putting the test set for %s to the model.", r.Role)
			d, err := u.Ask(ctx, r)
			if err != nil || d.Verdict != api.Allow {
				return a.decided(d, err)
			}
			var view record.SpecialistView
			if err := u.Get(ctx, record.KindSpecialist, api.ParseKey(d.Resource).ID, &view); err != nil {
				return err
			}
			a.say("%s: %s passed %d of %d cases for %s (decision %d)", view.State, view.Model, view.Passed, view.Cases, view.Role, d.Index)
			for _, mark := range view.Marks {
				if !mark.Passed {
					a.say("  ✗ %s: %s", mark.Name, mark.Why)
				}
			}
			if views = append(views, view); view.State != record.Qualified {
				failed = exitError
			}
		}
		return cmp.Or(emitEach(a, views), failed)
	})
	cmd.Long = cmd.Short + ".\n\nRoles: " + strings.Join(api.Specialists, ", ") + "."
	cmd.ValidArgs = api.Specialists
	cmd.Flags().StringVar(&r.Model, "model", "", "which model (default: the one that would serve the role's lane)")
	return cmd
}
