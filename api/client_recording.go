package api

import (
	"context"
	"net/url"
	"strconv"
)

// RecordingState reads a record.RecordingState into v. Unlike [Client.Get], it answers the workstation that makes it too.
func (c *Client) RecordingState(ctx context.Context, id string, v any) error {
	return c.call(ctx, request{path: "/recordings/" + url.PathEscape(id) + "/state"}, v)
}

// A StepQuery selects a page of a recording's steps.
type StepQuery struct {
	Skip, Limit int
	// Step is a step's number, or the start of its digest. It selects that one alone.
	Step string
	// Exact leaves out the steps that can never run.
	Exact bool
}

// TaskWorkspace reads a record.TaskWorkspace into v.
func (c *Client) TaskWorkspace(ctx context.Context, id string, q StepQuery, v any) error {
	query := url.Values{"skip": {strconv.Itoa(q.Skip)}, "step": {q.Step}, "exact": {strconv.FormatBool(q.Exact)}}
	if q.Limit > 0 {
		query.Set("limit", strconv.Itoa(q.Limit))
	}
	return c.call(ctx, request{path: "/recordings/" + url.PathEscape(id) + "/workspace?" + query.Encode()}, v)
}
