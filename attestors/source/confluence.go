package source

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
)

// emptyMarkup is what the editor leaves of a page whose text was all deleted.
var emptyMarkup = regexp.MustCompile(`^(?:</?(?:p|br)(?:\s[^>]*)?/?>|&nbsp;|[\s\pZ])*$`)

// page reads and digests a page's title and stored body. The version is left out, so that
// a text which is restored has the digest that it had.
func (f *fetch) page(ctx context.Context, at location) (Content, error) {
	var page struct {
		ID      string `json:"id"`
		Status  string `json:"status"`
		Title   string `json:"title"`
		Version struct {
			Number int `json:"number"`
		} `json:"version"`
		Body struct {
			Storage struct {
				Value string `json:"value"`
			} `json:"storage"`
		} `json:"body"`
	}
	u := *at.url
	u.Path, u.RawQuery = "/wiki/api/v2/pages/"+at.id, "body-format=storage"
	if err := f.getJSON(ctx, &u, &page); err != nil {
		return Content{}, err
	}
	switch {
	case page.ID != at.id || page.Version.Number < 1:
		return Content{}, unexpected(u.Host, "something other than page "+at.id)
	case page.Status != "current":
		return Content{}, fmt.Errorf("page %s on %s is archived, deleted or a draft; restore or publish it", at.id, u.Host)
	case emptyMarkup.MatchString(page.Body.Storage.Value):
		return Content{}, fmt.Errorf("page %s on %s is empty; write the text there", at.id, u.Host)
	}
	text, err := api.Canonical(map[string]string{"title": page.Title, "body": page.Body.Storage.Value})
	if err != nil {
		return Content{}, err
	}
	doc := Document{Digest: api.DigestOf(text), Revision: strconv.Itoa(page.Version.Number)}
	return Content{Document: doc, Name: page.Title, Data: []byte(page.Body.Storage.Value)}, nil
}
