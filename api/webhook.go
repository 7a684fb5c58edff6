package api

import (
	"context"
	"slices"
)

// Notify is what the policy's data says of webhooks.
type Notify struct {
	Webhooks map[string]Webhook `json:"webhooks"`
	// Warn is how long before a record expires they hear of it, by its kind.
	Warn map[string]Seconds `json:"warn"`
}

// A Webhook is a receiver of messages. Its URL and its secret are on the plane's machine, under its name.
type Webhook struct {
	Host string `json:"host"`
	// Events are its topics. Without any it gets all.
	Events []string `json:"events"`
}

// Wants reports whether the webhook gets a topic.
func (w Webhook) Wants(topic string) bool {
	return len(w.Events) == 0 || slices.Contains(w.Events, topic)
}

// The topics.
const (
	TopicHeld      = "held"
	TopicOutcome   = "outcome"
	TopicFailed    = "failed"
	TopicUnknown   = "unknown"
	TopicSuspended = "suspended"
	TopicExpiring  = "expiring"
	TopicNotice    = "notice"
)

// A WebhookMessage is the body that a webhook is sent, less the fields that only Slack reads.
type WebhookMessage struct {
	// Type is that of its events: a kind and its new state, as in "request.held", or KIND.expiring, or run.notice.
	Type      string      `json:"type"`
	Timestamp Time        `json:"timestamp"`
	Text      string      `json:"text"`
	Data      WebhookData `json:"data"`
}

// WebhookData is one event, or a summary of many of one type.
type WebhookData struct {
	Workspace string `json:"workspace"`
	Count     int    `json:"count"`
	// Events are the first few.
	Events []WebhookEvent `json:"events"`
	// From and To are the lowest and the highest decision of all that it counts.
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Requesters counts the events of each of the first few.
	Requesters map[string]int `json:"requesters,omitempty"`
}

// A WebhookEvent is something that happened to a record. It holds identifiers, and of users' content
// only a notice, which was written to be sent.
type WebhookEvent struct {
	Key
	// Decision is the one that wrote the record.
	Decision  int64    `json:"decision"`
	URL       string   `json:"url,omitzero"`
	Action    string   `json:"action,omitzero"`
	About     string   `json:"about,omitzero"`
	Requester string   `json:"requester,omitzero"`
	Ticket    string   `json:"ticket,omitzero"`
	Agent     string   `json:"agent,omitzero"`
	By        string   `json:"by,omitzero"`
	WaitsFor  []string `json:"waits_for,omitempty"`
	Causes    []string `json:"causes,omitempty"`
	Expires   Time     `json:"expires,omitzero"`
	Node      string   `json:"node,omitzero"`
	Notice    string   `json:"notice,omitzero"`
}

// A WebhookStatus is how a webhook's deliveries stand, on whichever plane made them.
type WebhookStatus struct {
	Name      string `json:"name"`
	Host      string `json:"host"`
	Delivered Time   `json:"delivered,omitzero" doc:"When it last took a message."`
	Failures  int    `json:"failures" doc:"Attempts that have failed since."`
	Error     string `json:"error,omitzero" doc:"Why the latest attempt to fail did, and the next step. It never has the URL."`
	Failed    Time   `json:"failed,omitzero" doc:"When that was."`
	Retry     Time   `json:"retry,omitzero" doc:"When it is tried again, while it fails."`
	Waiting   int    `json:"waiting" doc:"Messages that are made and not delivered."`
	Unread    int64  `json:"unread" doc:"Later decisions, from which no messages have been made yet."`
}

// TestWebhook asks for a test message.
type TestWebhook struct {
	Name string `json:"name" maxLength:"63"`
}

// A WebhookReceipt says that a receiver took a message.
type WebhookReceipt struct {
	ID   string `json:"id" doc:"The message's webhook-id."`
	Host string `json:"host"`
}

// TestWebhook has the plane send one test message now.
func (c *Client) TestWebhook(ctx context.Context, name string) (receipt WebhookReceipt, err error) {
	err = c.call(ctx, request{path: "/webhooks/test", body: TestWebhook{name}}, &receipt)
	return receipt, err
}
