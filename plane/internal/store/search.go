package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"

	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// ErrNoScope is returned by each method of [Search] for a [Scope] that is not whole.
var ErrNoScope = errors.New("a search needs its workspace and its corpus")

// A Scope is one index. Nothing is read or written outside it.
type Scope struct{ Workspace, Corpus string }

var plainName = regexp.MustCompile(`^[a-z0-9-]{1,64}$`)

// Check refuses a scope that is not whole, and any name of a segment or a space that is not plain.
func (s Scope) Check(names ...string) error {
	if s.Workspace == "" || !column.Storable(s.Workspace) || !plainName.MatchString(s.Corpus) {
		return ErrNoScope
	}
	for _, name := range names {
		if !plainName.MatchString(name) {
			return fmt.Errorf("%.80q cannot name a part of an index", name)
		}
	}
	return nil
}

// MaxDimensions is pgvector's limit, so that both stores take the same.
const MaxDimensions = 16000

// CheckVectors refuses any that is not of unit length, or has other dimensions than its space, which it returns.
// A space of 0 dimensions is new, and takes those of its first vector.
func CheckVectors(dimensions int, vectors iter.Seq[[]float32]) (int, error) {
	for vector := range vectors {
		if dimensions == 0 {
			dimensions = len(vector)
		}
		var squares float64
		for _, x := range vector {
			squares += float64(x) * float64(x)
		}
		switch {
		case len(vector) == 0 || len(vector) > MaxDimensions:
			return 0, fmt.Errorf("a vector has %d dimensions, and may have from 1 to %d", len(vector), MaxDimensions)
		case len(vector) != dimensions:
			return 0, fmt.Errorf("a vector has %d dimensions, and its space %d", len(vector), dimensions)
		case math.IsNaN(squares) || math.Abs(squares-1) > 1e-3:
			return 0, fmt.Errorf("a vector has the length %g, and not 1", math.Sqrt(squares))
		}
	}
	return dimensions, nil
}

// Search keeps indexes. They are derived data: no decision reads them, and they can be made again.
//
// An index is a manifest, which changes by compare-and-swap, the segments that it lists, which never
// change, and spaces of vectors. All that has been put is durable, and what is dropped is removed.
type Search interface {
	// Manifest returns the latest. That of a new index is the zero value.
	Manifest(context.Context, Scope) (Manifest, error)
	// Promote stores a manifest if its generation is the next. Of calls that race, one succeeds.
	Promote(context.Context, Scope, Manifest) (promoted bool, err error)

	// PutSegment stores all the parts of a new segment, which has at least one, or none of them. A name in use is an error.
	PutSegment(ctx context.Context, s Scope, segment string, parts [][]byte) error
	// Parts returns some in the order asked, or [ErrNotFound] if any is missing.
	Parts(context.Context, Scope, []Part) ([][]byte, error)
	// Segments lists those that are stored, whether or not a manifest does.
	Segments(context.Context, Scope) ([]string, error)
	DropSegment(ctx context.Context, s Scope, segment string) error

	// Vectorless says why the store cannot keep vectors, or nothing. PutVectors and Nearest then fail.
	Vectorless() string
	// PutVectors stores some of unit length, with as many dimensions as the space's others, or else none. A key that has one keeps it.
	PutVectors(ctx context.Context, s Scope, space string, vectors map[int64][]float32) error
	// Keys lists those of a space's vectors.
	Keys(ctx context.Context, s Scope, space string) ([]int64, error)
	// Nearest returns the k nearest to a vector of unit length, nearest first, or all if there are fewer. Unless among is nil,
	// it looks only at those keys. The cosines are exact. Of very many vectors, a store may miss a few of the nearest.
	Nearest(ctx context.Context, s Scope, space string, to []float32, k int, among []int64) ([]Near, error)
	DropVectors(ctx context.Context, s Scope, space string, keys []int64) error
	// Spaces lists those that have vectors, and perhaps some that had.
	Spaces(context.Context, Scope) ([]string, error)
	DropSpace(ctx context.Context, s Scope, space string) error
}

// A Manifest says what an index is made of. Generations count from 1.
type Manifest struct {
	Generation int64
	Data       []byte
}

// A Part is one of a segment's, counted from 0.
type Part struct {
	Segment string
	N       int
}

// A Near is a vector that a search found.
type Near struct {
	Key    int64
	Cosine float32
}
