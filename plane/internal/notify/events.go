package notify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// topics has the types of event that the log gives: a kind of record, and a state that it comes to.
var topics = map[string]string{
	"request.held":         api.TopicHeld,
	"request.granted":      api.TopicOutcome,
	"request.rejected":     api.TopicOutcome,
	"request.denied":       api.TopicOutcome,
	"request.expired":      api.TopicOutcome,
	"operation.failed":     api.TopicFailed,
	"operation.expired":    api.TopicFailed,
	"run.failed":           api.TopicFailed,
	"operation.unknown":    api.TopicUnknown,
	"capability.suspended": api.TopicSuspended,
	"graph.suspended":      api.TopicSuspended,
	"commission.suspended": api.TopicSuspended,
}

var reportedKinds = []string{record.KindRequest, record.KindOperation, record.KindRun, record.KindCapability, record.KindGraph, record.KindCommission}

// A reader finds the events that one webhook wants.
type reader struct {
	workspace *transition.Workspace
	past      *transition.Past
	hook      api.Webhook
	batch
}

// A gist is the fields that are read from a record of any kind.
type gist struct {
	State  record.State `json:"state"`
	Ticket string       `json:"ticket"`
	Causes []string     `json:"causes"`
}

// work says what an operation does, which its id does not.
func work(op record.Operation) string {
	return strings.Join(slices.Compact(record.Names(op.Capabilities)), ", ")
}

func gistOf(value api.JSON) (g gist) {
	_ = json.Unmarshal(value, &g) // an absent record has none
	return g
}

// versionRead returns the version of a record that an entry replaced.
func versionRead(entry *api.Entry, key api.Key) int64 {
	for _, read := range entry.Reads {
		if read.Key == key {
			return read.Version
		}
	}
	return 0
}

func (r *reader) entries(ctx context.Context, from, to int64) error {
	for leaf, err := range r.workspace.Leaves(ctx, from, to) {
		if err != nil {
			return err
		}
		for _, write := range leaf.Writes {
			if !slices.Contains(reportedKinds, write.Kind) {
				continue
			}
			if err := r.write(ctx, leaf.Entry, write); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) write(ctx context.Context, entry *api.Entry, write api.Write) error {
	if write.Kind == record.KindRun && entry.Action == (api.AdvanceRun{}).Action() && r.hook.Wants(api.TopicNotice) {
		if err := r.notices(ctx, entry, write); err != nil {
			return err
		}
	}
	is := gistOf(write.Value)
	typ := write.Kind + "." + string(is.State)
	if topic, ok := topics[typ]; !ok || !r.hook.Wants(topic) {
		return nil
	}
	was, err := r.past.Record(ctx, write.Key, versionRead(entry, write.Key))
	if err != nil || gistOf(was.Value).State == is.State {
		return err
	}
	written := engine.NewRecord(write.Key, entry.Index+1, write.Value)
	e := api.WebhookEvent{Key: write.Key, Decision: entry.Index, Ticket: is.Ticket, Causes: is.Causes}
	switch write.Kind {
	case record.KindRequest:
		request, err := transition.Decode[record.Request](written)
		// One that is held again, for a further approval, has been told of.
		if err != nil || request.State == record.Held && was.Version != 0 {
			return err
		}
		first, err := r.firstWrite(ctx, entry, write.Key)
		// People mostly sign their own at once. The sweep tells of one that stays held.
		if err != nil || request.Own && entry.Time.Sub(first.Time) < sweepInterval {
			return err
		}
		e = requestEvent(request, first)
	case record.KindOperation:
		op, err := transition.Decode[record.Operation](written)
		// Whoever asks for a dry run is waiting for it. A step's failure is tried again, or is its run's.
		if err != nil || op.State != record.Unknown && (op.Mode == record.DryRun || op.Mode == record.ReadBack || op.Step != nil) {
			return err
		}
		if e.About, e.Requester, e.Agent = work(op), op.Requester, op.Agent; op.Mode == record.Smoke {
			e.Action = api.SmokeCapability{}.Action()
		}
	case record.KindRun:
		run, err := transition.Decode[record.Run](written)
		if err != nil || run.Mode == record.DryRun {
			return err
		}
		e.About, e.Requester = run.Graph.Name, run.Requester
	}
	r.add(typ, e)
	return nil
}

// firstWrite returns the entry that made a record, given one that wrote it.
func (r *reader) firstWrite(ctx context.Context, entry *api.Entry, key api.Key) (*api.Entry, error) {
	for version := versionRead(entry, key); version != 0; version = versionRead(entry, key) {
		leaf, err := r.workspace.Entry(ctx, version-1)
		if err != nil {
			return nil, err
		}
		entry = leaf.Entry
	}
	return entry, nil
}

// requestEvent describes a request, given the entry that first held it.
func requestEvent(request record.Request, first *api.Entry) api.WebhookEvent {
	e := api.WebhookEvent{
		Key: api.Key{Kind: record.KindRequest, ID: request.ID}, Decision: request.Version - 1,
		Action: request.Action, About: request.Resource, Requester: request.Requester,
	}
	if e.Requester == api.Plane { // on behalf of whoever started a run
		e.Requester = cmp.Or(request.Person, api.Plane)
	}
	for _, write := range first.Proposed {
		e.Ticket = cmp.Or(e.Ticket, gistOf(write.Value).Ticket)
		var op record.Operation
		var run record.Run
		switch {
		case write.String() != request.Resource:
		case write.Kind == record.KindOperation && json.Unmarshal(write.Value, &op) == nil:
			e.About, e.Agent = work(op), op.Agent
		case write.Kind == record.KindRun && json.Unmarshal(write.Value, &run) == nil:
			e.About = run.Graph.Name
		}
	}
	switch request.State {
	case record.Held:
		e.WaitsFor, e.Expires = request.WaitsFor, request.Expires
	case record.Rejected:
		e.By = request.ClosedBy
	default:
	}
	return e
}
