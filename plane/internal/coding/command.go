package coding

import (
	"context"
	"crypto/rand"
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
// It is kept as it came: only the workstation, which parses it, can take out a secret without hiding code from the approver.
func PrepareCommands(w *transition.Workspace) {
	transition.Prepare(w, func(_ context.Context, _ transition.Call, r api.AskCommand) (api.AskCommand, error) {
		if r.Classes, r.Content = slices.Sorted(slices.Values(r.Classes)), nil; r.Text == "" {
			return r, nil
		}
		if len(r.Text) > api.MaxTextBytes {
			return r, api.Invalidf("the text of a command may have %d KiB", api.MaxTextBytes>>10)
		}
		data, err := api.Marshal(record.Words{Text: r.Text, Salt: rand.Text()})
		r.Content = new(api.NewBlob(data))
		return r, err
	})
}

// Shown returns what a request shows to its approvers, if anything: a command, or a memory while it waits to be shared.
func Shown(ctx context.Context, w *transition.Workspace, r record.RequestView) (*record.Words, error) {
	digest := r.Shows()
	if digest == "" || r.Action == (api.ShareMemory{}).Action() && r.State != record.Held {
		return nil, nil
	}
	words, err := knowledge.ReadWords(ctx, w, digest)
	if errors.Is(err, store.ErrErased) {
		return nil, nil
	}
	return &words, err
}
