package cli

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// ran is a decision with the operation that it led to, if that was waited for.
type ran struct {
	api.Decision
	Operation *record.OperationView `json:"operation,omitzero"`
}

func (a *app) run() *cobra.Command {
	var submit api.Submit
	var wait bool
	cmd := a.asUser("run NAME [key=value ...]", "Ask for an operation", func(ctx context.Context, u *user.User, args []string) error {
		arguments, err := parseArguments(ctx, u, args[0], args[1:])
		if err != nil {
			return err
		}
		submit.Calls = []api.Call{{Capability: args[0], Arguments: arguments}}
		slow := time.AfterFunc(3*time.Second, func() { a.note("Waiting for the plane, which has a write's dry run made on its agent first.") })
		d, err := u.Submit(ctx, submit)
		if slow.Stop(); err != nil {
			return err
		}
		switch {
		case d.Verdict == api.Hold:
			plan, err := u.Plan(ctx, d)
			if err != nil {
				return err
			}
			a.sayFiles(plan)
			return a.decided(d, nil)
		case d.Verdict == api.Deny:
			return a.decided(d, nil)
		case !wait && !submit.DryRun:
			defer a.say("Follow it with: fabric get operation %s --wait", d.ID)
			return a.decided(d, nil)
		}
		a.sayDecision(d)
		op, err := u.Await(ctx, d.ID, a.waiting())
		if err != nil {
			return err
		}
		a.sayResult(op)
		return cmp.Or(a.emit(ran{d, &op}), exitOfOperation(op))
	})
	cmd.Example = "  fabric run image.resize source=in:hero.png dest=out:hero.png width=128 --ticket ART-7 --wait"
	cmd.Flags().StringVar(&submit.Ticket, "ticket", "", "any text that says what the work is for")
	cmd.Flags().StringVar(&submit.Agent, "agent", "", "where to run it (default: the one agent that has the roots)")
	cmd.Flags().BoolVar(&submit.DryRun, "dry-run", false, "do the work, write nothing, and say what would change")
	cmd.Flags().BoolVar(&wait, "wait", false, "if it is allowed, wait for its result")
	cmd.ValidArgsFunction = a.completeRun
	return cmd
}

// parseArguments types the words by the capability's contract. Without one, they go as they are, for the gate to refuse.
func parseArguments(ctx context.Context, u *user.User, name string, words []string) (api.JSON, error) {
	if err := api.CheckName(name); err != nil {
		return nil, api.Invalidf("%v; `fabric get capability` lists what can be run", err)
	}
	capability, err := user.Exactly[record.CapabilityView](ctx, u, name)
	if err != nil || capability.Contract == nil {
		return api.JSON("{}"), err
	}
	contract, err := contracts.Compile(*capability.Contract)
	if err != nil {
		return nil, err
	}
	arguments, err := contract.ParseArguments(words)
	if err != nil {
		return nil, api.Invalidf("%v", err)
	}
	return arguments, nil
}

// waiting returns what tells a person why an operation has not ended, when that is not just its turn.
func (a *app) waiting() func(record.OperationView) {
	var last string
	return func(op record.OperationView) {
		if op.State == record.Queued && op.WaitsFor != last && !strings.HasPrefix(op.WaitsFor, record.WaitsForTurn) {
			a.note("Waiting for %s.", op.WaitsFor)
		}
		last = op.WaitsFor
	}
}

func exitOfOperation(op record.OperationView) error {
	if op.State != record.Succeeded {
		return exitError
	}
	return nil
}

func (a *app) sayResult(op record.OperationView) {
	a.say("%s: operation %s on %s", op.State, op.ID, op.Agent)
	if op.WaitsFor != "" {
		a.say("  it waits for %s", op.WaitsFor)
	}
	if op.Result != nil && op.Result.Cause != "" && op.SettledBy == "" {
		a.say("  %s", op.Result.Cause)
	}
	a.sayFiles(op)
	a.sayOutputs(op)
}

func (a *app) sayFiles(op record.OperationView) {
	if op.Result == nil || op.State != record.Succeeded {
		return
	}
	verbs := []string{"read", "replaced", "wrote"}
	if op.Mode == record.DryRun {
		verbs = []string{"would read", "would REPLACE", "would write"}
	}
	var rows [][]string
	for i, files := range []map[api.Path]api.Digest{op.Result.Read, op.Result.Replaced, op.Result.Wrote} {
		for _, path := range slices.Sorted(maps.Keys(files)) {
			rows = append(rows, []string{"  " + verbs[i], string(path), brief(string(files[path]))})
		}
	}
	a.table(rows...)
}

func (a *app) sayOutputs(op record.OperationView) {
	for _, outputs := range op.Outputs {
		a.sayYAML("  ", outputs)
	}
}

func (a *app) cancel() *cobra.Command {
	cmd := a.asUser("cancel OPERATION", "End a held or queued operation, or ask a running one to stop", func(ctx context.Context, u *user.User, args []string) error {
		var found record.Meta
		err := u.Get(ctx, record.KindOperation, args[0], &found)
		if err == nil {
			return a.decided(u.Ask(ctx, api.Cancel{Operation: found.ID}))
		}
		if u.Get(ctx, record.KindRequest, args[0], &found) != nil || api.StatusOf(err) == http.StatusConflict {
			return err
		}
		return a.decided(u.Ask(ctx, api.Reject{Request: found.ID, Reason: "cancelled"}))
	})
	cmd.ValidArgsFunction = a.completeIDs(record.KindOperation, record.Queued)
	return cmd
}

func (a *app) settle() *cobra.Command {
	var inspection string
	cmd := a.asUser("settle OPERATION succeeded|failed", "Say what became of an unknown write, and free its targets",
		func(ctx context.Context, u *user.User, args []string) error {
			var op, read record.Meta
			if err := cmp.Or(u.Get(ctx, record.KindOperation, args[0], &op), u.Get(ctx, record.KindOperation, inspection, &read)); err != nil {
				return err
			}
			return a.decided(u.Ask(ctx, api.Settle{Operation: op.ID, Inspection: read.ID, Outcome: args[1]}))
		})
	cmd.Long = cmd.Short + ".\n\nFirst look, by running the write again with --dry-run, which shows whether a file is at each\ntarget and whether it is the one that would be written. Give that operation's id as --inspection."
	cmd.Flags().StringVar(&inspection, "inspection", "", "the `OPERATION` that read its targets")
	_ = cmd.MarkFlagRequired("inspection") // fails only for a flag that does not exist
	cmd.ValidArgsFunction = a.completeIDs(record.KindOperation, record.Unknown)
	return cmd
}
