package extract

import (
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Bounds on a PDF's bookmarks, which may refer to each other in a circle.
const maxBookmarks, maxBookmarkDepth, maxPageBookmarks = 10_000, 9, 100

// bookmarks returns them as headings, by the index of their page. Those that cannot be read are left out.
func (p pdf) bookmarks() map[int][]block {
	type key struct {
		page, level int
		title       string
	}
	byPage, seen, room := map[int][]block{}, map[key]bool{}, maxBookmarks
	var walk func(parent *references.FPDF_BOOKMARK, level int)
	walk = func(parent *references.FPDF_BOOKMARK, level int) {
		first, err := p.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: p.doc, Bookmark: parent})
		if err != nil || level > maxBookmarkDepth {
			return
		}
		for mark := first.Bookmark; mark != nil && room > 0; {
			room--
			title, page := p.bookmark(*mark)
			if k := (key{page, level, title}); title != "" && !seen[k] && len(byPage[page]) < maxPageBookmarks {
				byPage[page], seen[k] = append(byPage[page], block{text: title, level: level, at: page + 1}), true
			}
			walk(mark, level+1)
			next, err := p.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: p.doc, Bookmark: *mark})
			if err != nil {
				return
			}
			mark = next.Bookmark
		}
	}
	walk(nil, 1)
	return byPage
}

// bookmark returns no title for one that leads to no page.
func (p pdf) bookmark(mark references.FPDF_BOOKMARK) (title string, page int) {
	named, err := p.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: mark})
	if err != nil || len(named.Title) > maxPassage {
		return "", 0
	}
	target, err := p.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: p.doc, Bookmark: mark})
	if err != nil || target.Dest == nil {
		return "", 0
	}
	index, err := p.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: p.doc, Dest: *target.Dest})
	if err != nil {
		return "", 0
	}
	return oneLine(letters(named.Title)), index.Index
}

// sections cuts a page's text at the lines that spell its bookmarks. A bookmark that no line spells
// starts where the one before it ended, or with the page.
func sections(text string, page int, bookmarks []block) (blocks []block) {
	lines := strings.Split(text, "\n")
	var keys []string
	if len(bookmarks) > 0 {
		for _, line := range lines {
			keys = append(keys, headingKey(line))
		}
	}
	for _, heading := range bookmarks {
		if start, end := spelled(keys, headingKey(heading.text)); end > 0 {
			blocks = append(blocks, block{text: unwrap(lines[:start]), at: page})
			if printed := oneLine(unwrap(lines[start:end])); len(printed) > len(heading.text) {
				heading.text = printed // It has the section's number.
			}
			lines, keys = lines[end:], keys[end:]
		}
		blocks = append(blocks, heading)
	}
	return slices.DeleteFunc(append(blocks, block{text: unwrap(lines), at: page}), func(k block) bool { return blank(k.text) })
}

// spelled returns the first run of lines that makes up a heading, or an end of 0.
func spelled(lines []string, heading string) (start, end int) {
	const maxLines = 3
	for start, line := range lines {
		for end := start + 1; line != "" && strings.HasPrefix(heading, line) && end <= min(len(lines), start+maxLines); end++ {
			if strings.Join(lines[start:end], "") == heading {
				return start, end
			}
		}
	}
	return 0, 0
}

// headingKey drops what may differ between a bookmark and the page: case, space and the section's number.
func headingKey(text string) string {
	return strings.TrimLeft(strings.ToLower(strings.Join(strings.Fields(text), "")), "0123456789.")
}
