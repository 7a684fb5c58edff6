package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/api"
)

// glance is how long a call then takes to read the index as it was last saved. With [DefaultWait] it is under a minute.
const glance = 20 * time.Second

// evidence is an answer of the index.
type evidence[T any] struct {
	// Receipt is the digest of the canonical JSON of tool, arguments and answer, whose revisions are the checkouts.
	Receipt api.Digest `json:"receipt"`
	Answer  T          `json:",embed"` //nolint:staticcheck // the option is this JSON package's, not the standard library's

	basis codeindex.Basis
}

// A question is one call of a tool of the index.
type question[T any] struct {
	tool      string
	arguments any
	limit     int
	// ask returns an answer, and the basis that is in it.
	ask func(ctx context.Context, ix *codeindex.Index, refresh bool, limit int) (*T, *codeindex.Basis, error)
}

// consult answers from a refreshed index or, if that takes too long, from the last one. It journals a fresh answer's receipt.
func (q question[T]) consult(ctx context.Context, s *server) (evidence[T], error) {
	e, err := inTurn(ctx, s.index, s.Wait, func(ctx context.Context, ix *codeindex.Index) (evidence[T], error) {
		return q.answer(ctx, ix, true)
	})
	if errors.Is(err, errIndexing) {
		e, err = q.answerAsSaved(ctx, s)
	}
	if err != nil || e.basis.Stale {
		return e, err
	}
	for _, r := range e.basis.Revisions {
		if err := s.Home.Journal(r.Name, home.Receipt{Tool: q.tool, Digest: e.Receipt, State: r.State, At: time.Now()}); err != nil {
			return e, fmt.Errorf("the answer's receipt cannot be kept: %w", err)
		}
	}
	return e, nil
}

// answerAsSaved opens an index of its own, since one that is refreshing answers nothing until it is done.
func (q question[T]) answerAsSaved(ctx context.Context, s *server) (e evidence[T], _ error) {
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	ix, err := codeindex.Open(ctx, s.Home.Dir, s.Folders...)
	if err == nil {
		e, err = q.answer(ctx, ix, false)
	}
	if err != nil {
		return e, errors.Join(errIndexing, err)
	}
	return e, nil
}

// answer asks under ever lower limits until the answer fits.
func (q question[T]) answer(ctx context.Context, ix *codeindex.Index, refresh bool) (e evidence[T], _ error) {
	wanted := cmp.Or(q.limit, codeindex.DefaultLimit)
	for limit := wanted; limit > 0; limit = limit * 2 / 3 {
		answer, basis, err := q.ask(ctx, ix, refresh, limit)
		if err != nil {
			return e, err
		}
		if !refresh && basis.Stale {
			basis.Notes = append(basis.Notes, "The index is still being built; ask again shortly.")
		}
		if limit < wanted {
			basis.Notes = append(basis.Notes, fmt.Sprintf("Each list is cut to %d to fit; ask about less to see the rest.", limit))
		}
		covered, err := api.Canonical(map[string]any{"tool": q.tool, "arguments": q.arguments, "answer": answer})
		if e = (evidence[T]{api.DigestOf(covered), *answer, *basis}); err != nil || fits(e) {
			return e, err
		}
	}
	return e, fmt.Errorf("even the shortest answer has over %d bytes; ask about less, or about fewer repositories", MaxAnswer)
}
