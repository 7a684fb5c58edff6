package httpapi

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
)

func policyRoutes(huma.Registry) []route {
	return []route{
		{
			id: "policy", path: "/policy", summary: "The files of a bundle.",
			query:   map[string]string{"bundle": "The digest of one that was in force or was asked for. Default: the one in force."},
			replies: []any{engine.Files{}}, serve: (*server).policy,
		},
	}
}

func (*server) policy(c *call) (any, error) {
	bundle, err := c.Bundle(c.Context())
	if err != nil {
		return nil, err
	}
	digest := bundle.Blob.Digest
	if asked := c.URL.Query().Get("bundle"); asked != "" {
		if digest, err = api.ParseDigest(asked); err != nil {
			return nil, api.Invalidf("%v", err)
		}
	}
	if err := c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: record.KindPolicy, ID: string(digest)}}); err != nil {
		return nil, err
	}
	return policy.Stored(c.Context(), c.Workspace.Workspace, digest)
}
