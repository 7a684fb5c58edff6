package storetest

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

var docs = store.Scope{Workspace: "w", Corpus: "docs"}

// lists returns a check that a call gave these, in any order.
func lists[T string | int64](t *testing.T, want ...T) func([]T, error) {
	return func(got []T, err error) {
		t.Helper()
		is(t, slices.Sorted(slices.Values(want)))(slices.Sorted(slices.Values(got)), err)
	}
}

func chunks(texts ...string) (parts [][]byte) {
	for _, text := range texts {
		parts = append(parts, []byte(text))
	}
	return parts
}

func partsOf(segment string, numbers ...int) (parts []store.Part) {
	for _, n := range numbers {
		parts = append(parts, store.Part{Segment: segment, N: n})
	}
	return parts
}

// named calls each method that names a segment or a space, and returns their errors.
func named(ctx context.Context, x store.Search, s store.Scope, name string) map[string]error {
	errs := map[string]error{
		"PutSegment": x.PutSegment(ctx, s, name, chunks("a")), "DropSegment": x.DropSegment(ctx, s, name),
		"PutVectors": x.PutVectors(ctx, s, name, vectors{1: {1}}), "DropVectors": x.DropVectors(ctx, s, name, nil),
		"DropSpace": x.DropSpace(ctx, s, name),
	}
	_, errs["Parts"] = x.Parts(ctx, s, partsOf(name, 0))
	_, errs["Keys"] = x.Keys(ctx, s, name)
	_, errs["Nearest"] = x.Nearest(ctx, s, name, []float32{1}, 1, nil)
	return errs
}

func TestSearchNeedsAWholeScope(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x := t.Context(), open().Search()
		for _, s := range []store.Scope{
			{}, {Workspace: "w"}, {Corpus: "docs"}, {Workspace: "w\x00", Corpus: "docs"}, {Workspace: "\xff", Corpus: "docs"},
			{Workspace: "w", Corpus: "Docs"}, {Workspace: "w", Corpus: ".."},
		} {
			errs := named(ctx, x, s, "a")
			_, errs["Manifest"] = x.Manifest(ctx, s)
			_, errs["Promote"] = x.Promote(ctx, s, store.Manifest{Generation: 1})
			_, errs["Segments"] = x.Segments(ctx, s)
			_, errs["Spaces"] = x.Spaces(ctx, s)
			for method := range reflect.TypeFor[store.Search]().Methods() {
				if err := errs[method.Name]; method.Name != "Vectorless" && !errors.Is(err, store.ErrNoScope) {
					t.Errorf("%s in %q: got error %v", method.Name, s, err)
				}
			}
			if _, err := x.Parts(ctx, s, nil); !errors.Is(err, store.ErrNoScope) {
				t.Errorf("no parts in %q: got error %v", s, err)
			}
		}
	})
}

func TestSearchNamesArePlain(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		x := open().Search()
		for _, name := range []string{"", "A", "../a", "a.b", "a\x00", "a\n", strings.Repeat("a", 65)} {
			for method, err := range named(t.Context(), x, docs, name) {
				if err == nil || !strings.Contains(err.Error(), "cannot name") {
					t.Errorf("%s of %q: got error %v", method, name, err)
				}
			}
		}
	})
}

func TestManifestsFollowInOrder(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x := t.Context(), open().Search()
		promote := func(generation int64, data string) (bool, error) {
			return x.Promote(ctx, docs, store.Manifest{Generation: generation, Data: []byte(data)})
		}
		for next := int64(1); next <= 3; next++ {
			for _, wrong := range []int64{-1, 0, next - 1, next + 1, math.MaxInt64} {
				is(t, false)(promote(wrong, "wrong"))
			}
			if next == 1 {
				is(t, store.Manifest{})(x.Manifest(ctx, docs))
			}
			data := strings.Repeat("\x00\xff", int(3-next)*50_000)
			is(t, true)(promote(next, data))
			is(t, store.Manifest{Generation: next, Data: []byte(data)})(x.Manifest(ctx, docs))
		}
		is(t, true)(x.Promote(ctx, docs, store.Manifest{Generation: 4}))
	})
}

// winner has eight calls race, and returns the one that succeeded.
func winner(t *testing.T, call func(i int) bool) byte {
	t.Helper()
	var racing sync.WaitGroup
	var wins, last atomic.Int64
	for i := range 8 {
		racing.Go(func() {
			if call(i) {
				wins.Add(1)
				last.Store(int64(i))
			}
		})
	}
	if racing.Wait(); wins.Load() != 1 {
		t.Fatalf("%d calls succeeded", wins.Load())
	}
	return byte(last.Load())
}

func TestOneOfARaceWins(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, both := t.Context(), planes(open)
		for generation := int64(1); generation <= 5; generation++ {
			won := winner(t, func(i int) bool {
				promoted, err := both[i%2].Search().Promote(ctx, docs, store.Manifest{Generation: generation, Data: []byte{byte(i)}})
				is(t, 0)(0, err)
				return promoted
			})
			is(t, store.Manifest{Generation: generation, Data: []byte{won}})(both[0].Search().Manifest(ctx, docs))
		}

		won := winner(t, func(i int) bool {
			return both[i%2].Search().PutSegment(ctx, docs, "a", slices.Repeat([][]byte{{byte(i)}}, i+1)) == nil
		})
		is(t, [][]byte{{won}, {won}})(both[0].Search().Parts(ctx, docs, partsOf("a", 0, int(won))))
		absent(t)(both[0].Search().Parts(ctx, docs, partsOf("a", int(won)+1)))
	})
}

func TestPartsComeInTheOrderAsked(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x, large := t.Context(), open().Search(), bytes.Repeat([]byte{0, 0xff}, 200_000)
		must(t, x.PutSegment(ctx, docs, "a", [][]byte{nil, []byte("a1"), large, {}}))
		must(t, x.PutSegment(ctx, docs, "b", chunks("b0")))
		is(t, chunks("", string(large), "b0", "a1", "", "a1"))(x.Parts(ctx, docs, slices.Concat(partsOf("a", 3, 2), partsOf("b", 0), partsOf("a", 1, 0, 1))))
		is(t, chunks())(x.Parts(ctx, docs, nil))
		for _, n := range []int{-1, 4, math.MaxInt, math.MinInt} {
			absent(t)(x.Parts(ctx, docs, partsOf("a", 1, n)))
		}
		absent(t)(x.Parts(ctx, docs, slices.Concat(partsOf("a", 1), partsOf("c", 0))))
	})
}

func TestSegmentsNeverChangeUntilDropped(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x, longest := t.Context(), open().Search(), strings.Repeat("z", 64)
		lists[string](t)(x.Segments(ctx, docs))
		must(t, x.DropSegment(ctx, docs, "a"))
		for _, name := range []string{"a", "a-1", "-", "manifest", longest} {
			must(t, x.PutSegment(ctx, docs, name, chunks("first", "second")))
		}
		if x.PutSegment(ctx, docs, "a", chunks("x", "y", "z")) == nil {
			t.Error("a segment was put twice")
		}
		if x.PutSegment(ctx, docs, "empty", nil) == nil {
			t.Error("a segment was put without parts")
		}
		is(t, chunks("first", "second"))(x.Parts(ctx, docs, partsOf("a", 0, 1)))
		absent(t)(x.Parts(ctx, docs, partsOf("a", 2)))
		lists(t, "a", "a-1", "-", "manifest", longest)(x.Segments(ctx, docs))
		lists[string](t)(x.Spaces(ctx, docs))
		is(t, store.Manifest{})(x.Manifest(ctx, docs))

		must(t, x.DropSegment(ctx, docs, "a"))
		absent(t)(x.Parts(ctx, docs, partsOf("a", 0)))
		lists(t, "a-1", "-", "manifest", longest)(x.Segments(ctx, docs))
	})
}

// An index is one of each thing, under the same names and keys as any other, and with contents of its own.
type index struct {
	store.Scope
	n int
}

func (i index) manifest() store.Manifest {
	return store.Manifest{Generation: 1, Data: []byte{byte(i.n)}}
}

// Its vectors have dimensions of their own too, and a key that no other has.
func (i index) vectors() vectors {
	return vectors{1: axis(i.n, i.n+2), int64(i.n + 2): axis(i.n+1, i.n+2)}
}

func (i index) put(t *testing.T, x store.Search) {
	t.Helper()
	is(t, true)(x.Promote(t.Context(), i.Scope, i.manifest()))
	must(t, x.PutSegment(t.Context(), i.Scope, "a", [][]byte{{byte(i.n)}}))
	must(t, x.PutVectors(t.Context(), i.Scope, "a", i.vectors()))
}

func (i index) isWhole(t *testing.T, x store.Search) {
	t.Helper()
	ctx := t.Context()
	is(t, i.manifest())(x.Manifest(ctx, i.Scope))
	lists(t, "a")(x.Segments(ctx, i.Scope))
	is(t, [][]byte{{byte(i.n)}})(x.Parts(ctx, i.Scope, partsOf("a", 0)))
	lists(t, "a")(x.Spaces(ctx, i.Scope))
	lists(t, slices.Collect(maps.Keys(i.vectors()))...)(x.Keys(ctx, i.Scope, "a"))
	for _, among := range [][]int64{nil, {1, 2, 3, 4, 5, 6, 7}} {
		is(t, []store.Near{{Key: 1, Cosine: 1}, {Key: int64(i.n + 2)}})(x.Nearest(ctx, i.Scope, "a", i.vectors()[1], 9, among))
	}
}

func TestScopesDoNotSeeEachOther(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x := t.Context(), open().Search()
		var all []index
		for n, s := range []store.Scope{
			docs, {Workspace: "w", Corpus: "notes"}, {Workspace: "W", Corpus: "docs"}, {Workspace: "../w", Corpus: "docs"}, {Workspace: "docs", Corpus: "w"},
		} {
			is(t, store.Manifest{})(x.Manifest(ctx, s))
			lists[string](t)(x.Segments(ctx, s))
			absent(t)(x.Parts(ctx, s, partsOf("a", 0)))
			lists[string](t)(x.Spaces(ctx, s))
			lists[int64](t)(x.Keys(ctx, s, "a"))
			is(t, []store.Near(nil))(x.Nearest(ctx, s, "a", axis(0, 2), 9, nil))
			all = append(all, index{s, n})
			all[n].put(t, x)
		}
		all[0].isWhole(t, x)
		is(t, true)(x.Promote(ctx, docs, store.Manifest{Generation: 2}))
		must(t, errors.Join(x.DropSegment(ctx, docs, "a"), x.DropVectors(ctx, docs, "a", []int64{1, 3}), x.DropSpace(ctx, docs, "a")))
		for _, other := range all[1:] {
			other.isWhole(t, x)
		}
	})
}

func TestIndexSurvivesReopening(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, s, kept := t.Context(), open(), index{Scope: docs}
		x := s.Search()
		kept.put(t, x)
		must(t, errors.Join(
			x.PutSegment(ctx, docs, "gone", chunks("gone")), x.DropSegment(ctx, docs, "gone"),
			x.PutVectors(ctx, docs, "gone", vectors{1: {1}}), x.DropSpace(ctx, docs, "gone"),
			x.PutVectors(ctx, docs, "a", vectors{3: {0.6, 0.8}}), x.DropVectors(ctx, docs, "a", []int64{3}),
			s.Close()))

		x = open().Search()
		kept.isWhole(t, x)
		is(t, false)(x.Promote(ctx, docs, kept.manifest()))
		if x.PutVectors(ctx, docs, "a", vectors{4: {1}}) == nil {
			t.Error("the space forgot its dimensions")
		}
	})
}
