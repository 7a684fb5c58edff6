package source

import (
	"context"
	"time"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// Content is what was read at an address.
type Content struct {
	// Document has the digest that [Client.Procedure] gives for the same address.
	Document
	// Name is the file's, or the title of the page or the spreadsheet.
	Name string
	// MediaType is a URL's Content-Type, with its charset. The other kinds have none.
	MediaType string
	// Data is the file, or a Confluence page's body in storage format. A spreadsheet has none.
	Data []byte
	// Tabs are a spreadsheet's visible sheets, in order.
	Tabs []Tab
}

// A Tab is one sheet of a spreadsheet, with its values as they are shown.
type Tab struct {
	Name string
	Grid rows.Grid
}

// Read fetches the content at any address that [Locate] takes. With an error, only Hosts is set.
func (c *Client) Read(ctx context.Context, address string) (Content, error) {
	at, err := locate(address)
	if err != nil {
		return Content{}, err
	}
	return c.read(ctx, at, contentTimeout, maxContentBytes)
}

func (c *Client) read(ctx context.Context, at location, timeout time.Duration, maxBytes int) (content Content, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	f := &fetch{client: c, maxBytes: maxBytes}
	switch at.kind {
	case KindConfluence:
		content, err = f.page(ctx, at)
	case KindGit:
		content, err = f.committed(ctx, at)
	case KindSheet:
		content, err = f.spreadsheet(ctx, at)
	default:
		content, err = f.file(ctx, at)
	}
	content.Hosts = f.hosts
	return content, err
}
