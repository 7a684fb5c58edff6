package knowledge

import (
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
)

// A collection is suggested by a source's format, or else by its words, or else by its kind.
var (
	byFormat = map[extract.Format]string{extract.Code: "code", extract.CSV: "tables", extract.XLSX: "tables", extract.Image: "pictures"}
	byKind   = map[string]string{
		api.SourceNote: "notes", api.SourceFile: "documents", api.SourceGit: "documents",
		api.SourceURL: "web", api.SourceConfluence: "wiki", api.SourceSheet: "tables",
	}
)

// A word in the name or the title is enough, and one heading's is not.
const titleWeight, enough = 3, 2

// suggest returns the collection whose cues a document has most, or nothing.
func suggest(collections map[string][]string, name string, doc record.Document) (best string) {
	headings := map[string]bool{}
	for _, p := range doc.Passages {
		headings[p.Heading] = true
	}
	inTitle, inHeadings := terms.Set(name+" "+doc.Title), terms.Set(strings.Join(slices.Collect(maps.Keys(headings)), " "))
	most := enough - 1
	for _, collection := range slices.Sorted(maps.Keys(collections)) {
		score := 0
		for cue := range terms.Set(strings.Join(collections[collection], " ")) {
			if inTitle[cue] {
				score += titleWeight
			} else if inHeadings[cue] {
				score++
			}
		}
		if score > most {
			best, most = collection, score
		}
	}
	return best
}
