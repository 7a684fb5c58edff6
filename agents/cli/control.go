package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/control"
	"github.com/fabric-intelligence/fabric/agents/recorder/consent"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) control() *cobra.Command {
	var search consent.Search
	q := consent.Question{Needed: consent.ForRehearsal(), Out: os.Stderr}
	const short = "Give Fabric live control in a sandbox, for one rehearsal"
	cmd := &cobra.Command{
		Use:   "control SANDBOX",
		Short: short,
		Long: short + ". It stays in the foreground, with an overlay on the screen, until that run has ended.\n" +
			"Ctrl-C and the emergency stop end it at once. Without consent it exits 3.",
		Example: "  fabric-agent control sbxk3v7qm2ta",
		Args:    cobra.ExactArgs(1),
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			station, err := worker.OpenStation(home, a.Server())
			if err != nil {
				return err
			}
			session, err := control.Open(ctx, station, args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "To take live control in %s, Fabric needs your consent.\n\n", api.Printable(args[0]))
			q.Answers = consent.Terminal()
			given, err := consent.Obtain(ctx, q, func() (*credential.Credential, error) { return search.Find(home, station.Self()) })
			if errors.Is(err, consent.ErrWithheld) {
				return program.Exit(program.ExitDenied, err)
			} else if err != nil {
				return program.Exit(program.ExitUsage, err)
			}
			ctx, stop := signal.NotifyContext(ctx, control.Signals...)
			defer stop()
			return a.sayControlEnded(session.Hold(ctx, given, a.sayControlled))
		}),
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&q.Accepted, "accept", nil, "the disclosures that you accept without being asked: "+strings.Join(q.Needed, ","))
	flags.StringVar(&search.Name, "as", "", "who consents (FABRIC_AS; default: your default identity)")
	flags.StringVar(&search.Identities, "identities", "", "the fabric home that has that identity (default: the agent's home, the folder above it, or your own)")
	return cmd
}

func (a *app) sayControlled(s control.Status) {
	lines := []string{fmt.Sprintf("Under live control, with fence %d: %s is the root %s.", s.Fence, s.Folder, s.Root)}
	if !s.Offered {
		lines = append(lines, "The agent does not offer that root yet; see `fabric-agent doctor`.")
	}
	_ = a.Say(s, append(lines, "Next, in another terminal: fabric recording rehearse RECORDING key=value ...")...) // the overlay says it too
}

func (a *app) sayControlEnded(s control.Status, err error) error {
	if err != nil && s.Decision != nil {
		return cmp.Or(a.Print(s), err)
	} else if err != nil {
		return err
	}
	lines := []string{"Live control has ended."}
	if s.RunState == record.Succeeded || s.Ended == control.Interrupted {
		lines[0] = "Live control has ended: " + s.Cause + "."
	} else {
		err = errors.New(s.Cause)
	}
	if s.RunState == record.Running {
		lines = append(lines, fmt.Sprintf("Its run %s can write nothing more, but the plane has not stopped it.", s.Run))
	} else if s.Run != "" && s.Ended != control.RunEnded {
		lines = append(lines, fmt.Sprintf("Its run %s has %s.", s.Run, s.RunState))
	}
	return cmp.Or(a.Say(s, append(lines, "The files are in "+s.Folder)...), err)
}
