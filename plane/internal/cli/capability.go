package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// readFile reads a file that is to be sent, and refuses one that could not be.
func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, api.MaxBodyBytes+1))
	if len(data) > api.MaxBodyBytes {
		return nil, api.Invalidf("%s is over the limit of %d MiB; is it the right file?", name, api.MaxBodyBytes>>20)
	}
	return data, err
}

func (a *app) capability() *cobra.Command {
	add := a.asUser("add NAME|FILE", "Register a shipped contract, or one in a file, as a candidate", func(ctx context.Context, u *user.User, args []string) error {
		contract, shipped := contracts.Find(args[0])
		if !shipped {
			data, err := readFile(args[0])
			if err != nil {
				return fmt.Errorf("%s is not a shipped capability (see `fabric get capability`), and as a file: %w", args[0], err)
			}
			if contract, err = contracts.Parse(data); err != nil {
				return api.Invalidf("%s: %v", args[0], err)
			}
		}
		before, err := user.Exactly[record.Capability](ctx, u, contract.Name)
		if err != nil {
			return err
		}
		if err := a.decided(u.Ask(ctx, api.AddCapability{Contract: contract})); err != nil {
			return err
		}
		after, err := user.Exactly[record.Capability](ctx, u, contract.Name)
		switch {
		case before.Digest == after.Digest:
			a.say("That contract was there already; its state is %s.", after.State)
		case before.State == record.Qualified || before.State == record.Pilot:
			a.say("It replaces a contract whose state was %s, and starts again as a candidate.", before.State)
			fallthrough
		default:
			a.say("Next: fabric capability qualify %s", contract.Name)
		}
		return err
	})

	var agent string
	qualify := a.asUser("qualify NAME", "Run a capability's smoke on an agent, dry and then live, and record the result",
		func(ctx context.Context, u *user.User, args []string) error {
			d, smoke, err := u.Qualify(ctx, args[0], agent, a.waiting())
			if err != nil || smoke.Version == 0 {
				return a.decided(d, err)
			}
			a.saySmoke(smoke)
			if d.ID != smoke.ID {
				a.sayDecision(d)
			}
			if d.ID != smoke.ID && d.Verdict == api.Allow {
				a.say("Next: fabric capability pilot %s", args[0])
			}
			return cmp.Or(a.emit(ran{d, &smoke}), exitOf(d), exitOfOperation(smoke))
		})
	qualify.Flags().StringVar(&agent, "agent", "", "where to run it (default: an agent that has the provider)")

	pilot := a.asUser("pilot NAME", "Ask for a qualified capability to do real work, each write approved", func(ctx context.Context, u *user.User, args []string) error {
		return a.decided(u.Ask(ctx, api.PilotCapability{Name: args[0]}))
	})
	qualify.ValidArgsFunction = a.completeIDs(record.KindCapability, "")
	pilot.ValidArgsFunction = a.completeIDs(record.KindCapability, record.Qualified)
	return noun("capability", "Take a capability from candidate to pilot", add, qualify, pilot)
}

func (a *app) saySmoke(smoke record.OperationView) {
	r := smoke.Result
	if r == nil {
		a.say("smoke %s on %s: %s, with no receipt", smoke.ID, smoke.Agent, smoke.State)
		return
	}
	a.say("smoke %s on %s: %s, with %d checks (provider %s %s)", smoke.ID, smoke.Agent, r.Outcome, len(r.Checks), smoke.Provider, r.Build)
	if r.Cause != "" {
		a.say("  %s", r.Cause)
	}
}
