package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// asOf is [app.asUser] for a command about the workspace at the moment that --at names.
func (a *app) asOf(use, short string, run func(ctx context.Context, u *user.User, at api.Moment, args []string) error) *cobra.Command {
	var text string
	cmd := a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
		at, err := findMoment(ctx, u, text)
		if err != nil {
			return err
		}
		return run(ctx, u, at, args)
	})
	cmd.Flags().StringVar(&text, "at", "", "just after the decision at this `INDEX`, or at a time, a date's end or a time ago such as 24h (default: now)")
	return cmd
}

func findMoment(ctx context.Context, u *user.User, text string) (api.Moment, error) {
	if text == "" {
		// The log's time may be ahead of this machine's.
		status, err := u.Status(ctx)
		if err != nil {
			return api.Moment{}, err
		}
		text = strconv.FormatInt(status.Entries-1, 10)
	}
	if _, err := strconv.ParseUint(text, 10, 63); err != nil {
		t, wholeDay, err := user.ParseMoment(text, time.Now())
		if err != nil {
			return api.Moment{}, api.Invalidf("--at takes an index or a time: %v", err)
		}
		if wholeDay {
			t = t.Add(day - time.Millisecond)
		}
		text = t.String()
	}
	return u.Moment(ctx, text)
}

func (a *app) sayMoment(at api.Moment) {
	a.say("As decision %d left it, at %s, with the bundle %s in force:", at.Index, at.Time, at.Bundle.Short())
}

func (a *app) auditState() *cobra.Command {
	return a.asOf("state KIND [ID]", "List records, or show one, as they were at an index or a time", func(ctx context.Context, u *user.User, at api.Moment, args []string) error {
		kind := singular(strings.ToLower(args[0]))
		if !slices.Contains(record.Kinds, kind) {
			return api.Invalidf("there is no kind %q; there are: %s", args[0], strings.Join(record.Kinds, ", "))
		}
		if len(args) == 1 {
			return a.listAt(ctx, u, at, kind)
		}
		id, value := args[1], api.JSON(nil)
		if kind == record.KindEvidence || kind == record.KindField || kind == record.KindPolicy {
			id = digestID(id)
		}
		if err := u.GetAt(ctx, at, kind, id, &value); err != nil {
			return err
		}
		a.sayMoment(at)
		a.sayYAML("", value)
		return a.emit(map[string]any{"at": at, "record": value})
	})
}

func (a *app) listAt(ctx context.Context, u *user.User, at api.Moment, kind string) error {
	listing := listings[kind]
	if kind == record.KindAgent {
		// Whether it was online is not in the log.
		listing = columns("NAME STATE ROOTS PROVIDERS", func(a record.Agent) []string {
			state := phrases(string(a.State), when(a.Stop != nil, "stopped"), when(a.Paused, "paused"))
			return []string{a.ID, state, joined(a.Roots, rootText), joined(a.Providers, providerText)}
		})
	}
	items, rows := []api.JSON{}, [][]string{listing.head}
	for item, err := range api.ListAt[api.JSON](ctx, u.Client, at, kind) {
		if err != nil {
			return err
		}
		row, err := listing.row(item)
		if err != nil {
			return err
		}
		items, rows = append(items, item), append(rows, row)
	}
	if a.sayMoment(at); len(items) == 0 {
		a.say("There was no %s that you can see.", kind)
	} else {
		a.table(rows...)
	}
	return a.emit(map[string]any{"at": at, "records": items})
}

func (a *app) auditWho() *cobra.Command {
	cmd := a.asOf("who ACTION [RESOURCE]", "Say who could ask for an action, at an index or a time", func(ctx context.Context, u *user.User, at api.Moment, args []string) error {
		who, err := u.Who(ctx, at, args[0], strings.Join(args[1:], ""))
		if err != nil {
			return err
		}
		a.sayMoment(at)
		a.say("Cedar permitted %s to ask for %s on %s%s.", count(len(who.Principals)+who.Hidden, "principal"), who.Action,
			brief(who.Resource), when(who.Absent, ", of which there was no record"))
		rows := [][]string{strings.Fields("NAME TYPE PERSON ROLES GROUPS NOTE")}
		for _, p := range who.Principals {
			rows = append(rows, []string{p.Name, p.Type, p.Person, strings.Join(p.Roles, ", "), strings.Join(p.Groups, ", "), when(p.OwnOnly, "only its own")})
		}
		if len(rows) > 1 {
			a.table(rows...)
		}
		if who.Hidden > 0 {
			a.say("You may not read %d of them.", who.Hidden)
		}
		if len(who.Requires) > 0 {
			a.say("That is who could ask. The gate still decided whether, and required that:")
		}
		for _, line := range who.Requires {
			a.say("  - %s", line.Says)
		}
		return a.emit(who)
	})
	cmd.Example = "  fabric audit who request.approve --at 2030-06-30\n  fabric audit who operation.cancel OPERATION --at 412\n  fabric audit who read decision"
	return cmd
}
