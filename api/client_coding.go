package api

import "context"

// Recall reads a record.Recalled into v.
func (c *Client) Recall(ctx context.Context, r Recollection, v any) error {
	return c.call(ctx, request{path: "/fractal/recall", body: r}, v)
}

// Assessor says where the text of a watch would go, if the caller started one now.
func (c *Client) Assessor(ctx context.Context) (a Assessor, err error) {
	err = c.call(ctx, request{path: "/assessor"}, &a)
	return a, err
}
