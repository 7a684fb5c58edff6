package memory

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// An outcome loses up to fading of its score as it ages, half of that in halfLife, so last time comes first.
const fading, halfLife = 0.3, 14 * 24 * time.Hour

var types = []string{record.MemoryOutcome, record.MemoryApproval, record.MemoryRate, record.MemoryNote}

// scope returns the one spelling of what a memory is about. What has no kind is a ticket.
func scope(about string) (string, error) {
	key := api.ParseKey(strings.TrimSpace(about))
	switch {
	case key.Kind == "" && key.ID == "":
		return "", nil
	case key.ID == "" && strings.Contains(source.TicketKey(key.Kind), "-"):
		key = api.Key{Kind: record.KindTicket, ID: source.TicketKey(key.Kind)}
	case key.Kind == record.KindTicket:
		key.ID = source.TicketKey(key.ID)
	case key.Kind == record.KindAsset:
		path, err := api.ParsePath(key.ID)
		key.ID = string(path)
		if err != nil {
			return "", api.Invalidf("%v", err)
		}
	case key.Kind != record.KindCapability && key.Kind != record.KindGraph && key.Kind != record.KindRepository:
		key.ID = ""
	}
	if key.ID == "" || api.Printable(key.ID) != key.ID {
		return "", api.Invalidf("a memory is about ticket/T, capability/NAME, graph/NAME@VERSION, repository/NAME or asset/ROOT:PATH, not %.80q", about)
	}
	return key.String(), nil
}

// within reports whether a memory is about something, or is a note that holds anywhere.
func (m *memory) within(about string) bool {
	return about == "" || m.Type == record.MemoryNote && len(m.About) == 0 || slices.Contains(m.About, about)
}

// Search ranks the memories that a reader may see, within a scope if one is given.
func (l *Library) Search(ctx context.Context, reader knowledge.Reader, q search.Query, about string) (record.Found, error) {
	about, err := scope(about)
	if err != nil {
		return record.Found{}, err
	}
	q.Narrow = about != ""
	return l.search(ctx, q, func(m *memory) bool { return m.within(about) && reader.May(m.resource) })
}

func (l *Library) search(ctx context.Context, q search.Query, wanted func(*memory) bool) (record.Found, error) {
	err := l.Index.CatchUp(ctx)
	all, allErr := l.all(ctx)
	if err := cmp.Or(err, allErr); err != nil {
		return record.Found{}, err
	}
	now := l.workspace.Now()
	q.Weigh = func(id, stamp string) float64 {
		switch m := all[id]; {
		case m == nil || m.stamp != stamp || !wanted(m):
			return 0
		case m.Type == record.MemoryRate || m.written.Content != "":
			return 1
		default:
			return 1 - fading*(1-math.Exp2(-float64(now.Sub(m.Provenance.Time))/float64(halfLife)))
		}
	}
	result, err := l.Index.Search(ctx, q)
	found := knowledge.Found(result)
	for _, match := range result.Matches {
		m := all[match.ID]
		hit := record.Retrieved{
			Source: record.KindMemory + "/" + m.ID, ID: m.ID, Passage: match.Passage, Score: knowledge.Rounded(match.Score),
			Label: m.Type, Trust: m.Trust, Provenance: m.Provenance,
		}
		if m.written.Content != "" { // a label is that of its least trusted part
			hit.Trust = record.TrustTaught
		}
		found.Hits = append(found.Hits, hit)
	}
	return found, err
}

// List returns the newest that a reader may see. The filters may be empty.
func (l *Library) List(ctx context.Context, reader knowledge.Reader, about, memoryType string, limit int) (page api.Page[record.MemoryView], err error) {
	if memoryType != "" && !slices.Contains(types, memoryType) {
		return page, api.Invalidf("there is no type of memory %.40q; there are: %s", memoryType, strings.Join(types, ", "))
	}
	about, scopeErr := scope(about)
	all, err := l.all(ctx)
	if err := cmp.Or(scopeErr, err); err != nil {
		return page, err
	}
	for _, m := range slices.SortedFunc(maps.Values(all), func(a, b *memory) int {
		return cmp.Or(cmp.Compare(b.Provenance.Decision, a.Provenance.Decision), cmp.Compare(b.ID, a.ID))
	}) {
		if memoryType != "" && m.Type != memoryType || about != "" && !slices.Contains(m.About, about) || !reader.May(m.resource) {
			continue
		}
		if len(page.Items) == limit {
			page.Next = m.ID
			break
		}
		if view, err := l.view(ctx, m); err == nil {
			page.Items = append(page.Items, view)
		} else if !errors.Is(err, store.ErrErased) {
			return page, err
		}
	}
	return page, nil
}

// Show returns the memory with an id, or the only one whose id starts so. The kind before a slash may be left out.
func (l *Library) Show(ctx context.Context, reader knowledge.Reader, id string) (record.MemoryView, error) {
	all, err := l.all(ctx)
	if err != nil {
		return record.MemoryView{}, err
	}
	id = strings.TrimPrefix(id, record.KindMemory+"/")
	var found []*memory
	for _, m := range all {
		if (strings.HasPrefix(m.ID, id) || strings.HasPrefix(api.ParseKey(m.ID).ID, id)) && (all[id] == nil || m.ID == id) && reader.May(m.resource) {
			found = append(found, m)
		}
	}
	switch len(found) {
	case 0:
		return record.MemoryView{}, errNoMemory(id)
	case 1:
		view, err := l.view(ctx, found[0])
		if _, changed := transition.Successor(ctx, l.workspace, found[0].written, err); changed {
			return l.Show(ctx, reader, id)
		}
		return view, err
	default:
		return record.MemoryView{}, api.Problemf(http.StatusConflict, "more than one memory starts with %.80q, as %s and %s do; give more of its id", id, found[0].ID, found[1].ID)
	}
}

func errNoMemory(id string) error {
	return api.Problemf(http.StatusNotFound, "there is no memory %.80q that you can see; `fabric memory list` has them", id)
}
