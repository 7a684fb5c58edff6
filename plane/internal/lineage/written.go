package lineage

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
)

const (
	// maxNames in one source are looked up in the log.
	maxNames = 200
	// A passage that the lineage leads to scores as one that half matches, and less for each further edge.
	linkedScore, eachEdge = 0.6, 0.9
	// passagesEach are taken for a node that a search is led to.
	passagesEach = 2
)

var (
	ticketForm = regexp.MustCompile(`^[A-Z][A-Z0-9_]*-\d+$`)
	// standard names look like tickets, and are taken for one only if the log has it.
	standard = regexp.MustCompile(`^(?:UTF|SHA|ISO|RFC|AES|CRC|CVE|IEEE|GPT|P)-`)
	// names are what a ticket, a capability, a graph or a file could be called. None is cut out of a longer one.
	names = regexp.MustCompile(`[\pL\pN_]+(?:[-./:@][\pL\pN_]+)+`)
)

// name returns what a text would call a node, or nothing.
func name(key api.Key) string {
	switch key.Kind {
	case record.KindTicket, record.KindCapability:
		return key.ID
	case record.KindGraph:
		name, _, _ := strings.Cut(key.ID, "@")
		return name
	case record.KindAsset:
		if name := path.Base(api.Path(key.ID).Rel()); path.Ext(name) != "" && name != "." { // a folder's name is any word
			return name
		}
	}
	return ""
}

// mentions returns the best passages that have a node's name as a word.
func (w *walk) mentions(key api.Key, within knowledge.Filter) []record.Retrieved {
	name := name(key)
	if name == "" || len(name) > api.MaxQueryBytes {
		return nil
	}
	q := keeper.Lexical(name)
	q.K = 2 * maxLinks
	found, err := w.Knowledge.Search(w.ctx, w.reader, q, within)
	w.fail(err)
	word := regexp.MustCompile(`(?i)(?:^|[^\w-])` + regexp.QuoteMeta(name) + `(?:$|[^\w-])`)
	return slices.DeleteFunc(found.Hits, func(hit record.Retrieved) bool { return !word.MatchString(hit.Heading + "\n" + hit.Text) })
}

// named returns the nodes that a text names, leaving out the names that have been seen.
func (w *walk) named(text string, seen map[string]bool) (keys []api.Key) {
	for _, name := range names.FindAllString(text, -1) {
		if seen[name] || len(seen) == maxNames {
			w.More = w.More || !seen[name]
			continue
		}
		ticket := source.TicketKey(name)
		if strings.ContainsAny(name, ".:@") || ticketForm.MatchString(ticket) {
			seen[name] = true
			keys = append(keys, w.called(name, ticket)...)
		}
	}
	return keys
}

func (w *walk) called(name, ticket string) (keys []api.Key) {
	if ticketForm.MatchString(ticket) && (name == ticket && !standard.MatchString(name) || w.knows(api.Query{Ticket: ticket})) {
		return []api.Key{{Kind: record.KindTicket, ID: ticket}}
	}
	for _, kind := range []string{record.KindCapability, record.KindGraph} {
		if key := (api.Key{Kind: kind, ID: name}); w.record(key) != nil {
			return []api.Key{key}
		}
	}
	for _, op := range w.latest(api.Query{Path: name}) {
		all, _ := w.facts(op)
		for _, f := range all {
			if f.to.Kind == record.KindAsset && !slices.Contains(keys, f.to) && (strings.EqualFold(f.to.ID, name) || strings.EqualFold(path.Base(api.Path(f.to.ID).Rel()), name)) {
				keys = append(keys, f.to)
			}
		}
	}
	return keys
}

// written adds the edges between a node and the sources.
func (w *walk) written(key api.Key) {
	for _, hit := range w.mentions(key, nil) {
		w.link(api.Key{Kind: record.KindSource, ID: hit.ID}, "mentions", key, record.LineageEdge{Trust: hit.Trust, Place: hit.Place, Provenance: hit.Provenance})
		for _, address := range hit.Also {
			if s, ok := value[record.Source](w, record.SourceID(address)); ok {
				w.link(api.Key{Kind: record.KindSource, ID: s.ID}, "mentions", key, record.LineageEdge{Trust: knowledge.Trust(s), Provenance: knowledge.Provenance(s)})
			}
		}
	}
	switch key.Kind {
	case record.KindProcedure:
		p, _ := value[record.Procedure](w, key.ID)
		w.procedure(p.Source)
	case record.KindOperation:
		w.sameBytes(key, "")
	case record.KindSource:
		s, _ := value[record.Source](w, key.ID)
		w.procedure(s.Address)
		if s.Content == "" {
			return
		}
		for _, op := range w.latest(api.Query{Digest: s.Digest}) {
			w.sameBytes(op, s.ID)
		}
		view, err := w.Knowledge.Show(w.ctx, w.reader, s)
		if w.fail(err) || view.Document == nil {
			return
		}
		seen := map[string]bool{}
		for _, p := range view.Document.Passages {
			for _, named := range w.named(p.Heading+"\n"+p.Text, seen) {
				w.link(key, "mentions", named, record.LineageEdge{Trust: knowledge.Trust(s), Place: p.Place, Provenance: knowledge.Provenance(s)})
			}
		}
	}
}

// procedure links the source and the procedure at an address, if there are both.
func (w *walk) procedure(address string) {
	s, isSource := value[record.Source](w, record.SourceID(address))
	p, isProcedure := value[record.Procedure](w, record.ProcedureID(address))
	if verb := "is another revision of"; isSource && isProcedure {
		if s.Digest == p.Digest {
			verb = "is the text of"
		}
		w.link(api.Key{Kind: record.KindSource, ID: s.ID}, verb, api.Key{Kind: record.KindProcedure, ID: p.ID}, record.LineageEdge{Trust: record.TrustLogged, Provenance: knowledge.Provenance(s)})
	}
}

// sameBytes links an operation to the sources, or to one, that have the digest of a file in its receipt.
func (w *walk) sameBytes(key api.Key, only string) {
	op, _ := value[record.Operation](w, key.ID)
	read, wrote := w.files(op)
	for i, files := range []map[api.Path]api.Digest{read, wrote} {
		for _, digest := range slices.Sorted(maps.Values(files)) {
			for _, id := range w.Knowledge.WithDigest(digest) {
				if only == "" || id == only {
					w.link(key, []string{"read the bytes of", "wrote the bytes of"}[i], api.Key{Kind: record.KindSource, ID: id}, record.LineageEdge{
						Trust: record.TrustLogged, Provenance: record.Provenance{Decision: op.Version - 1, Principal: op.Agent, Digest: op.Receipt},
					})
				}
			}
		}
	}
}

// Follow adds to some hits the passages about what the log links to the names in a query, and returns the best k.
// So a ticket's key finds the guide to the capability that was used on it.
func (g *Graph) Follow(ctx context.Context, reader knowledge.Reader, query string, within knowledge.Filter, hits []record.Retrieved, k int) ([]record.Retrieved, error) {
	w := g.begin(ctx, reader)
	for _, key := range w.named(query, map[string]bool{}) {
		w.reach(key, nil)
	}
	w.logOnly = true
	w.spread(2)
	searches := 0
	for _, node := range w.Nodes {
		key := api.ParseKey(node.Key)
		via := w.via[key]
		if len(via) == 1 || name(key) == "" && key.Kind != record.KindProcedure {
			continue
		}
		searches++
		if searches > maxLinks {
			break
		}
		linked := w.mentions(key, within)
		if key.Kind == record.KindProcedure {
			linked = w.inSource(node.Label, query, within)
		}
		for _, hit := range linked[:min(len(linked), passagesEach)] {
			hit.Via, hit.Score = via, knowledge.Rounded(linkedScore*hit.Score*math.Pow(eachEdge, float64(len(via)-2)))
			i := slices.IndexFunc(hits, func(other record.Retrieved) bool { return other.ID == hit.ID && other.Passage == hit.Passage })
			if i < 0 {
				hits = append(hits, hit)
			} else if hits[i].Score < hit.Score {
				hits[i] = hit
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b record.Retrieved) int { return cmp.Compare(b.Score, a.Score) })
	return hits[:min(len(hits), k)], w.err
}

// inSource returns the passages of the source at an address that best match a query. Each has the words of its label.
func (w *walk) inSource(address, query string, within knowledge.Filter) []record.Retrieved {
	s, ok := value[record.Source](w, record.SourceID(address))
	if !ok || within != nil && !within(s) {
		return nil
	}
	q := keeper.Lexical(s.Label + " " + query)
	q.K = passagesEach
	found, err := w.Knowledge.Search(w.ctx, w.reader, q, func(other record.Source) bool { return other.ID == s.ID })
	w.fail(err)
	return found.Hits
}
