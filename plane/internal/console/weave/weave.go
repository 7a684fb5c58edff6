// Package weave is the console's conversations: a message is answered from the knowledge, with citations, and
// what rules could plan for it is proposed. All that anybody said is only ever drawn as text.
package weave

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// Section is Weave.
var Section = web.Section{
	Title: "Weave", Icon: "weave", Home: "weave",
	Routes: web.Routes{
		"GET /weave":              begin,
		"POST /weave":             send,
		"GET /weave/{id}":         func(v *web.Visit) error { return show(v, v.ID(), nil) },
		"POST /weave/{id}":        send,
		"POST /weave/{id}/pin":    pin,
		"POST /weave/{id}/remove": remove,
	},
}

// The roles of turns.
const (
	person    = "user"
	assistant = "assistant"
)

// own returns a page of the visitor's conversations, since nobody reads another's.
func own(v *web.Visit) (api.Page[record.ConversationView], error) {
	listing := v.Listing()
	listing.State, listing.Newest = string(record.Open), true
	return api.ListPage[record.ConversationView](v.Ctx, v.Client, record.KindConversation, listing)
}

func begin(v *web.Visit) error {
	all, err := own(v)
	if err != nil {
		return err
	}
	return v.Page(ui.Page{Title: "Weave", Lead: "Ask what this workspace knows, or give a ticket or a goal to have a plan proposed."}, beginning(v, all))
}

// A thread is a conversation as its page shows it.
type thread struct {
	record.ConversationView
	// reply is to the message that was just sent. Its passages are kept nowhere.
	reply *record.Advice
	proposal
}

func show(v *web.Visit, id string, reply *record.Advice) error {
	t := thread{reply: reply}
	all, err := own(v)
	if err := cmp.Or(err, v.Get(v.Ctx, record.KindConversation, id, &t.ConversationView)); err != nil {
		return err
	}
	if t.State != record.Open {
		return api.Problemf(http.StatusGone, "that conversation was removed")
	}
	t.proposal = propose(v, t.lastAsked().Text)
	page := ui.Page{
		Title: title(t.ConversationView), Lead: "Only you can read it. That something was said is no proof that it happened.",
		Above: ui.Link{Text: "Weave", URL: v.Path("weave")}, Actions: moves(v, t.ID),
	}
	if reply != nil {
		return v.PageAt(v.Path("weave", t.ID), page, conversation(v, t, all))
	}
	return v.Page(page, conversation(v, t, all))
}

func title(c record.ConversationView) string {
	for _, turn := range c.Said {
		if words := strings.Fields(turn.Text); len(words) > 0 {
			return ui.Brief(strings.Join(words, " "), 80)
		}
	}
	return "Conversation " + c.ID
}

func (t thread) lastAsked() record.Turn {
	for _, turn := range slices.Backward(t.Said) {
		if turn.Role == person {
			return turn
		}
	}
	return record.Turn{}
}

func (t thread) turns(archived bool) []record.Turn {
	return slices.DeleteFunc(slices.Clone(t.Said), func(turn record.Turn) bool { return turn.Archived != archived })
}

// answers reports whether a turn is the reply that was just given.
func (t thread) answers(turn record.Turn) bool {
	return t.reply != nil && t.reply.Answer != "" && turn.Turn == t.Count && turn.Role == assistant
}

func pin(v *web.Visit) error {
	turn, err := strconv.Atoi(v.Value("turn"))
	if err != nil {
		return api.Invalidf("a turn is a number from 1")
	}
	r := api.PinTurn{Conversation: v.ID(), Turn: turn, Pinned: v.Value("pinned") != ""}
	return v.Act(r, fmt.Sprintf(map[bool]string{true: "Turn %d stays whole, however old it gets.", false: "Turn %d may now be archived."}[r.Pinned], turn))
}

func remove(v *web.Visit) error {
	d, err := v.Ask(v.Ctx, api.RemoveConversation{Conversation: v.ID()})
	if err != nil {
		return err
	}
	return v.Decided(d, v.Path("weave"), "The conversation is erased.")
}
