package knowledge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// An atlas is the map and the list of sources. Its address chooses a collection and a source in both.
type atlas struct {
	view       record.KnowledgeView
	collection string
	// chosen has no id unless the address names a source. The map and the list then both have it.
	chosen record.SourceView
	list   api.Page[record.SourceView]
	// branches are the collections that are drawn, and leaves the first sources of each.
	branches []string
	leaves   [][]record.SourceView
	// learnt has the latest memories of each of memoryTypes.
	learnt []api.Page[record.MemoryView]
}

// These keep the map readable, however many sources there are.
const (
	maxBranches = 8
	// The branches share sharedLeaves, and one that is chosen has maxLeaves.
	sharedLeaves, minLeaves, maxLeaves = 18, 3, 12
	memoryLeaves                       = 2
)

func showAtlas(v *web.Visit, view record.KnowledgeView) error {
	a := atlas{view: view, collection: v.Value("collection")}
	if err := a.readList(v); err != nil {
		return err
	}
	if err := a.readMap(v); err != nil {
		return err
	}
	lead := "What this workspace can look up, and what it has learnt. None of it is a permission."
	return v.Page(tab(v, view, "Knowledge", lead, "twins.js"), atlasPage(v, a))
}

func sources(v *web.Visit, l api.Listing) (api.Page[record.SourceView], error) {
	return api.ListPage[record.SourceView](v.Ctx, v.Client, record.KindSource, l)
}

func find(all []record.SourceView, id string) int {
	return slices.IndexFunc(all, func(s record.SourceView) bool { return s.ID == id })
}

func (a *atlas) readList(v *web.Visit) (err error) {
	listing, id := v.Listing(), v.Value("source")
	listing.Collection = a.collection
	if a.list, err = sources(v, listing); err != nil || id == "" {
		return err
	}
	if i := find(a.list.Items, id); i >= 0 {
		a.chosen = a.list.Items[i]
		return nil
	}
	one, err := sources(v, api.Listing{Prefix: id, Limit: 1}) // a list spares the document
	if find(one.Items, id) < 0 {
		return err
	}
	a.chosen = one.Items[0]
	if cmp.Or(a.collection, a.chosen.Collection) == a.chosen.Collection && cmp.Or(record.State(listing.State), a.chosen.State) == a.chosen.State {
		a.list.Items = slices.Insert(a.list.Items, 0, a.chosen) // it is on another page
	}
	return nil
}

// largest returns the names of the collections, those with the most sources first.
func largest(view record.KnowledgeView) []string {
	return slices.SortedFunc(maps.Keys(view.Collections), func(a, b string) int {
		return cmp.Or(view.Collections[b]-view.Collections[a], strings.Compare(a, b))
	})
}

func (a *atlas) readMap(v *web.Visit) error {
	a.branches = ui.First(largest(a.view), maxBranches)
	for _, name := range []string{a.collection, a.chosen.Collection} {
		if a.view.Collections[name] > 0 && !slices.Contains(a.branches, name) {
			a.branches = append(a.branches, name)
		}
	}
	slices.Sort(a.branches) // so that they keep their places as they grow
	a.leaves, a.learnt = make([][]record.SourceView, len(a.branches)), make([]api.Page[record.MemoryView], len(memoryTypes))
	return web.Each(len(a.learnt)+len(a.branches), func(i int) error {
		if i < len(a.learnt) {
			return v.Memories(v.Ctx, "", memoryTypes[i], memoryLeaves, &a.learnt[i])
		}
		return a.readBranch(v, i-len(a.learnt))
	})
}

func (a *atlas) readBranch(v *web.Visit, i int) error {
	name, most := a.branches[i], min(max(sharedLeaves/len(a.branches), minLeaves), maxLeaves)
	if name == a.collection {
		most = maxLeaves
	}
	if a.view.Collections[name] == most+1 { // it takes no more room than "1 more"
		most++
	}
	page, err := sources(v, api.Listing{Collection: name, Limit: most})
	if a.leaves[i] = page.Items; a.chosen.Collection == name && a.chosen.State != record.Removed && find(page.Items, a.chosen.ID) < 0 {
		a.leaves[i] = append(page.Items, a.chosen)
	}
	return err
}

// collections lists them all, for a workspace that has more than the map draws.
func collections(v *web.Visit, view record.KnowledgeView) error {
	names := slices.Sorted(maps.Keys(view.Collections))
	start, _ := slices.BinarySearch(names, v.Value("cursor"))
	page := api.Page[string]{Items: ui.First(names[start:], web.PageSize)}
	if end := start + len(page.Items); end < len(names) {
		page.Next = names[end]
	}
	return v.Page(ui.Page{Title: "Collections", Live: true, Above: ui.Link{Text: "Knowledge", URL: v.Path("knowledge")}}, collectionList(v, view, page))
}
