package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/rows"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
)

// spreadsheet reads the visible sheets through version 4 of the API. That gives no revision,
// so only the digest shows a change.
func (f *fetch) spreadsheet(ctx context.Context, at location) (Content, error) {
	title, names, err := f.outline(ctx, at)
	if err != nil {
		return Content{}, explainSheets(err)
	}
	var tabs []Tab
	for batch := range slices.Chunk(names, sheetsPerRequest) {
		more, err := f.tabs(ctx, at, batch)
		if err != nil {
			return Content{}, explainSheets(err)
		}
		if tabs = append(tabs, more...); f.received > f.maxBytes {
			return Content{}, f.tooLarge(at.url.Host)
		}
	}
	if !slices.ContainsFunc(tabs, Tab.filled) {
		return Content{}, fmt.Errorf("spreadsheet %s is empty; fill in a sheet, or unhide one", at.id)
	}
	digested := make([]map[string]any, len(tabs))
	for i, tab := range tabs {
		digested[i] = map[string]any{"name": tab.Name, "rows": tab.Grid}
	}
	text, err := api.Canonical(map[string]any{"title": title, "tabs": digested})
	if err != nil {
		return Content{}, err
	}
	return Content{Document: Document{Digest: api.DigestOf(text)}, Name: title, Tabs: tabs}, nil
}

// outline returns a spreadsheet's title, and the names of the visible sheets that have cells.
func (f *fetch) outline(ctx context.Context, at location) (title string, names []string, err error) {
	type properties struct {
		Title  string `json:"title"`
		Hidden bool   `json:"hidden"`
		Type   string `json:"sheetType"`
	}
	var reply struct {
		ID         string     `json:"spreadsheetId"`
		Properties properties `json:"properties"`
		Sheets     []struct {
			Properties properties `json:"properties"`
		} `json:"sheets"`
	}
	u := *at.url
	u.Path = sheetsAPIPath + at.id
	u.RawQuery = url.Values{"fields": {"spreadsheetId,properties(title),sheets(properties(title,hidden,sheetType))"}}.Encode()
	if err := f.getJSON(ctx, &u, &reply); err != nil {
		return "", nil, err
	}
	if reply.ID != at.id {
		return "", nil, unexpected(u.Host, "something other than spreadsheet "+at.id)
	}
	for _, sheet := range reply.Sheets {
		if p := sheet.Properties; p.Type == "GRID" && !p.Hidden {
			names = append(names, p.Title)
		}
	}
	return reply.Properties.Title, names, nil
}

// tabs reads several sheets at once, since Google allows an account 60 requests a minute.
func (f *fetch) tabs(ctx context.Context, at location, names []string) ([]Tab, error) {
	var reply struct {
		Ranges []struct {
			Values rows.Grid `json:"values"`
		} `json:"valueRanges"`
	}
	query := url.Values{"valueRenderOption": {"FORMATTED_VALUE"}, "prettyPrint": {"false"}}
	for _, name := range names {
		query.Add("ranges", google.Range(name))
	}
	u := *at.url
	u.Path, u.RawQuery = sheetsAPIPath+at.id+"/values:batchGet", query.Encode()
	if err := f.getJSON(ctx, &u, &reply); err != nil {
		return nil, err
	}
	if len(reply.Ranges) != len(names) {
		return nil, unexpected(u.Host, "other sheets than were asked for")
	}
	tabs := make([]Tab, len(names))
	for i, name := range names {
		tabs[i] = Tab{name, reply.Ranges[i].Values}
	}
	return tabs, nil
}

func (t Tab) filled() bool {
	return slices.ContainsFunc(t.Grid, func(row []any) bool {
		return slices.ContainsFunc(row, func(cell any) bool { return strings.TrimSpace(rows.Spell(cell)) != "" })
	})
}

// explainSheets adds the usual causes of a status, since Google's own words are not quoted.
func explainSheets(err error) error {
	e, answered := errors.AsType[*statusError](err)
	switch {
	case answered && e.status == http.StatusForbidden && e.sent != (Credential{}):
		return fmt.Errorf("%w (share the spreadsheet with the account, and enable the Sheets API in its project)", err)
	case answered && e.status == http.StatusBadRequest:
		return fmt.Errorf("%w (an Excel file in Drive must first be saved as Google Sheets)", err)
	}
	return err
}
