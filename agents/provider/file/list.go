package file

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/api"
)

// A page is the outputs of file.list.
type page struct {
	Entries []entry `json:"entries"`
	Total   int     `json:"total"`
	Next    string  `json:"next,omitempty"`
}

type entry struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	Size    int64  `json:"size"`
	Escaped bool   `json:"escaped,omitzero"`
}

// list orders entries by their names as spelt, so that any of them can be the cursor.
func list(files provider.Reader, args arguments) (page, error) {
	infos, err := files.ReadDir(args.Source)
	if err != nil {
		return page{}, err
	}
	p := page{Entries: []entry{}, Total: len(infos)}
	for _, info := range infos {
		if e := describe(info); e.Name > args.After {
			p.Entries = append(p.Entries, e)
		}
	}
	slices.SortFunc(p.Entries, func(a, b entry) int { return strings.Compare(a.Name, b.Name) })

	limit := args.Limit
	if limit < 1 || limit > api.MaxPage {
		limit = api.MaxPage
	}
	if len(p.Entries) > limit {
		p.Entries = p.Entries[:limit]
		p.Next = p.Entries[limit-1].Name
	}
	return p, nil
}

func describe(info fs.FileInfo) entry {
	e := entry{Name: info.Name(), Kind: "other"}
	switch mode := info.Mode(); {
	case mode.IsRegular():
		e.Kind, e.Size = "file", info.Size()
	case mode.IsDir():
		e.Kind = "folder"
	case mode&fs.ModeSymlink != 0:
		e.Kind = "link"
	}
	// Every name with a backslash is escaped, so no two names are spelt alike.
	if !utf8.ValidString(e.Name) || strings.ContainsFunc(e.Name, unicode.IsControl) || strings.Contains(e.Name, `\`) {
		quoted := strconv.Quote(e.Name)
		e.Name, e.Escaped = quoted[1:len(quoted)-1], true
	}
	return e
}
