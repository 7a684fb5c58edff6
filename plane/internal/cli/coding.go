package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) packet() *cobra.Command {
	var digest string
	var wanted expectation
	status := a.onPacket("status PACKET", "Work out a packet's statuses, and what blocks the next", func(ctx context.Context, u *user.User, p record.Packet) error {
		return a.judgePacket(ctx, u, p, wanted)
	})
	status.Flags().StringVar(&wanted.status, "require", "", "exit 5 unless it has this `STATUS` on your checkout: complete or verified")
	status.Flags().StringVar(&wanted.profile, "profile", "", "exit 5 unless it is under this `PROFILE`")
	status.Flags().StringVar(&wanted.repo, "repo", "", "judge it on the checkout in `DIR` (default: the packet's own, or with --require the current folder's)")
	completeWords(status, "require", slices.Sorted(maps.Keys(requirable))...)
	verify := a.onPacket("verify PACKET", "Sign, as an independent verifier, that a packet's change and checks are sound", func(ctx context.Context, u *user.User, p record.Packet) error {
		if digest != "" && !strings.HasPrefix(p.Digest.Hex(), api.Digest(digest).Hex()) {
			return fmt.Errorf("packet %s has the digest %s now; nothing was signed", p.ID, p.Digest.Short())
		}
		a.sayPacket(p)
		return a.decided(u.VerifyPacket(ctx, p))
	})
	verify.Flags().StringVar(&digest, "digest", "", "sign only if the packet still has this `DIGEST`, as status showed it")
	return noun("packet", "The evidence for a coding assistant's change", status, verify)
}

func (a *app) onPacket(use, short string, run func(context.Context, *user.User, record.Packet) error) *cobra.Command {
	cmd := a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
		p, err := u.Packet(ctx, args[0])
		if err != nil {
			return err
		}
		return run(ctx, u, p)
	})
	cmd.ValidArgsFunction = a.completeIDs(record.KindPacket, "")
	return cmd
}

var requirable = map[string]string{"complete": api.EvidenceComplete, "verified": api.FabricVerified}

// An expectation is what a pipeline needs of a packet.
type expectation struct{ status, profile, repo string }

func (a *app) judgePacket(ctx context.Context, u *user.User, p record.Packet, wanted expectation) error {
	if wanted.status != "" && requirable[wanted.status] == "" {
		return api.Invalidf("--require takes complete or verified, not %.40q", wanted.status)
	}
	at := p.Checkout
	if wanted.status != "" || wanted.repo != "" {
		tree, err := worktree.Look(ctx, cmp.Or(wanted.repo, "."))
		if err != nil {
			return err
		}
		at = api.Checkout{Repository: tree.Name, Commit: tree.Head, State: tree.State}
	}
	d, err := u.Do(ctx, api.JudgePacket{Packet: p.ID, Checkout: &at})
	if err != nil || d.Verdict != api.Allow {
		return a.decided(d, err)
	}
	report := struct {
		Packet   string       `json:"packet"`
		Profile  string       `json:"profile"`
		Checkout api.Checkout `json:"checkout"`
		api.PacketStatus
		Decision int64 `json:"decision"`
	}{Packet: p.ID, Profile: p.Profile, Checkout: at, Decision: d.Index}
	if err := api.Unmarshal(d.Output, &report.PacketStatus); err != nil {
		return fmt.Errorf("decision %d has no packet's status: %w", d.Index, err)
	}
	a.sayPacket(p)
	a.say("%s (decision %d)", strings.Join(report.Statuses, ", "), d.Index)
	for _, b := range report.Blockers {
		a.say("  blocker  %s: %s", b.Check, b.Cause)
	}
	switch err := a.emit(report); {
	case err != nil:
		return err
	case wanted.profile != "" && wanted.profile != p.Profile:
		a.note("Its profile is %s, and not %s.", p.Profile, wanted.profile)
		return exitUnverified
	case wanted.status != "" && !slices.Contains(report.Statuses, requirable[wanted.status]):
		return exitUnverified
	default:
		return nil
	}
}

func (a *app) sayPacket(p record.Packet) {
	a.say("Packet %s, from %s:", p.ID, p.Principal)
	rows := [][]string{
		{"repository", p.Checkout.Repository}, {"commit", cmp.Or(p.Checkout.Commit, "none")}, {"checkout", p.Checkout.State.Short()},
		{"profile", p.Profile}, {"digest", p.Digest.Short()},
	}
	for _, name := range slices.Sorted(maps.Keys(p.Checks)) {
		rows = append(rows, []string{"check " + name, "evidence " + p.Checks[name].Short()})
	}
	a.fields(rows...)
}

func (a *app) watch() *cobra.Command {
	stop := a.asUser("stop ASSISTANT", "End the Foreman's watch of an assistant", func(ctx context.Context, u *user.User, args []string) error {
		w, err := user.Named[record.Watch](ctx, u, args[0])
		if err != nil {
			return err
		}
		return a.decided(u.Ask(ctx, api.StopWatch{Principal: w.ID, Watch: w.Watch}))
	})
	stop.ValidArgsFunction = a.completeIDs(record.KindWatch, record.Active)
	return noun("watch", "The Foreman's watches", stop)
}
