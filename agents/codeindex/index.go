// Package codeindex knows the symbols, callers, imports and tests of some working trees.
package codeindex

import (
	"context"
	"errors"
)

// The bounds of each list in an answer.
const (
	DefaultLimit = 25
	MaxLimit     = 1000
)

var errUnbuilt = errors.New("the code index is not built yet")

// An Index is safe for concurrent use, and holds nothing that must be closed.
type Index struct{}

// Open returns the index of the repositories that the folders are in, or of the current one. It is kept in home. Open indexes nothing.
func Open(ctx context.Context, home string, folders ...string) (*Index, error) { return &Index{}, nil }

// Refresh analyses what has changed.
func (ix *Index) Refresh(ctx context.Context) (Status, error) { return Status{}, errUnbuilt }

// Status says what is indexed, and whether that is fresh. Like Query and Impact, it does not refresh.
func (ix *Index) Status(ctx context.Context) (Status, error) { return Status{}, errUnbuilt }

// Query finds symbols.
func (ix *Index) Query(ctx context.Context, q Query) (Answer, error) { return Answer{}, errUnbuilt }

// Impact gives one view of a change.
func (ix *Index) Impact(ctx context.Context, c Change) (Impact, error) { return Impact{}, errUnbuilt }
