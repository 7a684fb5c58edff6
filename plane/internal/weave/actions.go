// Package weave is the working memory of conversations. Recent and pinned turns stay whole, and older
// ones are summarised and archived. What was said is never proof that it happened.
package weave

import (
	"cmp"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{say, pin, fold, remove}

type facts struct {
	Conversation transition.Row[record.Conversation] `json:"conversation"`
}

func checkID(id string) error {
	if api.TimeOfID(id) == 0 || api.CheckName(id) != nil {
		return api.Invalidf("%.40q is not the id of a conversation; `fabric weave list` has yours", id)
	}
	return nil
}

func (f *facts) load(d *transition.Draft, id string) error {
	err := checkID(id)
	if err == nil {
		f.Conversation.Load(d, id)
	}
	return err
}

var say = transition.Action[api.SayTurn, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.SayTurn, f *facts) error {
		return f.load(d, cmp.Or(r.Conversation, d.ID()))
	},
}

var pin = transition.Action[api.PinTurn, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.PinTurn, f *facts) error { return f.load(d, r.Conversation) },
}

var fold = transition.Action[api.FoldTurns, facts]{
	Unrouted:   true,
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.FoldTurns, f *facts) error {
		err := f.load(d, r.Conversation)
		if due := due(f.Conversation.Get(), &d.Settings.Knowledge); err == nil && !slices.Equal(numbers(due), r.Turns) {
			return transition.ErrMoot // another plane has folded them, or one has been pinned
		}
		return err
	},
}

var remove = transition.Action[api.RemoveConversation, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.RemoveConversation, f *facts) error { return f.load(d, r.Conversation) },
}
