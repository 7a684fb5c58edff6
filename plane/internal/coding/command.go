package coding

import (
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type commandFacts struct {
	Command transition.Row[record.Command] `json:"command"`
}

var askCommand = transition.Action[api.AskCommand, commandFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.AskCommand, f *commandFacts) error {
		if f.Command.Load(d, d.Caller.ID()+"/"+r.Command.Hex()); f.Command.Get().State == record.Granted {
			for _, approval := range f.Command.Get().Approvals {
				d.Cite(approval)
			}
		}
		return nil
	},
}

// PrepareCommands has the text of a command, if it has any, become a blob that can be erased.
func PrepareCommands(w *transition.Workspace) {
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.AskCommand) (api.AskCommand, error) {
		if r.Classes, r.Content = slices.Sorted(slices.Values(r.Classes)), nil; r.Text == "" {
			return r, nil
		}
		blob, err := knowledge.Words(r.Text, "")
		r.Content = &blob
		return r, err
	})
}

// Shown returns the text that a request shows to its approvers: a command, or a memory while it waits to be shared.
func Shown(ctx context.Context, w *transition.Workspace, r record.Request) (text string, err error) {
	var digest api.Digest
	switch {
	case r.Action == api.ShareMemory{}.Action() && r.State == record.Held:
		var asked api.ShareMemory
		var m record.Memory
		if asked, err = transition.Body[api.ShareMemory](ctx, w, r.Digest); err == nil {
			m, err = transition.Get[record.Memory](ctx, w, asked.Memory)
		}
		digest = m.Content
	case r.Action == api.AskCommand{}.Action():
		var asked api.Kept
		if asked, err = transition.Body[api.Kept](ctx, w, r.Digest); asked.Content != nil {
			digest = asked.Content.Digest
		}
	}
	var words record.Words
	if digest != "" {
		words, err = knowledge.ReadWords(ctx, w, digest)
	}
	if errors.Is(err, store.ErrErased) {
		return api.ErasedText, nil
	}
	return words.Text, err
}
