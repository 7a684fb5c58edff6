package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// maxNamed files or checks are named in one memory, and the rest counted.
const maxNamed = 8

// learnt are the kinds of record that experience is read from.
var learnt = []string{record.KindOperation, record.KindRun, record.KindRequest, record.KindCapability}

// An experience is what one record says. It has no text if there is nothing to learn from that.
type experience struct {
	record.MemoryView
	resource  engine.Resource
	version   int64
	sentences []string
}

func (e *experience) say(format string, args ...any) {
	e.sentences = append(e.sentences, fmt.Sprintf(format, args...))
}

func (e *experience) about(kind string, ids ...string) {
	for _, id := range ids {
		if kind == record.KindTicket {
			id = source.TicketKey(id)
		}
		if key := (api.Key{Kind: kind, ID: id}).String(); id != "" && !slices.Contains(e.About, key) {
			e.About = append(e.About, key)
		}
	}
}

// learn words a record. Content that was erased is left out.
func (l *Library) learn(ctx context.Context, r *engine.Record) (*experience, error) {
	e := &experience{resource: r.Resource(), version: r.Version}
	e.MemoryView = record.MemoryView{ID: r.String(), Trust: record.TrustLogged}
	e.Provenance = record.Provenance{Decision: r.Version - 1, Principal: e.resource.Owner, Time: api.TimeOfID(r.ID)}
	var err error
	switch r.Kind {
	case record.KindOperation:
		err = with(ctx, e, r, l.operation)
	case record.KindRun:
		err = with(ctx, e, r, l.run)
	case record.KindRequest:
		err = with(ctx, e, r, l.request)
	case record.KindCapability:
		err = with(ctx, e, r, l.rate)
	}
	e.Text = strings.Join(e.sentences, " ")
	if errors.Is(err, store.ErrErased) {
		err = nil
	}
	return e, err
}

func with[T record.Value](ctx context.Context, e *experience, r *engine.Record, word func(context.Context, *experience, T) error) error {
	value, err := transition.Decode[T](r)
	if err != nil {
		return err
	}
	return word(ctx, e, value)
}

func (l *Library) operation(ctx context.Context, e *experience, op record.Operation) error {
	// A run speaks for its steps, and a write for its dry run, unless they went wrong.
	minor := op.Step != nil || op.Mode == record.DryRun
	if op.Waiting() || minor && op.State != record.Failed && op.State != record.Unknown {
		return nil
	}
	e.Type = record.MemoryOutcome
	names := slices.Compact(record.Names(op.Capabilities))
	e.say("%s: the %s %s of %s%s %s, on the agent %s for %s.", day(op.ID), mode(op.Mode, "operation"), op.ID, some(names), onTicket(op.Ticket), ending(op.State), op.Agent, op.Requester)
	var targets []api.Path
	for _, t := range op.Targets {
		targets = append(targets, t.Path)
	}
	e.about(record.KindTicket, op.Ticket)
	e.about(record.KindCapability, names...)
	for _, file := range slices.Concat(op.Sources, targets) {
		e.about(record.KindAsset, string(file))
	}
	if len(op.Sources) > 0 {
		e.say("Sources: %s.", some(op.Sources))
	}
	if len(targets) > 0 {
		e.say("Targets: %s.", some(targets))
	}
	if op.SettledBy != "" {
		e.say("Its outcome was unknown, and %s settled it.", op.SettledBy)
	}
	e.Provenance.Digest = op.Receipt
	if op.Receipt == "" {
		return nil
	}
	receipt, err := transition.Statement[record.Receipt](ctx, l.workspace, op.Receipt)
	if err != nil {
		return err
	}
	checks := map[bool][]string{}
	for _, check := range receipt.Checks {
		if !slices.Contains(checks[check.Passed], check.Name) {
			checks[check.Passed] = append(checks[check.Passed], check.Name)
		}
	}
	if checks[false] != nil {
		e.say("Checks that failed: %s.", some(checks[false]))
	}
	if checks[true] != nil {
		e.say("Checks that passed: %s.", some(checks[true]))
	}
	e.quote("The agent's cause", receipt.Cause)
	return nil
}

// quote adds somebody's own words, which the log only says that they said.
func (e *experience) quote(whose, words string) {
	if words != "" && words != api.ErasedText {
		e.say("%s: “%.500s”", whose, words)
	}
}

func (l *Library) run(ctx context.Context, e *experience, run record.Run) error {
	if run.State != record.Succeeded && run.State != record.Failed {
		return nil
	}
	e.Type = record.MemoryOutcome
	e.say("%s: the %s %s of the graph %s%s %s, for %s.", day(run.ID), mode(run.Mode, "run"), run.ID, run.Graph.Name, onTicket(run.Ticket), ending(run.State), run.Requester)
	e.about(record.KindTicket, run.Ticket)
	e.about(record.KindGraph, run.Graph.Name)
	nodes := map[record.State][]string{}
	for _, name := range slices.Sorted(maps.Keys(run.Nodes)) {
		nodes[run.Nodes[name].State] = append(nodes[run.Nodes[name].State], name)
	}
	for _, state := range slices.Sorted(maps.Keys(nodes)) {
		e.say("Steps %s: %s.", state, some(nodes[state]))
	}
	if run.RolledBack {
		e.say("It was rolled back.")
	}
	if run.Failure == "" {
		return nil
	}
	failure, err := transition.Body[api.EndRun](ctx, l.workspace, run.Failure)
	e.quote("Its cause", failure.Cause)
	return err
}

func (l *Library) request(ctx context.Context, e *experience, r record.Request) error {
	e.Type = record.MemoryApproval
	leaf, err := l.workspace.Entry(ctx, r.Version-1)
	if err != nil {
		return err
	}
	ticket, err := audit.Ticket(ctx, l.workspace, leaf.Entry)
	if err != nil {
		return err
	}
	subject := api.ParseKey(r.Resource)
	what := []string{subject.ID}
	if op, err := transition.Body[api.Submit](ctx, l.workspace, r.Digest); err == nil && subject.Kind == record.KindOperation {
		what = nil
		for _, call := range op.Calls {
			what, subject = append(what, call.Capability), api.Key{Kind: record.KindCapability}
		}
	}
	e.about(record.KindTicket, ticket)
	if subject.Kind == record.KindCapability || subject.Kind == record.KindGraph {
		e.about(subject.Kind, what...)
	}
	outcome := "and was " + string(r.State)
	switch r.State {
	case record.Held, record.Approved:
		outcome = "and still waits"
	case record.Rejected:
		outcome += " by " + r.ClosedBy
	case record.Expired:
		outcome = "and expired"
	default:
	}
	e.say("%s: the request %s of %s for %s (%s)%s was held for approval, %s.", day(r.ID), r.ID, r.Requester, r.Action, some(slices.Compact(what)), onTicket(ticket), outcome)
	var approvers []string
	for _, digest := range r.Approvals {
		approval, err := transition.Get[record.Evidence](ctx, l.workspace, string(digest))
		approvers = append(approvers, approval.Signer)
		if err != nil {
			return err
		}
	}
	if approvers != nil {
		e.say("Approved by: %s.", some(approvers))
	}
	if r.State != record.Rejected {
		return nil
	}
	reason, err := l.workspace.Reason(ctx, leaf.Request)
	e.quote("Their reason", reason)
	return err
}

func (l *Library) rate(ctx context.Context, e *experience, c record.Capability) error {
	field, fieldErr := transition.Get[record.Field](ctx, l.workspace, c.Track())
	book, err := transition.Get[record.Casebook](ctx, l.workspace, c.Track())
	ended := field.Succeeded + field.Failed
	if err := cmp.Or(fieldErr, err); err != nil || ended == 0 {
		return err
	}
	e.Type, e.Provenance.Decision, e.Provenance.Digest = record.MemoryRate, max(c.Version, field.Version, book.Version)-1, c.Digest
	e.about(record.KindCapability, c.ID)
	e.say("The success rate of %s (%s) is %d%%: %d succeeded and %d failed.", c.ID, c.State, 100*field.Succeeded/ended, field.Succeeded, field.Failed)
	if book.Accepted+book.Rejected > 0 {
		e.say("Of its cases, people accepted %d and rejected %d.", book.Accepted, book.Rejected)
	}
	return nil
}

func day(id string) string { return api.TimeOfID(id).Std().Format(time.DateOnly) }

func mode(m record.Mode, live string) string {
	return cmp.Or(map[record.Mode]string{record.DryRun: "dry run", record.Smoke: "smoke"}[m], live)
}

func ending(state record.State) string {
	return cmp.Or(map[record.State]string{
		record.Cancelled: "was cancelled", record.Abandoned: "was abandoned", record.Skipped: "was skipped", record.Unknown: "has an unknown outcome",
	}[state], string(state))
}

func onTicket(ticket string) string {
	if ticket == "" {
		return ""
	}
	return " on the ticket " + ticket
}

func some[T ~string](all []T) string {
	var named []string
	for _, name := range all[:min(len(all), maxNamed)] {
		named = append(named, string(name))
	}
	if len(all) > maxNamed {
		named = append(named, fmt.Sprintf("and %d more", len(all)-maxNamed))
	}
	return strings.Join(named, ", ")
}
