package api

import (
	"context"
	"net/url"
	"strconv"
)

// A Listing asks for one page of records. The zero value has no filter, and the longest page.
type Listing struct {
	State  string
	Prefix string // of their ids
	Cursor string
	// Presence and Provider are for agents alone.
	Presence, Provider string
	Limit              int
	// Types is for principals alone, and has commas between them.
	Types string
	// Collection is for sources alone.
	Collection string
	// Newest reverses the order of ids. Those that Fabric makes up are in order of time.
	Newest bool
}

func (l Listing) encode() string {
	values := url.Values{"state": {l.State}, "prefix": {l.Prefix}, "cursor": {l.Cursor}, "presence": {l.Presence}, "provider": {l.Provider}, "type": {l.Types}}
	if l.Collection != "" {
		values.Set("collection", l.Collection)
	}
	if l.Limit > 0 {
		values.Set("limit", strconv.Itoa(l.Limit))
	}
	if l.Newest {
		values.Set("order", "newest")
	}
	return values.Encode()
}

// ListPage returns one page of [List].
func ListPage[T any](ctx context.Context, c *Client, kind string, l Listing) (page Page[T], err error) {
	err = c.call(ctx, request{path: "/records/" + url.PathEscape(kind) + "?" + l.encode()}, &page)
	return page, err
}

// InventoryPage returns one page of [Inventory].
func InventoryPage[T any](ctx context.Context, c *Client, kind string, l Listing) (page Page[T], err error) {
	err = c.call(ctx, request{path: "/readiness/" + url.PathEscape(kind) + "?" + l.encode()}, &page)
	return page, err
}

// Providers reads into v, a slice of record.Provider, how each stands across the fleet.
func (c *Client) Providers(ctx context.Context, v any) error {
	return c.call(ctx, request{path: "/providers"}, v)
}

// A Role is one that the policy in force defines.
type Role struct {
	Name string `json:"name"`
	Type string `json:"type" doc:"Of the principals that can hold it."`
}

// Roles lists them, with people's first.
func (c *Client) Roles(ctx context.Context) (roles []Role, err error) {
	err = c.call(ctx, request{path: "/roles"}, &roles)
	return roles, err
}
