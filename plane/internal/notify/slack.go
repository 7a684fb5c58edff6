package notify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// maxText is what Slack takes in a section. It refuses a message with more.
	maxText = 3000
	// maxQuoted bounds one name or ticket once it is escaped, so that any event fits in that.
	maxQuoted = 120
	// maxNotice does the same for a graph's notice, and leaves whole any that is plain English.
	maxNotice = 600
)

// headlines say what happened to one record, and to many.
var headlines = map[string][2]string{
	"request.held":         {"Held for approval", "requests are held for approval"},
	"request.granted":      {"Request granted", "requests were granted"},
	"request.rejected":     {"Request rejected", "requests were rejected"},
	"request.denied":       {"Request approved, then denied by policy", "requests were approved, then denied by policy"},
	"request.expired":      {"Request expired", "requests expired"},
	"request.expiring":     {"Request expires soon", "requests expire soon"},
	"operation.failed":     {"Operation failed", "operations failed"},
	"operation.expired":    {"Operation expired before it could start", "operations expired before they could start"},
	"operation.unknown":    {"Write with an unknown outcome", "writes have an unknown outcome"},
	"run.failed":           {"Run failed", "runs failed"},
	"run.notice":           {"Notice", "notices came from runs"},
	"capability.suspended": {"Capability suspended", "capabilities were suspended"},
	"graph.suspended":      {"Graph suspended", "graphs were suspended"},
	"commission.suspended": {"Commission suspended", "commissions were suspended"},
	"commission.expiring":  {"Commission expires soon", "commissions expire soon"},
	"token.expiring":       {"Token expires soon", "tokens expire soon"},
}

// escape is Slack's. With it no text is a mention or a labelled link.
var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// quote keeps a name as text. Slack has no escape for its styles, but has none inside code,
// which only a backtick or a new line could end.
func quote(name string) string { return quoteUpTo(maxQuoted, name) }

func quoteUpTo(most int, name string) string {
	var b strings.Builder
	for _, r := range strings.Join(strings.Fields(api.Printable(name)), " ") {
		if b.Len() >= most {
			b.WriteRune('…')
			break
		}
		if r == '`' {
			r = '\''
		}
		b.WriteString(escape(string(r)))
	}
	return "`" + cmp.Or(b.String(), " ") + "`"
}

// unlink puts a zero-width space where a link, a mention, a channel or an emoji would be recognised.
var unlink = strings.NewReplacer(".", ".\u200b", ":", ":\u200b", "@", "@\u200b", "#", "#\u200b").Replace

type slackMessage struct {
	api.WebhookMessage
	Blocks      []slackSection `json:"blocks"`
	UnfurlLinks bool           `json:"unfurl_links"`
	UnfurlMedia bool           `json:"unfurl_media"`
}

type slackSection struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Verbatim bool   `json:"verbatim"`
}

// forSlack gives the text twice. Slack shows the block, in which verbatim stops it from finding links and
// mentions, so names can be copied. Its notifications and other receivers use the text, which has no such switch.
func forSlack(m api.WebhookMessage) slackMessage {
	block := slackSection{"section", slackText{"mrkdwn", m.Text, true}}
	parts := strings.Split(m.Text, "`")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = unlink(parts[i])
	}
	m.Text = strings.Join(parts, "`")
	return slackMessage{WebhookMessage: m, Blocks: []slackSection{block}}
}

func link(address, label string) string {
	if address == "" {
		return ""
	}
	return " <" + strings.ReplaceAll(escape(address), "`", "%60") + "|" + label + ">"
}

func single(typ, workspace string, e api.WebhookEvent) string {
	return fmt.Sprintf("*%s* in %s: %s", headlines[typ][0], quote(workspace), line(e))
}

// line describes an event, with the id that a command takes.
func line(e api.WebhookEvent) string {
	var phrases []string
	say := func(label, name string) {
		if name != "" {
			phrases = append(phrases, label+quote(name))
		}
	}
	say("", strings.TrimSpace(e.Action+" "+e.About))
	switch {
	case e.Kind == record.KindToken:
		say("id ", e.ID[:min(len(e.ID), 12)])
	case len(phrases) > 0:
		say(e.Kind+" ", e.ID)
	default:
		say("", e.ID)
	}
	say("on ", e.Agent)
	say("asked by ", e.Requester)
	say("ticket ", e.Ticket)
	say("rejected by ", e.By)
	say("waits for ", strings.Join(e.WaitsFor, " or "))
	say("cause ", strings.Join(e.Causes, ", "))
	if e.Notice != "" {
		phrases = slices.Insert(phrases, 0, quoteUpTo(maxNotice, e.Notice))
	}
	if e.Expires != 0 {
		phrases = append(phrases, "expires "+e.Expires.Std().Format("2006-01-02 15:04 UTC"))
	}
	return strings.Join(phrases, ", ") + link(e.URL, "Open")
}

// summary says who asked, and lists as many events as fit.
func summary(typ string, d api.WebhookData, overview string) string {
	text := fmt.Sprintf("*%d %s* in %s%s", d.Count, headlines[typ][1], quote(d.Workspace), link(overview, "Open"))
	label, named := "\nAsked by ", 0
	for _, name := range slices.Sorted(maps.Keys(d.Requesters)) {
		if len(text) < maxText/3 {
			text += fmt.Sprintf("%s%s (%d)", label, quote(name), d.Requesters[name])
			label, named = ", ", named+d.Requesters[name]
		}
	}
	if 0 < named && named < d.Count {
		text += fmt.Sprintf(", others (%d)", d.Count-named)
	}
	const roomForMore = 30
	left := d.Count
	for _, e := range d.Events {
		if item := "\n• " + line(e); len(text)+len(item) <= maxText-roomForMore {
			text, left = text+item, left-1
		}
	}
	if left > 0 {
		text += fmt.Sprintf("\nand %d more", left)
	}
	return text
}
