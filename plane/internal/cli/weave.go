package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// newConversation stands for one that is to be begun.
const newConversation = "new"

func (a *app) weave() *cobra.Command {
	pin := func(use, short string, pinned bool) *cobra.Command {
		return a.asUser(use+" CONVERSATION TURN", short, func(ctx context.Context, u *user.User, args []string) error {
			turn, err := strconv.Atoi(args[1])
			if err != nil || turn < 1 {
				return api.Invalidf("a turn is a number from 1; `fabric weave show %s` has them", args[0])
			}
			id, err := conversationID(ctx, u, args[0])
			if err != nil {
				return err
			}
			return a.decided(u.Ask(ctx, api.PinTurn{Conversation: id, Turn: turn, Pinned: pinned}))
		})
	}
	return noun("weave", "Keep the working memory of your conversations", a.sayTurn(), a.showConversation(),
		a.asUser("list", "List your conversations", func(ctx context.Context, u *user.User, _ []string) error {
			return a.list(ctx, u, record.KindConversation, string(record.Open), false)
		}),
		pin("pin", "Keep a turn whole, however old it gets", true), pin("unpin", "Let a turn be archived", false),
		a.asUser("remove CONVERSATION", "Erase a conversation for good", func(ctx context.Context, u *user.User, args []string) error {
			id, err := conversationID(ctx, u, args[0])
			if err != nil {
				return err
			}
			return a.decided(u.Ask(ctx, api.RemoveConversation{Conversation: id}))
		}))
}

// conversationID completes a prefix. That of a new conversation is empty.
func conversationID(ctx context.Context, u *user.User, given string) (string, error) {
	if given == "" || given == newConversation {
		return "", nil
	} else if api.TimeOfID(given) != 0 {
		return given, nil
	}
	var c record.ConversationView
	err := u.Get(ctx, record.KindConversation, given, &c)
	return c.ID, err
}

func (a *app) sayTurn() *cobra.Command {
	var r api.SayTurn
	cmd := a.asUser("say CONVERSATION|new TEXT ...", "Add a turn, without asking a model; the text - is standard input", func(ctx context.Context, u *user.User, args []string) (err error) {
		if r.Conversation, err = conversationID(ctx, u, args[0]); err != nil {
			return err
		}
		if r.Text, err = a.wordsOf(args[1:]); err != nil {
			return err
		}
		d, err := u.Ask(ctx, r)
		if err := a.decided(d, err); err != nil || r.Conversation != "" {
			return err
		}
		a.say("That is its turn 1. To go on: fabric weave say %s TEXT", d.ID)
		return nil
	})
	cmd.Flags().StringVar(&r.Role, "role", "user", "who said it: user or assistant")
	cmd.Flags().BoolVar(&r.Pinned, "pin", false, "keep it whole, however old it gets")
	return cmd
}

// weaveIn adds a question, and its answer if it has one, to a conversation, whose id it returns.
func (a *app) weaveIn(ctx context.Context, u *user.User, q api.Question, advice record.Advice) (id string, err error) {
	id = q.Conversation
	for _, turn := range []api.SayTurn{{Role: "user", Text: q.Question}, {Role: "assistant", Text: advice.Answer}} {
		turn.Conversation = id
		if turn.Text == "" {
			continue
		}
		d, err := u.Do(ctx, turn)
		if err != nil || d.Verdict != api.Allow {
			return "", a.decided(d, err)
		}
		id = api.ParseKey(d.Resource).ID
	}
	if q.Conversation == "" {
		a.say("To go on: fabric knowledge ask QUESTION --weave %s", id)
	}
	return id, nil
}

func (a *app) showConversation() *cobra.Command {
	var all bool
	cmd := a.asUser("show CONVERSATION", "Show a conversation's summary, and the turns that are whole", func(ctx context.Context, u *user.User, args []string) error {
		var c record.ConversationView
		if err := u.Get(ctx, record.KindConversation, args[0], &c); err != nil {
			return err
		}
		a.say("%s: conversation %s, of %s. What was said is no proof that it happened.", c.State, c.ID, count(c.Count, "turn"))
		a.fields([]string{"changed", fmt.Sprint(minute(c.Since), ", decision ", c.Version-1)}, []string{"hash", c.Hash})
		if c.Summarised != "" {
			a.say("Summary of %d archived, by %s:", c.Count-len(c.Turns), cmp.Or(c.Summariser, "the start of each"))
			a.quote(c.Summarised)
		}
		for _, t := range c.Said {
			if all || !t.Archived {
				a.say("%d. %s:", t.Turn, phrases(t.Role, when(t.Pinned, "pinned"), when(t.Archived, "archived")))
				a.quote(t.Text)
			}
		}
		return a.emit(c)
	})
	cmd.Flags().BoolVar(&all, "all", false, "show the archived turns too")
	return cmd
}
