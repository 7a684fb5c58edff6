package planner

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
)

// maxDescription is Jira's own limit on a field, in characters, at up to four bytes each.
const maxDescription = 128 << 10

// A ticket is what Jira has, if it was asked. All of its text is untrusted.
type ticket struct {
	source.Issue
	summary, description string
	// unread is why the description is not there, if it could not be read.
	unread string
	// prose is the description less what it quotes.
	prose  string
	asks   []reading.Clause
	labels []string
	done   bool
}

// names reports whether a goal is only a ticket. "resize 128" is not the ticket RESIZE-128.
func names(goal string) bool {
	return source.IsJiraKey(source.TicketKey(goal)) && (!strings.ContainsFunc(goal, unicode.IsSpace) || goal == strings.ToUpper(goal))
}

// read finds the goal and the ticket.
func (d *draft) read(ctx context.Context) (err error) {
	made, goal, asked := &d.made, strings.TrimSpace(d.request.Goal), d.request.Ticket
	switch {
	case d.former != nil:
		goal, asked = d.former.Goal, cmp.Or(d.former.Head.Ticket, asked)
	case len(goal) > api.MaxGoalBytes || goal+asked == "":
		return api.Invalidf("give a ticket, or a goal of up to %d bytes, as in: resize art:hero.png to 128 wide", api.MaxGoalBytes)
	case names(goal) && asked != "":
		return api.Invalidf("%s is a ticket, and so is --ticket; give one", goal)
	case names(goal):
		asked = goal
	default:
		made.Terms.Typed = goal != ""
	}
	if made.Lookup, d.ticket.Issue, err = d.Sources.Ticket(ctx, asked, d.fields()...); err != nil {
		return err
	}
	switch made.Head.Ticket = source.TicketKey(asked); {
	case asked != "" && made.Lookup.Identity == "" && made.Lookup.Jira != "":
		return api.Problemf(http.StatusNotFound, "Jira does not show the ticket %.80q; check its key, and that the plane's account may see it", asked)
	case !made.Terms.Typed && made.Lookup.Jira == "":
		return api.Invalidf("the ticket %.80q cannot be read, since the policy has no sources.jira; or give the goal in words, with --ticket", asked)
	}
	d.ticket.decode()
	if made.Goal = d.ticket.summary; made.Terms.Typed || d.failed != nil {
		made.Goal, _ = extract.Redact(goal)
	}
	return nil
}

// fields are those that the planner reads, and that any family does.
func (d *draft) fields() []string {
	wanted := map[string]bool{"summary": true, "description": true, "labels": true, "components": true, "issuetype": true, "status": true}
	for _, f := range d.families {
		for _, input := range f.inputs {
			wanted[input.Jira] = true
		}
	}
	delete(wanted, "")
	return slices.Sorted(maps.Keys(wanted))
}

func (t *ticket) decode() {
	summary, _, _ := t.Text("summary") // one that is no text asks for nothing
	description, _, err := t.Text("description")
	if len(description) > maxDescription {
		description, t.unread = "", "the ticket's description is too long to be read"
	} else if err != nil {
		t.unread = "the ticket's description has something that cannot be read as text, such as words that are struck out"
	}
	t.summary, _ = extract.Redact(strings.ToValidUTF8(summary[:min(len(summary), api.MaxGoalBytes)], ""))
	t.description, _ = extract.Redact(description)
	_, t.prose = reading.Lines(t.description, nil)
	t.asks = reading.Asks(t.prose, reading.Whole(t.summary).Subject(""))
	for _, field := range []string{"labels", "components", "issuetype"} {
		text, _, _ := t.Text(field)
		list := []string{text}
		_ = json.Unmarshal([]byte(text), &list) // an issue type is no list
		for _, label := range list {
			t.labels = append(t.labels, reading.Label(label))
		}
	}
	var status struct {
		Category struct {
			Key string `json:"key"`
		} `json:"statusCategory"`
	}
	t.done = json.Unmarshal(t.Fields["status"], &status) == nil && status.Category.Key == "done"
}
