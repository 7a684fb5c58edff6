package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/api"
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

// evidence is an answer of the index.
type evidence[T any] struct {
	// Receipt is the digest of the canonical JSON of tool, arguments and answer, whose revisions are the checkouts.
	Receipt api.Digest `json:"receipt"`
	Answer  T          `json:",inline"`
}

func (s *server) status(ctx context.Context, in struct{}) (evidence[codeindex.Status], error) {
	return consult(ctx, s, "status", in, 1, func(int) (*codeindex.Status, *codeindex.Basis, error) {
		answer, err := s.index.Status(ctx)
		return &answer, &answer.Basis, err
	})
}

func (s *server) query(ctx context.Context, in codeindex.Query) (evidence[codeindex.Answer], error) {
	return consult(ctx, s, "query", in, in.Limit, func(limit int) (*codeindex.Answer, *codeindex.Basis, error) {
		in.Limit = limit
		answer, err := s.index.Query(ctx, in)
		return &answer, &answer.Basis, err
	})
}

func (s *server) impact(ctx context.Context, in codeindex.Change) (evidence[codeindex.Impact], error) {
	return consult(ctx, s, "impact", in, in.Limit, func(limit int) (*codeindex.Impact, *codeindex.Basis, error) {
		in.Limit = limit
		answer, err := s.index.Impact(ctx, in)
		return &answer, &answer.Basis, err
	})
}

// consult refreshes the index, asks it under ever lower limits until the answer fits, and journals the receipt.
func consult[T any](ctx context.Context, s *server, tool string, arguments any, limit int, ask func(limit int) (*T, *codeindex.Basis, error)) (e evidence[T], _ error) {
	behind := s.index.freshen(ctx, s.Wait)
	if behind != nil && !errors.Is(behind, errIndexing) {
		return e, behind
	}
	wanted := cmp.Or(limit, codeindex.DefaultLimit)
	for limit = wanted; limit > 0; limit = limit * 2 / 3 {
		answer, basis, err := ask(limit)
		if err != nil {
			return e, errors.Join(err, behind)
		}
		if behind != nil && basis.Stale {
			basis.Notes = append(basis.Notes, "The index is still being built; ask again shortly.")
		}
		if limit < wanted {
			basis.Notes = append(basis.Notes, fmt.Sprintf("Each list is cut to %d to fit; ask about less to see the rest.", limit))
		}
		covered, err := api.Canonical(map[string]any{"tool": tool, "arguments": arguments, "answer": answer})
		if err != nil {
			return e, err
		}
		if e = (evidence[T]{api.DigestOf(covered), *answer}); fits(e) {
			return e, s.journal(tool, e.Receipt, basis.Revisions)
		}
	}
	return e, fmt.Errorf("even the shortest answer has over %d bytes; ask about less, or about fewer repositories", MaxAnswer)
}

// journal keeps a receipt under the state that was indexed, so a stale answer is no evidence about the present one.
func (s *server) journal(tool string, receipt api.Digest, revisions []codeindex.Revision) error {
	for _, r := range revisions {
		if r.State == "" {
			continue // it was never indexed
		}
		if err := s.Home.Journal(r.Name, home.Receipt{Tool: tool, Digest: receipt, State: r.State, At: time.Now()}); err != nil {
			return fmt.Errorf("the answer's receipt cannot be kept: %w", err)
		}
	}
	return nil
}
