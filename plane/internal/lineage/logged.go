package lineage

import (
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A fact is an edge that a record states.
type fact struct {
	verb string
	to   api.Key
}

// facts returns those of a record, and the edge that they all are.
func (w *walk) facts(key api.Key) (all []fact, edge record.LineageEdge) {
	add := func(verb, kind string, ids ...string) {
		for _, id := range ids {
			all = append(all, fact{verb, api.Key{Kind: kind, ID: id}})
		}
	}
	r := w.record(key)
	if r == nil {
		return nil, edge
	}
	edge = record.LineageEdge{Trust: record.TrustLogged, Provenance: record.Provenance{Decision: r.Version - 1, Principal: r.Resource().Owner}}
	switch key.Kind {
	case record.KindOperation:
		op, _ := value[record.Operation](w, key.ID)
		edge.Provenance.Digest = op.Receipt
		add("is for", record.KindTicket, source.TicketKey(op.Ticket))
		add("calls", record.KindCapability, record.Names(op.Capabilities)...)
		reads, writes := "was to read", "was to write"
		if op.State == record.Succeeded {
			reads = "read"
			if op.Mode == record.Live {
				writes = "wrote"
			}
		}
		for _, path := range op.Sources {
			add(reads, record.KindAsset, string(path))
		}
		for _, target := range op.Targets {
			add(writes, record.KindAsset, string(target.Path))
		}
		if op.Step != nil {
			add("is a step of", record.KindRun, op.Step.Run)
		}
	case record.KindRun:
		run, _ := value[record.Run](w, key.ID)
		add("is for", record.KindTicket, source.TicketKey(run.Ticket))
		add("runs", record.KindGraph, run.Graph.Name)
		if run.Commission == nil {
			break
		}
		// A commission that was granted again may follow another procedure than the run did.
		if c, _ := value[record.Commission](w, run.Commission.Name); c.Procedure != nil && c.Seal == run.Commission.Digest {
			add("follows", record.KindProcedure, c.Procedure.Name)
		}
	case record.KindGraph:
		g, _ := value[record.Graph](w, key.ID)
		add("uses", record.KindCapability, record.Names(g.Capabilities)...)
	}
	return all, edge
}

// logged adds the edges of a node that the log has.
func (w *walk) logged(key api.Key) {
	all, edge := w.facts(key)
	for _, f := range all {
		w.link(key, f.verb, f.to, edge)
	}
	var others []api.Key
	switch key.Kind {
	case record.KindTicket:
		others = w.latest(api.Query{Ticket: key.ID, Wrote: record.KindOperation + "," + record.KindRun})
	case record.KindAsset:
		others = w.latest(api.Query{Path: key.ID})
	case record.KindRun:
		for _, step := range list[record.Step](w, key.ID+"/", maxLinks) {
			others = append(others, api.Key{Kind: record.KindOperation, ID: step.Operation})
		}
	case record.KindCapability:
		c, _ := value[record.Capability](w, key.ID)
		others = w.latest(api.Query{Wrote: record.KindField + "/" + c.Track()})
		for _, g := range list[record.Graph](w, "", api.MaxPage) {
			others = append(others, api.Key{Kind: record.KindGraph, ID: g.ID})
		}
	case record.KindGraph, record.KindProcedure:
		w.commissioned(key)
	}
	for _, other := range others {
		all, edge := w.facts(other)
		for _, f := range all {
			if f.to == key {
				w.link(other, f.verb, key, edge)
			}
		}
	}
}

// commissioned links a graph and a procedure that a commission joins.
func (w *walk) commissioned(key api.Key) {
	for _, c := range list[record.Commission](w, "", api.MaxPage) {
		if c.Procedure == nil {
			continue
		}
		graph, procedure := api.Key{Kind: record.KindGraph, ID: c.Graph.Name}, api.Key{Kind: record.KindProcedure, ID: c.Procedure.Name}
		if key == graph || key == procedure {
			w.link(graph, "is commissioned to follow", procedure, record.LineageEdge{
				Trust: record.TrustLogged, Provenance: record.Provenance{Decision: c.Version - 1, Principal: c.Requester, Digest: c.Procedure.Digest},
			})
		}
	}
}

// list returns the readable records of a kind, among the first so many whose ids start so.
func list[T record.Value](w *walk, prefix string, limit int) (all []T) {
	for r, err := range w.Workspace.Records(w.ctx, store.Query{Kind: (*new(T)).Kind(), Prefix: prefix}) {
		if limit--; w.fail(err) || limit < 0 {
			w.More = true
			break
		}
		if v, err := transition.Decode[T](r); !w.fail(err) && w.reader.May(r.Resource()) {
			all = append(all, v)
		}
	}
	return all
}

// latest returns the readable operations and runs that a query's newest entries wrote.
func (w *walk) latest(q api.Query) (keys []api.Key) {
	q.Newest, q.NoDenials = true, true
	if q.Check() != nil { // it is a text that could be nothing in a log
		return nil
	}
	for entry, err := range w.Audit.Entries(w.ctx, q, nil, maxEntries) {
		if w.fail(err) {
			break
		}
		for _, write := range entry.Writes {
			if write.Kind != record.KindOperation && write.Kind != record.KindRun || slices.Contains(keys, write.Key) || w.record(write.Key) == nil {
				continue
			}
			if len(keys) == maxLinks {
				w.More = true
				return keys
			}
			keys = append(keys, write.Key)
		}
	}
	return keys
}

func (w *walk) knows(q api.Query) bool {
	more := w.More
	defer func() { w.More = more }()
	return len(w.latest(q)) > 0
}

// files returns the digests of those that an operation's receipt lists, unless that was erased.
func (w *walk) files(op record.Operation) (read, wrote map[api.Path]api.Digest) {
	if op.Receipt == "" || op.Mode != record.Live {
		return nil, nil
	}
	receipt, err := transition.Statement[record.Receipt](w.ctx, w.Workspace, op.Receipt)
	if errors.Is(err, store.ErrErased) || w.fail(err) {
		return nil, nil
	}
	return receipt.Read, receipt.Wrote
}
