package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// roles are those of the default policy, and programs those of them that are not for people.
var (
	programs = []string{"agent", "attestor", "assistant", "service"}
	roles    = append([]string{"admin", "operator", "reviewer", "auditor"}, programs...)
)

func roleFlag(cmd *cobra.Command, grant *api.Grant) {
	cmd.Flags().StringSliceVar(&grant.Roles, "role", nil, "one of "+strings.Join(roles, ", ")+"; repeat it")
	completeWords(cmd, "role", roles...)
}

// A lifetime is a flag such as 90m, 12h or 30d.
type lifetime api.Seconds

const day = 24 * time.Hour

func (l *lifetime) String() string { return fmt.Sprintf("%dd", api.Seconds(*l).Duration()/day) }
func (*lifetime) Type() string     { return "DURATION" }

func (l *lifetime) Set(s string) error {
	d, err := time.ParseDuration(s)
	if days, ok := strings.CutSuffix(s, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		d = time.Duration(n) * day
	}
	if err != nil || d < time.Second {
		return errors.New("give a time such as 90m, 12h or 30d")
	}
	*l = lifetime(d / time.Second)
	return nil
}

func lifetimeFlag(cmd *cobra.Command, seconds *api.Seconds, otherwise time.Duration) {
	*seconds = api.Seconds(otherwise / time.Second)
	cmd.Flags().Var((*lifetime)(seconds), "expires", "how long it is good for")
}

func keyTypeFlag(cmd *cobra.Command, algorithm *seal.Algorithm) {
	cmd.Flags().StringVar((*string)(algorithm), "key-type", string(seal.Ed25519), "ed25519 or p256")
}

func (a *app) invite() *cobra.Command {
	var invite api.Invite
	cmd := a.asUser("invite NAME", "Invite a person, or a number of machines", func(ctx context.Context, u *user.User, args []string) error {
		if err := api.CheckName(args[0]); err != nil {
			return api.Invalidf("%v", err)
		}
		invite.Name = args[0]
		invitation, d, err := u.Invite(ctx, invite)
		if err != nil || d.Verdict == api.Deny {
			return a.decided(d, err)
		}
		a.sayDecision(d)
		if d.Verdict == api.Hold {
			a.say("The invitation works once it is approved.")
		}
		a.say("The invitation is a secret, and is shown only now. Its holder runs:")
		switch {
		case slices.Contains(invite.Roles, "attestor"):
			a.say("  fabric-attestor enroll %s %s --sandbox DIR", u.Server, invitation)
		case slices.Contains(invite.Roles, "agent"):
			a.say("  fabric-agent enroll %s %s --root NAME=DIR", u.Server, invitation)
		case slices.Equal(invite.Roles, []string{"assistant"}):
			a.say("  fabric join %s %s", u.Server, invitation)
			a.say("or, for a coding assistant:")
			a.say("  fabric-code join %s %s", u.Server, invitation)
		default:
			a.say("  fabric join %s %s", u.Server, invitation)
		}
		var link string
		if !slices.ContainsFunc(invite.Roles, func(role string) bool { return slices.Contains(programs, role) }) {
			link = user.JoinLink(u.Server, invitation)
			a.say("or, to join with a passkey and install nothing, opens:")
			a.say("  %s", link)
		}
		return cmp.Or(a.emit(struct {
			api.Decision
			Invitation string `json:"invitation"`
			URL        string `json:"url"`
			Link       string `json:"link,omitzero"`
		}{d, invitation, u.Server, link}), exitOf(d))
	})
	roleFlag(cmd, &invite.Grant)
	cmd.Flags().StringSliceVar(&invite.Groups, "group", nil, "a group, for policy to use; repeat it")
	cmd.Flags().IntVar(&invite.Count, "count", 1, "how many machines may use it, as NAME-1, NAME-2 and so on")
	cmd.Flags().StringVar(&invite.Email, "email", "", "who the person is; names with one email count as one person")
	cmd.Flags().StringVar(&invite.Sponsor, "sponsor", "", "who answers for an assistant or service (default: you)")
	lifetimeFlag(cmd, &invite.Lifetime, 7*day)
	_ = cmd.MarkFlagRequired("role") // fails only for a flag that does not exist
	return cmd
}

func (a *app) join() *cobra.Command {
	var name string
	var algorithm seal.Algorithm
	cmd := a.command("join URL INVITATION", "Make a key on this machine, and become a principal", func(ctx context.Context, args []string) error {
		c, d, err := user.Home(a.home).Join(ctx, args[0], args[1], name, algorithm)
		if err != nil || d.Verdict != api.Allow {
			return a.decided(d, err)
		}
		a.say("Joined %s as %s (decision %d). Your key stays in %s.", c.Workspace, c.Name, d.Index, a.home)
		if u, err := a.user(); err != nil || u.Identity.Name != c.Name || u.Workspace != c.Workspace {
			a.say("To use it, add: --as %s --workspace %s", c.Name, c.Workspace)
		}
		return a.emit(d)
	})
	cmd.Flags().StringVar(&name, "name", "", "which of an invitation's machines this is (default: the next number)")
	keyTypeFlag(cmd, &algorithm)
	return cmd
}

// byID builds a command that resolves an id or its prefix, and asks for one action on it.
func (a *app) byID(use, short, kind string, action func(id string) api.Action) *cobra.Command {
	cmd := a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
		var found record.Meta
		if err := u.Get(ctx, kind, args[0], &found); err != nil {
			return err
		}
		return a.decided(u.Ask(ctx, action(found.ID)))
	})
	cmd.ValidArgsFunction = a.completeIDs(kind, "")
	return cmd
}

func (a *app) invitation() *cobra.Command {
	return noun("invitation", "Manage invitations",
		a.byID("withdraw ID", "End an open invitation", record.KindInvitation, func(id string) api.Action { return api.WithdrawInvitation{Invitation: id} }))
}

func (a *app) principal() *cobra.Command {
	retire := a.asUser("retire NAME", "End a principal's access; its earlier evidence stands", func(ctx context.Context, u *user.User, args []string) error {
		return a.decided(u.Ask(ctx, api.RetirePrincipal{Name: args[0]}))
	})
	var grant api.Grant
	set := a.asUser("set NAME", "Replace a principal's roles, its groups, or both", func(ctx context.Context, u *user.User, args []string) error {
		current, err := user.Exactly[record.Principal](ctx, u, args[0])
		if err != nil {
			return err
		}
		if grant.Roles == nil {
			grant.Roles = current.Roles
		}
		if grant.Groups == nil {
			grant.Groups = current.Groups
		}
		return a.decided(u.Ask(ctx, api.UpdatePrincipal{Name: args[0], Grant: grant}))
	})
	roleFlag(set, &grant)
	set.Flags().StringSliceVar(&grant.Groups, "group", nil, `a group; repeat it, or give "" for none`)
	set.MarkFlagsOneRequired("role", "group")
	retire.ValidArgsFunction = a.completeIDs(record.KindPrincipal, record.Active)
	set.ValidArgsFunction = retire.ValidArgsFunction
	return noun("principal", "Manage principals", set, retire)
}
