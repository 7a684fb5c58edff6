package tools

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

// maxLimit is about as many items as one answer can hold.
const maxLimit = 200

func (s *server) addIndex() {
	limit := count(fmt.Sprintf("The most items in each list. Default: %d.", codeindex.DefaultLimit), maxLimit)
	add(s, &mcp.Tool{
		Name: "fabric_status", Annotations: reads(), InputSchema: object(schema{}),
		Description: "Refresh the code index, and give its scope, revision and freshness. Call it first, before fabric_query and fabric_impact.",
	}, s.status)
	add(s, &mcp.Tool{
		Name: "fabric_query", Annotations: reads(),
		Description: "Find symbols in Go, TypeScript, Python and C#, with their callers, callees, imports or tests. " +
			"An edge is exact, or by_name and possibly wrong. An empty answer does not show that nothing exists.",
		InputSchema: object(schema{
			"text":    text("A name (Close, Cart.Close), FILE:NAME, a file, or words."),
			"include": list("What to list with each symbol.", choice("", codeindex.Callers, codeindex.Callees, codeindex.Imports, codeindex.Tests)),
			"limit":   limit,
		}, "text"),
	}, s.query)
	add(s, &mcp.Tool{
		Name: "fabric_impact", Annotations: reads(),
		Description: "Say what a change touches: one to the given symbols and files or, with neither, all that differs from base. It is evidence, and permits nothing.",
		InputSchema: object(schema{
			"view": choice("code_review (the default): what to read. validation_planning: which tests to run. feature_impact: what depends on it. "+
				"root_cause: where its fault may come from. release_risk: what could break.", codeindex.Views()...),
			"symbols": list("Names, as in Cart.Close.", text("")),
			"files":   list("Paths from the top of the repository.", text("")),
			"base":    optional("A Git revision. Default: HEAD, which gives the uncommitted change."),
			"limit":   limit,
		}),
	}, s.impact)
}

func (s *server) status(ctx context.Context, in struct{}) (evidence[codeindex.Status], error) {
	ask := func(ctx context.Context, ix *codeindex.Index, refresh bool, _ int) (*codeindex.Status, *codeindex.Basis, error) {
		status := ix.Status
		if refresh {
			status = ix.Refresh
		}
		answer, err := status(ctx)
		return &answer, &answer.Basis, err
	}
	return question[codeindex.Status]{"status", in, 1, ask}.consult(ctx, s)
}

func (s *server) query(ctx context.Context, in codeindex.Query) (evidence[codeindex.Answer], error) {
	ask := func(ctx context.Context, ix *codeindex.Index, refresh bool, limit int) (*codeindex.Answer, *codeindex.Basis, error) {
		q := in
		q.Refresh, q.Limit = refresh, limit
		answer, err := ix.Query(ctx, q)
		return &answer, &answer.Basis, err
	}
	return question[codeindex.Answer]{"query", in, in.Limit, ask}.consult(ctx, s)
}

func (s *server) impact(ctx context.Context, in codeindex.Change) (evidence[codeindex.Impact], error) {
	ask := func(ctx context.Context, ix *codeindex.Index, refresh bool, limit int) (*codeindex.Impact, *codeindex.Basis, error) {
		c := in
		c.Refresh, c.Limit = refresh, limit
		answer, err := ix.Impact(ctx, c)
		return &answer, &answer.Basis, err
	}
	return question[codeindex.Impact]{"impact", in, in.Limit, ask}.consult(ctx, s)
}
