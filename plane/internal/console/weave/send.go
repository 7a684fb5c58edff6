package weave

import (
	"fmt"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// send has a message answered, and then adds both to the conversation. With no id, that is a new one.
func send(v *web.Visit) error {
	q := api.Question{Question: v.Value("message"), Conversation: v.ID(), Local: v.Value("local") != ""}
	if q.Question == "" {
		return api.Invalidf("the message is empty")
	}
	var reply record.Advice
	if err := v.AskKnowledge(v.Ctx, q, &reply); err != nil {
		return err
	}
	id := q.Conversation
	for _, turn := range []api.SayTurn{{Role: person, Text: q.Question}, {Role: assistant, Text: sourced(reply)}} {
		if turn.Conversation = id; turn.Text == "" {
			continue
		}
		d, err := v.Do(v.Ctx, turn)
		if err != nil {
			return err
		}
		if d.Verdict != api.Allow {
			return v.Decided(d, "", "")
		}
		id = api.ParseKey(d.Resource).ID
	}
	return show(v, id, &reply)
}

// sourced is an answer with where each of its citations is, which would otherwise be bare numbers once the page is left.
func sourced(a record.Advice) string {
	lines := []string{a.Answer, ""}
	for _, n := range a.Citations {
		if 1 <= n && n <= len(a.Passages) {
			lines = append(lines, fmt.Sprintf("[%d] %s", n, wording.Phrases(ui.Brief(a.Passages[n-1].Source, 200), a.Passages[n-1].Place)))
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
