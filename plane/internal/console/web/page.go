package web

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
)

// liveWait is how long a live page may go without being drawn again. Presence and time move outside the log.
const liveWait = 15 * time.Second

// Page answers with content in the console's frame.
func (v *Visit) Page(page ui.Page, content templ.Component) error {
	return v.render(http.StatusOK, ui.Whole(v.frame(), page, content))
}

// PageAt answers a form with the page at an address, where a redirect would lose what only this request has.
func (v *Visit) PageAt(address string, page ui.Page, content templ.Component) (err error) {
	if v.view.Here, err = url.Parse(address); err != nil {
		return err
	}
	v.view.Instead = address
	return v.Page(page, content)
}

// Bare answers with content alone.
func (v *Visit) Bare(page ui.Page, content templ.Component) error {
	return v.render(http.StatusOK, ui.Bare(page, content))
}

func (v *Visit) frame() ui.Frame {
	frame := ui.Frame{Status: v.Glance}
	for i, s := range v.site.sections {
		if s.Title == "" {
			continue
		}
		place := ui.Place{Link: ui.Link{Text: s.Title, URL: v.Path(s.Home)}, Icon: s.Icon, Current: &v.site.sections[i] == v.section}
		if s.Count != nil {
			place.Count = s.Count(v.Glance)
		}
		frame.Places = append(frame.Places, place)
	}
	frame.Flash = v.takeFlash()
	return frame
}

// render draws all of a page before it sends any, so that an error is a page too.
func (v *Visit) render(status int, page templ.Component) error {
	var html bytes.Buffer
	if v.view.Failed != nil {
		_ = page.Render(v.Ctx, io.Discard) // to learn whether the form is still there
	}
	if err := page.Render(v.Ctx, &html); err != nil {
		return err
	}
	if v.view.Failed != nil && status == http.StatusOK {
		status = http.StatusUnprocessableEntity
	}
	v.Writer.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.Writer.WriteHeader(status)
	_, _ = v.Writer.Write(plainly(html.Bytes())) // the browser has gone
	return nil
}

// pieces finds what must stay as it is, which is controls, attributes and the end of a line, and between
// those each character that is not plain ASCII. No text or attribute holds a bare angle bracket.
var pieces = regexp.MustCompile(`<textarea[^<]*|<[^>]*>|\r\n|\r</[^>]*>|[^ -~\n\t]`)

// plainly spells out the characters that would not be seen, so that what a person reads is what is there.
func plainly(html []byte) []byte {
	if !bytes.ContainsFunc(html, func(r rune) bool { return r != '\n' && r != '\t' && api.Unseen(r) }) {
		return html
	}
	return pieces.ReplaceAllFunc(html, func(piece []byte) []byte {
		if utf8.RuneCount(piece) > 1 {
			return piece
		}
		return []byte(api.Printable(string(piece)))
	})
}

// Download starts an answer that is a file to save. Write it to [Visit.Writer].
func (v *Visit) Download(name, contentType string) {
	v.Writer.Header().Set("Content-Type", contentType)
	v.Writer.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// changes answers once the log has more entries than a live page showed, or after a while.
func changes(v *Visit) error {
	entries, err := strconv.ParseInt(v.Value("entries"), 10, 64)
	if err != nil {
		return api.Invalidf("entries must be a whole number")
	}
	wait, cancel := context.WithTimeout(v.Ctx, liveWait)
	defer cancel()
	if entries >= v.Glance.Entries {
		for range v.Events(wait, entries) {
			break
		}
	}
	v.Writer.WriteHeader(http.StatusNoContent)
	return nil
}
