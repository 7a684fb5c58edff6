package api

import (
	"context"
	"net/url"
	"strconv"
)

// A Search is of the knowledge base, or of what was learnt.
type Search struct {
	Query      string `json:"query" doc:"Words. Nothing in it is an operator."`
	K          int    `json:"k" required:"false" minimum:"0" maximum:"1000" doc:"How many hits. Default: 10."`
	Collection string `json:"collection" required:"false" maxLength:"63" doc:"Only sources in this one."`
	About      string `json:"about" required:"false" maxLength:"1100" doc:"Only memories about this key of the lineage, and notes that have no scope."`
	Follow     bool   `json:"follow" required:"false" doc:"Add what the lineage links to the tickets, assets and capabilities that the query names."`
	Lexical    bool   `json:"lexical" required:"false" doc:"Ask no model."`
}

// A Question is answered from the knowledge base and from what was learnt.
type Question struct {
	Question     string `json:"question"`
	Collection   string `json:"collection" required:"false" maxLength:"63"`
	Conversation string `json:"conversation" required:"false" maxLength:"63" doc:"One of the caller's. The model is shown its working memory, which this does not change."`
	Local        bool   `json:"local" required:"false" doc:"No cloud model may answer, whatever the mode."`
}

// Knowledge reads a record.KnowledgeView into v.
func (c *Client) Knowledge(ctx context.Context, v any) error {
	return c.call(ctx, request{path: "/knowledge"}, v)
}

// SearchKnowledge reads a record.Found into v.
func (c *Client) SearchKnowledge(ctx context.Context, s Search, v any) error {
	return c.call(ctx, request{path: "/knowledge/search", body: s}, v)
}

// AskKnowledge reads a record.Advice into v.
func (c *Client) AskKnowledge(ctx context.Context, q Question, v any) error {
	return c.call(ctx, request{path: "/knowledge/ask", body: q}, v)
}

// SearchMemories reads a record.Found into v.
func (c *Client) SearchMemories(ctx context.Context, s Search, v any) error {
	return c.call(ctx, request{path: "/memories/search", body: s}, v)
}

// Memories reads a [Page] of the latest record.MemoryView into v. The filters may be empty.
func (c *Client) Memories(ctx context.Context, about, memoryType string, limit int, v any) error {
	query := url.Values{"about": {about}, "type": {memoryType}, "limit": {strconv.Itoa(limit)}}
	return c.call(ctx, request{path: "/memories?" + query.Encode()}, v)
}

// Memory reads a record.MemoryView into v.
func (c *Client) Memory(ctx context.Context, id string, v any) error {
	return c.call(ctx, request{path: "/memories/" + url.PathEscape(id)}, v)
}

// Lineage reads a record.Lineage into v. It is of KIND/ID, or of a name whose kind is plain.
func (c *Client) Lineage(ctx context.Context, of string, depth int, v any) error {
	return c.call(ctx, request{path: "/lineage?" + url.Values{"of": {of}, "depth": {strconv.Itoa(depth)}}.Encode()}, v)
}
