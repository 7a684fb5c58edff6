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

// page digests a page's title and stored body. The version is left out, so that a text
// which is restored has the digest that it had.
func (f *fetch) page(ctx context.Context, at location) (Document, error) {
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
	u.Path, u.RawQuery = "/wiki/api/v2/pages/"+at.page, "body-format=storage"
	if err := f.getJSON(ctx, &u, &page); err != nil {
		return Document{}, err
	}
	switch {
	case page.ID != at.page || page.Version.Number < 1:
		return Document{}, unexpected(u.Host, "something other than page "+at.page)
	case page.Status != "current":
		return Document{}, fmt.Errorf("page %s on %s is archived, deleted or a draft; restore or publish it", at.page, u.Host)
	case emptyMarkup.MatchString(page.Body.Storage.Value):
		return Document{}, fmt.Errorf("page %s on %s is empty; write the procedure there", at.page, u.Host)
	}
	text, err := api.Canonical(map[string]string{"title": page.Title, "body": page.Body.Storage.Value})
	if err != nil {
		return Document{}, err
	}
	return Document{Digest: api.DigestOf(text), Revision: strconv.Itoa(page.Version.Number)}, nil
}
