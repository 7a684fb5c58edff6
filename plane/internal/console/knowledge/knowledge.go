// Package knowledge is the console's view of a workspace's sources and memories: the map, the Train panel,
// search, and the index. All that was retrieved is untrusted, and is only ever drawn as text.
package knowledge

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// Section is the knowledge.
var Section = web.Section{
	Title: "Knowledge", Icon: "knowledge", Home: "knowledge",
	Routes: web.Routes{
		"GET /knowledge":                        viewing(showAtlas),
		"GET /knowledge/collections":            viewing(collections),
		"GET /knowledge/train":                  viewing(train),
		"POST /knowledge/train":                 addFiles,
		"POST /knowledge/train/note":            addNote,
		"POST /knowledge/train/page":            addPage,
		"POST /knowledge/train/memory":          teach,
		"GET /knowledge/search":                 viewing(searchForm),
		"POST /knowledge/search":                viewing(search),
		"GET /knowledge/sources/{id}":           viewing(source),
		"POST /knowledge/sources/{id}/amend":    amend,
		"POST /knowledge/sources/{id}/rank":     rank,
		"POST /knowledge/sources/{id}/replace":  replace,
		"POST /knowledge/sources/{id}/remove":   remove,
		"GET /knowledge/memories":               viewing(memories),
		"GET /knowledge/memories/{id}":          memory,
		"POST /knowledge/memories/{id}/correct": correct,
		"POST /knowledge/memories/{id}/remove":  forget,
		"GET /knowledge/lineage":                lineage,
		"GET /knowledge/index":                  viewing(index),
		"POST /knowledge/index/{id}":            tend,
	},
}

// viewing gives a handler the knowledge as it is now.
func viewing(handle func(*web.Visit, record.KnowledgeView) error) web.Handler {
	return func(v *web.Visit) error {
		var view record.KnowledgeView
		if err := v.Knowledge(v.Ctx, &view); err != nil {
			return err
		}
		return handle(v, view)
	}
}

func tabs(v *web.Visit) []ui.Link {
	links := []ui.Link{{Text: "Map", URL: v.Path("knowledge")}}
	if mayTrain(v) {
		links = append(links, ui.Link{Text: "Train", URL: v.Path("knowledge", "train")})
	}
	return append(links,
		ui.Link{Text: "Search", URL: v.Path("knowledge", "search")}, ui.Link{Text: "Memories", URL: v.Path("knowledge", "memories")},
		ui.Link{Text: "Lineage", URL: v.Path("knowledge", "lineage")}, ui.Link{Text: "Index", URL: v.Path("knowledge", "index")})
}

// tab is a live page. Indexing makes no entry in the log, so the page is restless until that is done.
func tab(v *web.Visit, view record.KnowledgeView, title, lead string, scripts ...string) ui.Page {
	return ui.Page{Title: title, Lead: lead, Tabs: tabs(v), Scripts: scripts, Live: true, Restless: working(view)}
}

func working(view record.KnowledgeView) bool {
	for _, job := range view.Jobs {
		if job.Waiting {
			return true
		}
	}
	return !view.Index.Ready || !view.Memory.Ready
}

// history leads to the decisions that wrote a record.
func history(v *web.Visit, kind, id string) ui.Link {
	return ui.Link{Text: "Its decisions", URL: ui.Query(v.Path("audit"), "wrote", api.Key{Kind: kind, ID: id}.String())}
}
