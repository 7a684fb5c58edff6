package source

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

var passwordField = regexp.MustCompile(`(?i)<input\b[^>]*\stype\s*=\s*["']?password\b`)

// file reads the bytes at a URL, and digests them as sha256sum would.
func (f *fetch) file(ctx context.Context, at location) (Content, error) {
	r, err := f.get(ctx, at.url, http.Header{})
	if err != nil {
		return Content{}, err
	}
	// Taken by mistake, a login page would stay the same whatever became of the text behind it.
	if r.is("text/html") && passwordField.Match(r.body) {
		return Content{}, fmt.Errorf("%s answered with a login page; %s", r.host, loginHint(r.host))
	}
	doc := Document{Digest: api.DigestOf(r.body)}
	if modified, err := http.ParseTime(r.header.Get("Last-Modified")); err == nil {
		doc.Revision = modified.UTC().Format(time.RFC3339)
	}
	name := api.Printable(path.Base(at.url.Path))
	if name == "/" {
		name = at.url.Hostname()
	}
	return Content{Document: doc, Name: name, MediaType: r.header.Get("Content-Type"), Data: r.body}, nil
}
