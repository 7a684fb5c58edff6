package notify

import (
	"cmp"
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// notices tells of the nodes with a notice that a live run passed in one entry.
func (r *reader) notices(ctx context.Context, entry *api.Entry, write api.Write) error {
	run, err := transition.Decode[record.Run](engine.NewRecord(write.Key, entry.Index+1, write.Value))
	if err != nil || run.Mode != record.Live {
		return err
	}
	// The graph is the one that the entry read, whatever has become of its name.
	key := api.Key{Kind: record.KindGraph, ID: run.Graph.Name}
	g, graphErr := recordRead[record.Graph](ctx, r.past, entry, key)
	was, err := recordRead[record.Run](ctx, r.past, entry, write.Key)
	if err := cmp.Or(graphErr, err); err != nil {
		return err
	}
	registration, err := transition.Statement[record.Registration](ctx, r.workspace, g.Seal)
	if errors.Is(err, store.ErrErased) {
		return nil
	} else if err != nil {
		return err
	}
	for _, node := range registration.Graph.Nodes {
		if node.Notice != "" && run.Nodes[node.Name].State == record.Succeeded && was.Nodes[node.Name].State != record.Succeeded {
			r.add(record.KindRun+"."+api.TopicNotice, api.WebhookEvent{
				Key: write.Key, Decision: entry.Index, About: run.Graph.Name, Requester: run.Requester, Ticket: run.Ticket,
				Node: node.Name, Notice: node.Notice,
			})
		}
	}
	return nil
}

// recordRead returns a record as an entry read it.
func recordRead[T record.Value](ctx context.Context, past *transition.Past, entry *api.Entry, key api.Key) (value T, err error) {
	r, err := past.Record(ctx, key, versionRead(entry, key))
	if err != nil {
		return value, err
	}
	return transition.Decode[T](r)
}
