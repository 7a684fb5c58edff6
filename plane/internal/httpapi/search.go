package httpapi

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
)

// entriesAtOnce bounds the entries that are in memory before they are worded.
const entriesAtOnce = 100

// filtered adds to a route's parameters those of an [api.Query].
func filtered(own map[string]string) map[string]string {
	all := map[string]string{
		"action": "A name, or the start of one followed by *.", "principal": "Who asked.",
		"resource": "KIND, ID or KIND/ID.", "wrote": "KIND or KIND/ID, of a record that it wrote.",
		"ticket": "In any spelling.", "digest": "Of a file in a receipt, the request or cited evidence; at least 8 digits.",
		"verdict": "allow, deny or hold.", "unmet": "A requirement's id.", "bundle": "Its digest; at least 8 digits.",
		"reported": "What another engine decided: allow, deny or other.", "replay": "Of a reported decision: same, differs or unchecked.",
		"since": "An RFC 3339 time, included.", "until": "An RFC 3339 time, not included.",
		"from": "An index, included.", "to": "An index, not included.",
	}
	maps.Copy(all, own)
	return all
}

var countsRoute = route{
	id: "counts", path: "/counts/{field}", summary: "Decisions, counted by one of: " + strings.Join(api.CountFields, ", ") + ".",
	query: filtered(nil), replies: []any{api.Counts{}}, serve: (*server).counts,
}

// decisionReader returns Cedar's test of which decisions the caller may read, for one goroutine.
func (c *call) decisionReader() (audit.Readable, error) {
	bundle, err := c.Bundle(c.Context())
	if err != nil {
		return nil, err
	}
	ask := func(index int64, principal string) bool {
		return bundle.Permits(c.caller.Record, engine.Read, resourceOf(index, principal))
	}
	if bundle.SeesIDs() {
		return ask, nil
	}
	answers := map[string]bool{}
	return func(index int64, principal string) bool {
		readable, asked := answers[principal]
		if !asked {
			readable = ask(index, principal)
			answers[principal] = readable
		}
		return readable
	}, nil
}

// seesTickets refuses a caller who may not read everyone's work. Anyone can have a request about
// another's operation denied, and must not learn its ticket from their own decision.
func (c *call) seesTickets() error {
	return cmp.Or(
		c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: record.KindOperation}}),
		c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: record.KindRun}}),
	)
}

// search returns the first indexes that a query selects among those that the caller may read.
func (c *call) search(q api.Query, limit int) (indexes []int64, err error) {
	readable, err := c.decisionReader()
	if err != nil {
		return nil, err
	}
	for index, err := range c.Index.SearchAs(c.Context(), q, readable) {
		if indexes = append(indexes, index); err != nil || len(indexes) == limit {
			return indexes, err
		}
	}
	return indexes, nil
}

// matches words the entries at some indexes.
func (c *call) matches(indexes []int64) (all []api.Match, err error) {
	ctx, tickets := c.Context(), c.seesTickets() == nil
	for some := range slices.Chunk(indexes, entriesAtOnce) {
		leaves, err := c.Store().EntriesAt(ctx, some)
		if err != nil {
			return nil, err
		}
		for _, leaf := range leaves {
			var entry api.Entry
			if err := json.Unmarshal(leaf, &entry); err != nil {
				return nil, err
			}
			result, err := c.Result(ctx, &entry)
			m := api.Match{Decision: result.Decision, ReportedDecision: entry.Reported(), Bundle: entry.Bundle}
			if err == nil && (tickets || entry.Verdict != api.Deny) {
				m.Ticket, err = audit.Ticket(ctx, c.Workspace.Workspace, &entry)
			}
			if err != nil {
				return nil, err
			}
			all = append(all, m)
		}
	}
	return all, nil
}

func (*server) decisions(c *call) (any, error) {
	q, queryErr := api.ParseQuery(c.URL.Query())
	cursor, cursorErr := number("cursor", c.URL.Query().Get("cursor"), -1)
	limit, limitErr := c.limit()
	if err := cmp.Or(queryErr, cursorErr, limitErr); err != nil {
		return nil, err
	}
	if !q.Newest {
		q.From = max(q.From, cursor)
	} else if cursor >= 0 && cursor < cmp.Or(q.To, c.Head().Size) {
		q.To = cursor + 1
	}
	indexes, err := c.search(q, int(limit)+1)
	if err != nil {
		return nil, err
	}
	var page api.Page[api.Match]
	if int64(len(indexes)) > limit {
		indexes, page.Next = indexes[:limit], strconv.FormatInt(indexes[limit], 10)
	}
	page.Items, err = c.matches(indexes)
	return page, err
}

func (s *server) events(c *call) (any, error) {
	q, queryErr := api.ParseQuery(c.URL.Query())
	from, fromErr := number("from", c.URL.Query().Get("from"), c.Head().Size)
	if err := cmp.Or(queryErr, fromErr); err != nil {
		return nil, err
	}
	end := q.To
	stream(s, c, from, func(from, to int64) iter.Seq2[api.Match, error] {
		return func(yield func(api.Match, error) bool) {
			q.From, q.To, q.Newest = from, min(to, cmp.Or(end, to)), false
			var all []api.Match
			indexes, err := c.search(q, -1)
			if err == nil {
				all, err = c.matches(indexes)
			}
			if err != nil {
				yield(api.Match{}, err)
			}
			for _, m := range all {
				if !yield(m, nil) {
					return
				}
			}
		}
	}, func(next int64) bool { return end != 0 && next >= end })
	return nil, nil
}

func (*server) counts(c *call) (any, error) {
	q, queryErr := api.ParseQuery(c.URL.Query())
	readable, err := c.decisionReader()
	if err = cmp.Or(queryErr, err); err == nil && c.param("field") == "ticket" {
		err = c.seesTickets()
	}
	if err != nil {
		return nil, err
	}
	return c.Index.Count(c.Context(), q, c.param("field"), readable)
}
