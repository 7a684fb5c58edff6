package knowledge

import (
	"cmp"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui/mindmap"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

func nodeID(s record.SourceView) string { return "node-" + s.ID }
func rowID(s record.SourceView) string  { return "row-" + s.ID }

func collectionPath(v *web.Visit, name string) string {
	return ui.Query(v.Path("knowledge"), "collection", name)
}

// mapPath leads to a source's node from a page that has no map.
func mapPath(v *web.Visit, s record.SourceView) string {
	return ui.Query(v.Path("knowledge"), "collection", s.Collection, "source", s.ID) + "#" + nodeID(s)
}

func (a atlas) root(v *web.Visit) mindmap.Node {
	return mindmap.Node{Link: ui.Link{Text: v.Glance.Workspace, URL: v.Path("knowledge")}, Note: "workspace"}
}

func (a atlas) tree(v *web.Visit) (branches []mindmap.Branch) {
	for i, name := range a.branches {
		count, list := a.view.Collections[name], collectionPath(v, name)+"#sources"
		b := mindmap.Branch{Node: mindmap.Node{Link: ui.Link{Text: name, URL: list}, Note: ui.Count(count, "source"), Chosen: name == a.collection}}
		for _, s := range a.leaves[i] {
			b.Leaves = append(b.Leaves, a.leaf(v, s))
		}
		if rest := count - len(b.Leaves); rest > 0 {
			b.Leaves = append(b.Leaves, more(ui.Number(rest)+" more", "in "+name, list))
		}
		branches = append(branches, b)
	}
	if rest := len(a.view.Collections) - len(a.branches); rest > 0 {
		branches = append(branches, mindmap.Branch{Node: more(ui.Number(rest)+" more", "collections", v.Path("knowledge", "collections"))})
	}
	return append(branches, a.memoryBranches(v)...)
}

func more(text, note, address string) mindmap.Node {
	return mindmap.Node{Link: ui.Link{Text: text, URL: address}, Note: note, More: true}
}

// leaf leads to a source's row. It leaves the list as it is, if that has the row.
func (a atlas) leaf(v *web.Visit, s record.SourceView) mindmap.Node {
	address := ui.Query(v.Path("knowledge"), "collection", s.Collection, "source", s.ID)
	if find(a.list.Items, s.ID) >= 0 {
		address = ui.Amend(v.Ctx, "source", s.ID)
	}
	tone, word := condition(s)
	node := mindmap.Node{
		Link: ui.Link{Text: s.Name(), URL: address + "#" + rowID(s)}, Note: s.Type + ", " + word,
		ID: nodeID(s), Twin: rowID(s), Chosen: s.ID == a.chosen.ID,
	}
	if tone != ui.Good {
		node.Tone = tone
	}
	return node
}

func (a atlas) memoryBranches(v *web.Visit) (branches []mindmap.Branch) {
	for i, page := range a.learnt {
		if len(page.Items) == 0 {
			continue
		}
		list := ui.Query(v.Path("knowledge", "memories"), "type", memoryTypes[i])
		b := mindmap.Branch{Node: mindmap.Node{Link: ui.Link{Text: memoryTypes[i] + "s", URL: list}, Note: "memories"}, Apart: true}
		for _, m := range page.Items {
			b.Leaves = append(b.Leaves, memoryLeaf(v, m))
		}
		if page.Next != "" {
			b.Leaves = append(b.Leaves, more("more", b.Text, list))
		}
		branches = append(branches, b)
	}
	return branches
}

// memoryLeaf names what was learnt from the log by what it is about, since its texts all start alike.
func memoryLeaf(v *web.Visit, m record.MemoryView) mindmap.Node {
	node := mindmap.Node{Link: ui.Link{Text: gist(m, 200), URL: v.Path("knowledge", "memories", m.ID)}}
	if m.Type != record.MemoryNote {
		about := wording.Joined(ui.First(m.About, 2), func(key string) string { return api.ParseKey(key).ID })
		node.Text, node.Note = ui.Brief(cmp.Or(about, m.ID), 100), node.Text
	}
	return node
}

// gist is the start of a memory, on one line.
func gist(m record.MemoryView, runes int) string {
	return ui.Brief(cmp.Or(strings.Join(strings.Fields(m.Text), " "), m.ID), runes)
}
