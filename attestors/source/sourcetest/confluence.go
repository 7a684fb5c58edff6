package sourcetest

import (
	"net/http"
	"testing"
)

// PageID is the id of a [ConfluenceStandIn]'s page.
const PageID = "98311"

// A ConfluenceStandIn stands in for a Confluence Cloud site with one page.
type ConfluenceStandIn struct {
	Server
	// Address is the page's, as a browser shows it.
	Address             string
	title, body, status string
	version             int
}

// NewConfluenceStandIn serves version 1 of a page, whose body is in storage format.
func NewConfluenceStandIn(tb testing.TB, title, body string) *ConfluenceStandIn {
	c := &ConfluenceStandIn{title: title, body: body, status: "current", version: 1}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /wiki/api/v2/pages/"+PageID, c.page)
	// A page that is not permitted looks missing.
	c.start(tb, mux, Status(http.StatusNotFound))
	c.Address = c.URL + "/wiki/spaces/ART/pages/" + PageID + "/Procedure"
	return c
}

// Edit publishes a version with another body.
func (c *ConfluenceStandIn) Edit(body string) { c.publish(&c.body, body) }

// Rename publishes a version with another title.
func (c *ConfluenceStandIn) Rename(title string) { c.publish(&c.title, title) }

// SetStatus makes the page "archived", "trashed", "draft" or "current".
func (c *ConfluenceStandIn) SetStatus(status string) { c.publish(&c.status, status) }

func (c *ConfluenceStandIn) publish(part *string, value string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*part = value
	c.version++
}

func (c *ConfluenceStandIn) page(w http.ResponseWriter, r *http.Request) {
	body := object{}
	if r.FormValue("body-format") == "storage" {
		body["storage"] = object{"representation": "storage", "value": c.body}
	}
	writeJSON(w, http.StatusOK, object{
		"id": PageID, "status": c.status, "title": c.title, "spaceId": "65538",
		"version": object{"number": c.version, "minorEdit": false}, "body": body,
	})
}
