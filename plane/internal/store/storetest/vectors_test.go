package storetest

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

type vectors map[int64][]float32

func axis(i, dimensions int) []float32 {
	v := make([]float32, dimensions)
	v[i] = 1
	return v
}

func dot(a, b []float32) (sum float64) {
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}

func unit(v []float32) []float32 {
	length := float32(math.Sqrt(dot(v, v)))
	for i := range v {
		v[i] /= length
	}
	return v
}

func direction(r *rand.Rand, dimensions int) []float32 {
	v := make([]float32, dimensions)
	for i := range v {
		v[i] = float32(r.NormFloat64())
	}
	return unit(v)
}

func scattered(r *rand.Rand, n, dimensions int) vectors {
	all := vectors{}
	for range n {
		all[int64(r.Uint64())] = direction(r, dimensions)
	}
	return all
}

func (all vectors) keys() []int64 { return slices.Sorted(maps.Keys(all)) }

func (all vectors) only(keys []int64) vectors {
	some := vectors{}
	for _, key := range keys {
		some[key] = all[key]
	}
	return some
}

// recall checks that a search gives a full k of these vectors, in order and with
// exact cosines. It returns the share that are truly among the k nearest, or tie with them.
func (all vectors) recall(t *testing.T, x store.Search, s store.Scope, space string, to []float32, k int, among []int64) float64 {
	t.Helper()
	const rounding = 1e-5
	got, err := x.Nearest(t.Context(), s, space, to, k, among)
	must(t, err)
	if k = min(k, len(all)); len(got) != k {
		t.Fatalf("got %d, want %d", len(got), k)
	}
	if !slices.IsSortedFunc(got, func(a, b store.Near) int { return cmp.Compare(b.Cosine, a.Cosine) }) {
		t.Fatalf("the nearest is not first: %v", got)
	}
	cosines := make([]float64, 0, len(all))
	for _, v := range all {
		cosines = append(cosines, dot(v, to))
	}
	slices.Sort(cosines)
	right := map[int64]bool{}
	for _, near := range got {
		v, own := all[near.Key]
		if !own || math.Abs(dot(v, to)-float64(near.Cosine)) > rounding {
			t.Fatalf("%v is foreign, dropped, not asked for or inexact", near)
		}
		if dot(v, to) >= cosines[len(all)-k]-rounding {
			right[near.Key] = true
		}
	}
	return float64(len(right)) / float64(k)
}

func TestNearestComeFirst(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x, east := t.Context(), open().Search(), axis(0, 2)
		is(t, "")(x.Vectorless(), nil)
		must(t, x.PutVectors(ctx, docs, "a", vectors{math.MinInt64: {-1, 0}, 0: {0.6, 0.8}, 7: {0.6, -0.8}, math.MaxInt64: east}))
		must(t, x.PutVectors(ctx, docs, "b", vectors{0: east, 1: east}))
		all := []store.Near{{Key: math.MaxInt64, Cosine: 1}, {Key: 0, Cosine: 0.6}, {Key: 7, Cosine: 0.6}, {Key: math.MinInt64, Cosine: -1}}
		for k, want := range map[int][]store.Near{-1: nil, 0: nil, 1: all[:1], 2: all[:2], 4: all, 5: all, math.MaxInt: all} {
			is(t, want)(x.Nearest(ctx, docs, "a", east, k, nil))
		}
		is(t, all[2:])(x.Nearest(ctx, docs, "a", east, 9, []int64{math.MinInt64, 7, 1, 7}))
		is(t, all[2:3])(x.Nearest(ctx, docs, "a", east, 1, []int64{math.MinInt64, 7}))
		is(t, []store.Near(nil))(x.Nearest(ctx, docs, "a", east, 9, []int64{}))
		is(t, []store.Near(nil))(x.Nearest(ctx, docs, "c", east, 9, nil))

		many := make([]int64, 2000)
		for i := range many {
			many[i] = int64(i + 1)
		}
		is(t, all[2:3])(x.Nearest(ctx, docs, "a", east, 9, many))
	})
}

func TestAKeyKeepsItsVectorUntilDropped(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x, east, north := t.Context(), open().Search(), axis(0, 2), axis(1, 2)
		must(t, x.PutVectors(ctx, docs, "a", nil))
		must(t, x.DropVectors(ctx, docs, "a", []int64{1}))
		must(t, x.DropSpace(ctx, docs, "a"))
		lists[string](t)(x.Spaces(ctx, docs))

		must(t, x.PutVectors(ctx, docs, "a", vectors{1: east}))
		must(t, x.PutVectors(ctx, docs, "b", vectors{1: east}))
		must(t, x.PutVectors(ctx, docs, "a", vectors{1: north, 2: north}))
		must(t, x.DropVectors(ctx, docs, "a", nil))
		is(t, []store.Near{{Key: 1, Cosine: 1}, {Key: 2}})(x.Nearest(ctx, docs, "a", east, 9, nil))

		must(t, x.DropVectors(ctx, docs, "a", []int64{1, 1, 9}))
		lists[int64](t, 2)(x.Keys(ctx, docs, "a"))
		is(t, []store.Near(nil))(x.Nearest(ctx, docs, "a", east, 9, []int64{1}))
		must(t, x.PutVectors(ctx, docs, "a", vectors{1: {-1, 0}}))
		is(t, []store.Near{{Key: 2}, {Key: 1, Cosine: -1}})(x.Nearest(ctx, docs, "a", east, 9, nil))
		lists(t, "a", "b")(x.Spaces(ctx, docs))

		must(t, x.DropSpace(ctx, docs, "a"))
		lists[int64](t)(x.Keys(ctx, docs, "a"))
		lists[int64](t, 1)(x.Keys(ctx, docs, "b"))
		must(t, x.DropVectors(ctx, docs, "b", []int64{1}))
		for _, emptied := range []string{"a", "b"} {
			must(t, x.PutVectors(ctx, docs, emptied, vectors{1: axis(2, 3)}))
		}
	})
}

func TestBadVectorsAreRefusedWhole(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, x, east := t.Context(), open().Search(), axis(0, 2)
		must(t, x.PutVectors(ctx, docs, "a", vectors{1: east}))
		for name, bad := range map[string][]float32{
			"no dimensions": nil, "fewer": {1}, "more": axis(0, 3), "zero": {0, 0}, "long": {1, 1},
			"not a number": {1, float32(math.NaN())}, "infinite": {0, float32(math.Inf(1))},
		} {
			for _, space := range []string{"a", "new"} {
				if x.PutVectors(ctx, docs, space, vectors{2: east, 3: bad, 4: east}) == nil {
					t.Errorf("%s: it was put in %s", name, space)
				}
			}
			if _, err := x.Nearest(ctx, docs, "a", bad, 1, nil); err == nil {
				t.Errorf("%s: it was searched for", name)
			}
		}
		lists[int64](t, 1)(x.Keys(ctx, docs, "a"))
		lists(t, "a")(x.Spaces(ctx, docs))

		if x.PutVectors(ctx, docs, "new", vectors{1: axis(0, store.MaxDimensions+1)}) == nil {
			t.Error("a vector had too many dimensions")
		}
		widest := scattered(rand.New(rand.NewPCG(1, 1)), 3, store.MaxDimensions)
		must(t, x.PutVectors(ctx, docs, "new", widest))
		is(t, 1.0)(widest.recall(t, x, docs, "new", axis(9, store.MaxDimensions), 2, nil), nil)
	})
}

// The space is large enough that a store may search it by what it remembers.
func TestSearchFollowsAnotherPlanesChanges(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, both, r := t.Context(), planes(open), rand.New(rand.NewPCG(1, 2))
		writer, reader, to, all := both[0].Search(), both[1].Search(), direction(r, 16), vectors{}
		put := func(more vectors) {
			must(t, writer.PutVectors(ctx, docs, "a", more))
			maps.Copy(more, all)
			all = more
		}
		dropNearest := func(n int) []int64 {
			keys := slices.SortedFunc(maps.Keys(all), func(a, b int64) int { return cmp.Compare(dot(all[b], to), dot(all[a], to)) })
			must(t, writer.DropVectors(ctx, docs, "a", keys[:n]))
			all = all.only(keys[n:])
			return keys[:n]
		}
		check := func() {
			t.Helper()
			half := all.keys()[:len(all)/2]
			is(t, 1.0)(all.recall(t, reader, docs, "a", to, 100, nil), nil)
			is(t, 1.0)(all.only(half).recall(t, reader, docs, "a", to, 100, half), nil)
			lists(t, all.keys()...)(reader.Keys(ctx, docs, "a"))
		}
		put(scattered(r, 200, 16))
		check()
		again := scattered(r, 2000, 16)
		again[all.keys()[0]] = to
		put(again)
		check()
		put(vectors{1: to})
		check()
		dropped := dropNearest(490)
		check()
		put(vectors{dropped[0]: direction(r, 16), dropped[489]: to})
		check()
		dropNearest(500)
		check()
		is(t, 1.0)(all.recall(t, reader, docs, "a", to, 1000, nil), nil)

		must(t, writer.DropSpace(ctx, docs, "a"))
		all, to = nil, direction(r, 24)
		put(scattered(r, 1200, 24))
		check()
	})
}

func TestRacingWritersLeaveAWholeSpace(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, both, all := t.Context(), planes(open), scattered(rand.New(rand.NewPCG(1, 3)), 800, 8)
		keys := all.keys()
		winner(t, func(i int) bool {
			return both[i%2].Search().PutVectors(ctx, docs, "b", vectors{1: axis(0, i+1)}) == nil
		})

		var racing sync.WaitGroup
		for i := range 6 {
			racing.Go(func() {
				x := both[i%2].Search()
				for batch := range slices.Chunk(keys, 150+10*i) {
					is(t, 0)(0, x.PutVectors(ctx, docs, "a", all.only(batch)))
					is(t, 0)(0, x.DropVectors(ctx, docs, "a", batch[:5]))
					_, err := x.Nearest(ctx, docs, "a", axis(0, 8), 10, nil)
					is(t, 0)(0, err)
				}
			})
		}
		racing.Wait()
		must(t, both[0].Search().PutVectors(ctx, docs, "a", all))
		for _, s := range both {
			lists(t, keys...)(s.Search().Keys(ctx, docs, "a"))
			is(t, 1.0)(all.recall(t, s.Search(), docs, "a", axis(0, 8), 10, nil), nil)
		}
	})
}

const topics = 20

// dense gives vectors around topics. With a common part of 2, as e5's have, any two have a cosine of about 0.8.
func dense(r *rand.Rand, common float32) func(topic int) []float32 {
	const dimensions = 384
	mean, centres := direction(r, dimensions), make([][]float32, topics)
	for i := range centres {
		centres[i] = direction(r, dimensions)
	}
	return func(topic int) []float32 {
		v := direction(r, dimensions)
		for i := range v {
			v[i] = 0.8*v[i] + 0.6*centres[topic][i] + common*mean[i]
		}
		return unit(v)
	}
}

// bagOfWords gives counts of a dozen words. A few are common in each topic, and most are rare.
func bagOfWords(r *rand.Rand) func(topic int) []float32 {
	const dimensions = 512
	words := rand.NewZipf(r, 1.1, 4, dimensions-1)
	return func(topic int) []float32 {
		v := make([]float32, dimensions)
		for range 12 {
			v[(int(words.Uint64())+23*topic)%dimensions]++
		}
		return unit(v)
	}
}

// An index over all rows that is filtered after its search gives a small workspace too few.
// Rows come a topic at a time, as a folder's do, so the first are no fair sample.
func TestSmallAndLargeWorkspacesGetTheirNearest(t *testing.T) {
	const rows, batch, queries, k, enough = 20_000, 250, 2 * topics, 10, 0.95
	for name, model := range map[string]func(*rand.Rand) func(int) []float32{
		"clustered":   func(r *rand.Rand) func(int) []float32 { return dense(r, 0) },
		"anisotropic": func(r *rand.Rand) func(int) []float32 { return dense(r, 2) },
		"sparse":      bagOfWords,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			Each(t, func(t *testing.T, open func() store.Store) {
				ctx, x, embed := t.Context(), open().Search(), model(rand.New(rand.NewPCG(6, 71)))
				small := store.Scope{Workspace: "small", Corpus: docs.Corpus}
				all := map[store.Scope]vectors{docs: {}, small: {}}
				for i := range rows {
					s := docs
					if i%1000 == 0 {
						s = small
					}
					all[s][int64(len(all[s]))] = embed(i * topics / rows) // the small one's keys are the large one's too
				}
				for s, own := range all {
					for keys := range slices.Chunk(own.keys(), batch) {
						must(t, x.PutVectors(ctx, s, "a", own.only(keys)))
					}
				}
				for _, s := range []store.Scope{docs, small} {
					var recall float64
					for q := range queries {
						recall += all[s].recall(t, x, s, "a", embed(q%topics), k, nil) / queries
					}
					if t.Logf("the recall of %d rows is %.3f", len(all[s]), recall); recall < enough {
						t.Errorf("want %v or more", enough)
					}
				}
			})
		})
	}
}
