package knowledge

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// View says how the sources that a reader may see stand, and the index.
func (b *Base) View(ctx context.Context, reader Reader) (view record.KnowledgeView, err error) {
	settings, err := b.settings(ctx)
	if err != nil {
		return view, err
	}
	view.Standings = slices.SortedFunc(maps.Keys(settings.Standing), func(x, y string) int {
		return cmp.Or(cmp.Compare(settings.Standing[y], settings.Standing[x]), cmp.Compare(x, y))
	})
	view.Collections = map[string]int{}
	collectors := map[string]record.Collector{}
	for _, s := range b.all() {
		if !reader.May(resource(s.Source)) {
			continue
		}
		view.Sources++
		view.Collections[s.Collection]++
		c := collectors[s.Type]
		c.Type = s.Type
		switch s.State {
		case record.Degraded:
			c.Degraded++
		case record.Unavailable:
			c.Unavailable++
		default:
			c.Active++
		}
		if s.Problem != "" {
			c.Problem = max(c.Problem, s.Address+": "+s.Problem) // the same one each time
		}
		collectors[s.Type] = c
	}
	view.Collectors = slices.SortedFunc(maps.Values(collectors), func(x, y record.Collector) int { return cmp.Compare(x.Type, y.Type) })
	if view.Jobs, err = b.chores.view(ctx); err == nil {
		view.Index, err = b.index.Status(ctx)
	}
	return view, err
}

// List returns a page of the sources that are not removed, in order of address. The cursor is the last one's.
func (b *Base) List(ctx context.Context, reader Reader, within Filter, cursor string, limit int) (page api.Page[record.SourceView], err error) {
	view, err := b.viewer(ctx, reader)
	if err != nil {
		return page, err
	}
	all := b.inOrder()
	from := sort.Search(len(all), func(i int) bool { return all[i].Address > cursor })
	for _, s := range all[from:] {
		if !within(s.Source) || !reader.May(resource(s.Source)) {
			continue
		}
		if len(page.Items) == limit {
			page.Next = page.Items[limit-1].Address
			break
		}
		page.Items = append(page.Items, view(s.Source))
	}
	return page, nil
}

// viewer returns a function that gives a source's place in a list.
func (b *Base) viewer(ctx context.Context, reader Reader) (func(record.Source) record.SourceView, error) {
	indexed, err := b.index.Indexed(ctx)
	originals := map[api.Digest]*listed{}
	return func(s record.Source) record.SourceView {
		view, now := record.SourceView{Source: s}, b.source(s.ID)
		if now == nil || now.stamp == "" {
			return view
		}
		stamp, title := indexed(s.ID)
		view.Indexed = stamp == now.stamp
		if view.Indexed {
			view.Title = title
		}
		if originals[s.Digest] == nil {
			originals[s.Digest] = b.original(reader, s.Digest)
		}
		if first := originals[s.Digest]; first != nil && first.ID != s.ID {
			view.Duplicate = first.Address
		}
		return view
	}, err
}

// original returns the earliest source with a digest that a reader may see, or nil.
func (b *Base) original(reader Reader, digest api.Digest) (first *listed) {
	for _, id := range b.WithDigest(digest) {
		if s := b.source(id); s != nil && reader.May(resource(s.Source)) && (first == nil || s.Since < first.Since) {
			first = s
		}
	}
	return first
}

// Show returns a source with its document, and its authority for the reader.
func (b *Base) Show(ctx context.Context, reader Reader, s record.Source) (record.SourceView, error) {
	list, err := b.viewer(ctx, reader)
	if err != nil {
		return record.SourceView{}, err
	}
	view := list(s)
	view.Authority = record.Unverified
	if b.authoritative(ctx, reader.Call, s.ID) {
		view.Authority = record.TrustAuthoritative
	}
	if s.Content == "" {
		return view, nil
	}
	doc, err := b.document(ctx, s)
	if next, ok := transition.Successor(ctx, b.workspace, s, err); ok {
		return b.Show(ctx, reader, next)
	}
	view.Title, view.Document = doc.Title, &doc
	return view, err
}
