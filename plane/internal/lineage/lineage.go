// Package lineage is the production knowledge graph. It links tickets, assets, operations, runs, graphs, capabilities,
// procedures and sources, and is read from the log and the index when it is asked for, so it has no store of its own.
//
// An edge from the log is what was decided. One from a source is only what its text mentions.
package lineage

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// A walk follows the latest maxLinks of each kind from a node, up to maxDepth edges and maxNodes nodes from its start.
	maxLinks, maxDepth, maxNodes = 20, 4, 200
	// An operation has a few entries, so this many give maxLinks of them.
	maxEntries = 8 * maxLinks
)

var recorded = []string{record.KindCapability, record.KindGraph, record.KindOperation, record.KindRun, record.KindSource, record.KindProcedure}

// A Graph is one workspace's.
type Graph struct {
	Workspace *transition.Workspace
	Audit     *audit.Index
	Knowledge *knowledge.Base
}

// A walk is one reader's way through the graph. It keeps its first error, so that each step need not check.
type walk struct {
	*Graph
	record.Lineage
	ctx    context.Context
	reader knowledge.Reader
	err    error
	// via has each node that was reached, with the keys that led to it and its own.
	via   map[api.Key][]string
	queue []api.Key
	// logOnly leaves out what sources mention.
	logOnly bool
}

func (g *Graph) begin(ctx context.Context, reader knowledge.Reader) *walk {
	return &walk{Graph: g, ctx: ctx, reader: reader, via: map[api.Key][]string{}}
}

func (w *walk) fail(err error) bool {
	if w.err == nil {
		w.err = err
	}
	return w.err != nil
}

// Around returns what is near a node, of what the reader may see.
func (g *Graph) Around(ctx context.Context, reader knowledge.Reader, of string, depth int) (record.Lineage, error) {
	if depth < 1 || depth > maxDepth {
		return record.Lineage{}, api.Invalidf("the depth is from 1 to %d", maxDepth)
	}
	w := g.begin(ctx, reader)
	if key := w.resolve(strings.TrimSpace(of)); !w.reach(key, nil) {
		w.fail(api.Problemf(http.StatusNotFound, "there is nothing called %.80q that you can see; give a ticket, ROOT:PATH, a capability, a graph, or an operation's, run's or source's id", of))
	}
	w.spread(depth)
	return w.Lineage, w.err
}

// resolve returns the key that a person's text means.
func (w *walk) resolve(text string) api.Key {
	if text == "" || api.Printable(text) != text {
		return api.Key{}
	}
	key, kinds := api.ParseKey(text), recorded
	if slices.Contains(recorded, key.Kind) && key.ID != "" {
		text, kinds = key.ID, []string{key.Kind}
	}
	for _, kind := range kinds {
		for _, id := range []string{text, record.SourceID(text), record.ProcedureID(text)} {
			if w.record(api.Key{Kind: kind, ID: id}) != nil {
				return api.Key{Kind: kind, ID: id}
			}
		}
	}
	if key.Kind == record.KindTicket || key.Kind == record.KindAsset {
		text = key.ID
	}
	if path, err := api.ParsePath(text); err == nil && key.Kind != record.KindTicket && !strings.Contains(text, "://") {
		return api.Key{Kind: record.KindAsset, ID: string(path)}
	}
	if found := w.starting(kinds, text); len(found) == 1 {
		return found[0]
	} else if ticket := source.TicketKey(text); len(found) == 0 && (key.Kind == record.KindTicket || ticketForm.MatchString(ticket) || w.knows(api.Query{Ticket: text})) {
		return api.Key{Kind: record.KindTicket, ID: ticket}
	}
	return api.Key{}
}

// starting returns some records whose ids start so.
func (w *walk) starting(kinds []string, prefix string) (found []api.Key) {
	for _, kind := range kinds {
		for r, err := range w.Workspace.Records(w.ctx, store.Query{Kind: kind, Prefix: prefix}) {
			if w.fail(err) || len(found) > 1 || len(prefix) < api.MinPrefix {
				return found
			} else if w.reader.May(r.Resource()) {
				found = append(found, r.Key)
			}
		}
	}
	return found
}

// record returns one that is there and may be read, or nil.
func (w *walk) record(key api.Key) *engine.Record {
	r, err := w.Workspace.Record(w.ctx, key)
	if w.fail(err) || r.Version == 0 || r.State() == record.Removed || !w.reader.May(r.Resource()) {
		return nil
	}
	return r
}

func value[T record.Value](w *walk, id string) (v T, ok bool) {
	r := w.record(api.Key{Kind: v.Kind(), ID: id})
	if r == nil {
		return v, false
	}
	v, err := transition.Decode[T](r)
	return v, !w.fail(err)
}

// reach adds a node, and reports whether it is there.
func (w *walk) reach(key api.Key, via []string) bool {
	if w.via[key] != nil || key.ID == "" {
		return key.ID != ""
	}
	if len(w.Nodes) == maxNodes {
		w.More = true
		return false
	}
	node := record.LineageNode{Key: key.String(), Label: key.ID, Trust: record.TrustReference}
	if slices.Contains(recorded, key.Kind) {
		r := w.record(key)
		if r == nil {
			return false
		}
		node.State, node.Trust, node.Provenance = r.State(), record.TrustLogged, &record.Provenance{Decision: r.Version - 1, Principal: r.Resource().Owner}
	}
	if s, ok := value[record.Source](w, key.ID); ok && key.Kind == record.KindSource {
		node.Label, node.Trust, node.Provenance = s.Address, knowledge.Trust(s), new(knowledge.Provenance(s))
	} else if p, ok := value[record.Procedure](w, key.ID); ok && key.Kind == record.KindProcedure {
		node.Label = p.Source
	}
	w.Nodes, w.via[key], w.queue = append(w.Nodes, node), append(slices.Clip(via), key.String()), append(w.queue, key)
	return true
}

// link adds an edge, of which one end has been reached.
func (w *walk) link(from api.Key, verb string, to api.Key, edge record.LineageEdge) {
	edge.From, edge.Verb, edge.To = from.String(), verb, to.String()
	known := slices.ContainsFunc(w.Edges, func(e record.LineageEdge) bool { return e.From == edge.From && e.Verb == verb && e.To == edge.To })
	if known || !w.reach(from, w.via[to]) || !w.reach(to, w.via[from]) {
		return
	}
	w.Edges = append(w.Edges, edge)
	// A ticket or an asset is as sure as the best that is known of it.
	for i, node := range w.Nodes {
		if node.Provenance == nil && node.Key == edge.To && edge.Trust == record.TrustLogged {
			w.Nodes[i].Trust, w.Nodes[i].Provenance = edge.Trust, &edge.Provenance
		}
	}
}

func (w *walk) spread(depth int) {
	for ; len(w.queue) > 0 && w.err == nil; w.queue = w.queue[1:] {
		if key := w.queue[0]; len(w.via[key]) <= depth {
			w.logged(key)
			if !w.logOnly {
				w.written(key)
			}
		}
	}
}
