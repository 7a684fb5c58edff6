package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) get() *cobra.Command {
	var state string
	var wait, quarantined bool
	cmd := a.asUser("get KIND [ID]", "List records of a kind, or show one", func(ctx context.Context, u *user.User, args []string) error {
		kind := singular(strings.ToLower(args[0]))
		switch {
		case !slices.Contains(record.Kinds, kind):
			return api.Invalidf("there is no kind %q; there are: %s", args[0], strings.Join(record.Kinds, ", "))
		case wait && (kind != record.KindOperation && kind != record.KindRun || len(args) == 1):
			return api.Invalidf("--wait is for one operation or run, as in: fabric get run ID --wait")
		case quarantined && kind != record.KindCapability:
			return api.Invalidf("--quarantined is for capabilities, as in: fabric get capability --quarantined")
		case len(args) == 1:
			return a.list(ctx, u, kind, strings.ToLower(state), quarantined)
		}
		return a.getOne(ctx, u, kind, args[1], wait)
	})
	cmd.Long = cmd.Short + ". An id may be a unique prefix.\n\nKinds: " + strings.Join(record.Kinds, ", ") + "."
	cmd.Flags().StringVar(&state, "state", "", "list only those in this state, such as held, queued or unknown")
	cmd.Flags().BoolVar(&wait, "wait", false, "wait for an operation's approval and its result, or follow a run to its end")
	cmd.Flags().BoolVar(&quarantined, "quarantined", false, "list the capabilities in quarantine, which are otherwise left out")
	cmd.ValidArgsFunction = a.completeGet
	completeWords(cmd, "state", record.States...)
	return cmd
}

func (a *app) getOne(ctx context.Context, u *user.User, kind, id string, wait bool) error {
	switch kind {
	case record.KindOperation:
		return a.getOperation(ctx, u, id, wait)
	case record.KindRun:
		return a.getRun(ctx, u, id, wait)
	case record.KindGraph:
		return a.getGraph(ctx, u, id)
	case record.KindCommission:
		return a.getCommission(ctx, u, id)
	case record.KindAgent:
		return a.getAgent(ctx, u, id)
	case record.KindAcquisition:
		return a.getAcquisition(ctx, u, id)
	case record.KindPlan:
		return a.getPlan(ctx, u, id)
	case record.KindDefinition:
		return a.getDefinition(ctx, u, id)
	case record.KindSkill:
		return a.getSkill(ctx, u, id)
	case record.KindCall:
		return a.getCall(ctx, u, id)
	case record.KindCase:
		return a.getCase(ctx, u, id)
	case record.KindCasebook:
		return a.getCasebook(ctx, u, id)
	case record.KindField:
		if c, _ := user.Exactly[record.Capability](ctx, u, id); c.Version != 0 {
			id = c.Track()
		}
		id = digestID(id)
	case record.KindEvidence:
		id = digestID(id)
	case record.KindRequest:
		if !a.json {
			return a.getRequest(ctx, u, id)
		}
	}
	return a.getRecord(ctx, u, kind, id)
}

func (a *app) getRecord(ctx context.Context, u *user.User, kind, id string) error {
	var value api.JSON
	if err := u.Get(ctx, kind, id, &value); err != nil {
		return err
	}
	a.sayYAML("", value)
	return a.emit(value)
}

func singular(kind string) string {
	if stem, ok := strings.CutSuffix(kind, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(kind, "s")
}

func (a *app) list(ctx context.Context, u *user.User, kind, state string, quarantined bool) error {
	items, rows := []api.JSON{}, [][]string{listings[kind].head}
	listed := api.List[api.JSON](ctx, u.Client, kind, state)
	if quarantined {
		listed = api.Quarantined[api.JSON](ctx, u.Client, state)
	}
	for item, err := range listed {
		if err != nil {
			return err
		}
		row, err := listings[kind].row(item)
		if err != nil {
			return err
		}
		items, rows = append(items, item), append(rows, row)
	}
	if !a.json {
		if err := amend(ctx, u, kind, items, rows[1:]); err != nil {
			return err
		}
	}
	if len(items) == 0 {
		a.say("There is no %s that you can see.", strings.TrimSpace(state+when(quarantined, " quarantined")+" "+kind))
	} else {
		a.table(rows...)
	}
	return a.emit(items)
}

func (a *app) getOperation(ctx context.Context, u *user.User, id string, wait bool) error {
	var op record.OperationView
	err := u.Get(ctx, record.KindOperation, id, &op)
	if user.Unseen(err) {
		// An operation that is held is only a request so far.
		held, heldErr := u.Held(ctx, id)
		if heldErr != nil || !strings.HasPrefix(held.Resource, record.KindOperation+"/") {
			return err
		}
		if !wait {
			return a.sayRequest(ctx, u, held)
		}
		if held.State == record.Held {
			a.note("Waiting for %s.", waitsFor(held.Request))
		}
		d, err := u.Outcome(ctx, held.ID, func(r record.Request) bool { return r.State != record.Held && r.State != record.Approved })
		if err != nil || d.Verdict != api.Allow {
			return a.decided(d, err)
		}
		op.ID = held.ID
	} else if err != nil {
		return err
	}
	if wait {
		if op, err = u.Await(ctx, op.ID, a.waiting()); err != nil {
			return err
		}
	}
	a.sayResult(op)
	for _, call := range op.Calls {
		a.say("  call: %s %s", call.Capability, call.Arguments)
	}
	if op.Erased {
		a.say("  its content was erased")
	}
	a.say("  asked by %s, mode %s", op.Requester, op.Mode)
	if op.Step != nil {
		a.say("  node %s of run %s", op.Step.Node, op.Step.Run)
	}
	for _, field := range [][2]string{{"ticket", op.Ticket}, {"receipt", string(op.Receipt)}, {"settled by", op.SettledBy}} {
		if field[1] != "" {
			a.say("  %s: %s", field[0], field[1])
		}
	}
	if err := a.emit(op); err != nil || !wait {
		return err
	}
	return exitOfOperation(op)
}

func (a *app) getRequest(ctx context.Context, u *user.User, id string) error {
	held, err := u.Held(ctx, id)
	if err != nil {
		return err
	}
	return a.sayRequest(ctx, u, held)
}

func (a *app) sayRequest(ctx context.Context, u *user.User, held user.Held) error {
	a.say("%s: request %s from %s", held.State, held.ID, held.Requester)
	if err := a.sayAsked(ctx, u, held); err != nil {
		return err
	}
	view := struct {
		ID       string       `json:"id"`
		State    record.State `json:"state"`
		WaitsFor string       `json:"waits_for,omitzero"`
	}{ID: held.ID, State: held.State}
	switch held.State {
	case record.Held, record.Approved:
		view.WaitsFor = waitsFor(held.Request)
		a.say("  it waits for %s, until %s", view.WaitsFor, held.Expires)
	case record.Rejected:
		a.say("  rejected by %s: %s", held.ClosedBy, cmp.Or(held.Reason, "no reason was given"))
	case record.Denied:
		a.say("  see: fabric why %d", held.Denial)
	default:
	}
	return a.emit(view)
}

func waitsFor(r record.Request) string {
	if slices.Equal(r.WaitsFor, []string{record.Requester}) {
		return fmt.Sprintf("confirmation by %s (fabric approve %s)", r.Requester, r.ID)
	}
	return fmt.Sprintf("approval by %s (fabric approve %s)", strings.Join(r.WaitsFor, " or "), r.ID)
}

// sayYAML prints JSON for people.
func (a *app) sayYAML(indent string, value api.JSON) {
	text, err := yaml.JSONToYAML(value)
	if err != nil {
		text = value
	}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\n")
		if len(line) > maxLine {
			line = strings.ToValidUTF8(line[:maxLine], "") + "… (--json has it all)"
		}
		a.say("%s%s", indent, line)
	}
}

// maxLine cuts the base64 of a bundle or a fixture, and no path.
const maxLine = api.MaxPathBytes + 100
