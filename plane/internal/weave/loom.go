package weave

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/singleflight"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A Loom keeps one workspace's conversations.
type Loom struct {
	workspace *transition.Workspace
	gateway   *gateway.Gateway
	folding   singleflight.Group
}

// New returns that of a workspace whose ledger is not yet running.
func New(ctx context.Context, w *transition.Workspace, g *gateway.Gateway) (*Loom, error) {
	l := &Loom{workspace: w, gateway: g}
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.SayTurn) (api.SayTurn, error) {
		blob, err := knowledge.Words(r.Text, "")
		r.Content = &blob
		return r, err
	})
	return l, transition.Follow(ctx, w, func(c record.Conversation) {
		w.Jobs.Set(api.Key{Kind: record.KindConversation, ID: c.ID}, 0, func(ctx context.Context) error { return l.fold(ctx, c.ID) })
	}, record.Open)
}

// An Extent is how much of a conversation is read.
type Extent int

// The extents.
const (
	Opening Extent = iota // its first turn that is whole
	Working               // its summary, and the turns that are whole
	All
)

// View adds a conversation's text.
func (l *Loom) View(ctx context.Context, c record.Conversation, extent Extent) (record.ConversationView, error) {
	view, err := l.read(ctx, c, extent)
	if next, ok := transition.Successor(ctx, l.workspace, c, err); ok {
		return l.View(ctx, next, extent)
	}
	return view, err
}

func (l *Loom) read(ctx context.Context, c record.Conversation, extent Extent) (view record.ConversationView, err error) {
	view.Conversation = c
	for _, t := range c.Turns {
		words, err := knowledge.ReadWords(ctx, l.workspace, t.Content)
		view.Said = append(view.Said, record.Turn{TurnLine: t, Text: words.Text})
		if err != nil || extent == Opening {
			return view, err
		}
	}
	if c.Summary == "" {
		return view, nil
	}
	summary, err := knowledge.ReadWords(ctx, l.workspace, c.Summary)
	view.Summarised, view.Summariser = summary.Text, summary.Model
	if err != nil || extent == Working {
		return view, err
	}
	for _, digest := range c.Archives {
		var a record.Archive
		data, err := l.workspace.Blob(ctx, digest)
		if err == nil {
			err = api.Unmarshal(data, &a)
		}
		said, readErr := unpack(a)
		if err := cmp.Or(err, readErr); err != nil {
			return view, err
		}
		view.Said = append(view.Said, said...)
	}
	slices.SortFunc(view.Said, func(a, b record.Turn) int { return cmp.Compare(a.Turn, b.Turn) })
	return view, nil
}
