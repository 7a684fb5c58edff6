package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// Whatever the history of changes, and so of segments, the scores are BM25's over what is there now.
func TestScoresAreBM25(t *testing.T) {
	each(t, func(r *rig) {
		r.down = search.ErrNoModel
		random, texts := rand.New(rand.NewPCG(1, 2)), map[string][]string{}
		zipf := rand.NewZipf(random, 1.3, 2, 200)
		for round := range 30 {
			for range 1 + random.IntN(12) {
				id := fmt.Sprint(random.IntN(120))
				delete(texts, id)
				if r.put(id); random.IntN(5) > 0 {
					texts[id] = []string{word(1000 + random.IntN(1e6))}
					for range random.IntN(40) {
						texts[id] = append(texts[id], word(int(zipf.Uint64())))
					}
					r.put(id, strings.Join(texts[id], " "))
				}
			}
			must(r.Sync(r.Context()))
			query := []string{word(random.IntN(5)), word(5 + random.IntN(40))}
			want, best := bm25(texts, query)
			got := must(r.Search(r.Context(), r.query(strings.Join(query, " "), 1000))).Matches
			if len(got) != len(want) {
				r.Fatalf("round %d: %d matches, want %d", round, len(got), len(want))
			}
			for i, m := range got {
				if math.Abs(m.Score-want[m.ID]/best) > 1e-5 || i > 0 && m.Score > got[i-1].Score {
					r.Fatalf("round %d: %s is number %d, and scores %f; want %f", round, m.ID, i, m.Score, want[m.ID]/best)
				}
			}
		}
		if segments, _ := r.stored(); segments > 6 {
			r.Errorf("%d segments are kept for %d items", segments, len(texts))
		}
	})
}

func bm25(texts map[string][]string, query []string) (scores map[string]float64, best float64) {
	scores, mean := map[string]float64{}, 0.0
	for _, words := range texts {
		mean += float64(len(words)) / float64(len(texts))
	}
	for _, term := range query {
		counts := map[string]float64{}
		for id, words := range texts {
			if n := strings.Count(strings.Join(words, " "), term); n > 0 {
				counts[id] = float64(n)
			}
		}
		idf := math.Log(1 + (float64(len(texts)-len(counts))+0.5)/(float64(len(counts))+0.5))
		for id, n := range counts {
			scores[id] += idf * n * 2.2 / (n + 1.2*(0.25+0.75*float64(len(texts[id]))/mean))
			best = max(best, scores[id])
		}
	}
	return scores, best
}

func TestFusion(t *testing.T) {
	each(t, func(r *rig) {
		r.vector = func(text string) []float32 { return standin.Words(strings.ReplaceAll(text, "blade", "sword")) }
		r.put("sword", "the sword is sharp")
		r.put("right", "lengthy notes about many other things, and also ART-1042, among still more words")
		r.put("near", "ART-1043")
		must(r.Sync(r.Context()))
		if got := r.find("blade"); len(got.Matches) > 0 || !slices.Equal(got.Unmatched, []string{"blade"}) || !strings.Contains(got.Why, "no vectors yet") {
			r.Errorf("without vectors: %+v", got)
		}
		r.index()
		r.finds("blade", "sword", "")
		r.finds("ART-1042", "right", "")

		// What has no vector yet is not put last for that.
		r.put("new", "a shield")
		must(r.Sync(r.Context()))
		r.finds("sharp shield", "new", "")
	})
}

func TestDuplicatesAreIndexedOnce(t *testing.T) {
	each(t, func(r *rig) {
		r.put("a", "sprites are wide", "only in the first")
		r.put("other", "icons are narrow")
		r.index()
		before := r.find("sprites icons").Matches
		r.put("b", "sprites  are\nwide")
		r.put("c", "sprites are wide")
		if embedded, view := r.index(), r.view(); embedded != nil || view.Chunks != 3 || view.Duplicates != 2 || !view.Ready {
			r.Errorf("embedded %q; %+v", embedded, view)
		}
		q := r.query("sprites icons", 10)
		q.Weigh = func(id, _ string) float64 { return map[string]float64{"a": 0, "b": 1, "c": 1.1, "other": 1}[id] }
		got := must(r.Search(r.Context(), q)).Matches
		if i := slices.IndexFunc(got, func(m search.Match) bool { return m.ID == "c" }); len(got) != 2 || i < 0 || !slices.Equal(got[i].Also, []string{"b"}) {
			r.Errorf("got %+v, and before the copies %+v", got, before)
		}
		r.put("a")
		r.put("c")
		if embedded := r.index(); embedded != nil {
			r.Errorf("the copy that is left was embedded again: %q", embedded)
		}
		r.finds("sprites", "b", "")
	})
}

func TestAFewVisibleItemsFillTheResult(t *testing.T) {
	each(t, func(r *rig) {
		for i := range 400 {
			r.put(fmt.Sprint("hidden", i), "dragon secret "+word(i))
		}
		for i := range 12 {
			r.put(fmt.Sprint("open", i), "meadow "+word(i))
		}
		r.index()
		q := r.query("dragon secret", 10)
		q.Weigh = func(id, _ string) float64 { return float64(strings.Count(id, "open")) }
		for _, q.Narrow = range []bool{false, true} {
			got := must(r.Search(r.Context(), q))
			if len(got.Matches) != 10 || len(got.Unmatched) != 2 || slices.ContainsFunc(got.Matches, func(m search.Match) bool { return strings.Contains(m.Text, "secret") }) {
				r.Errorf("got %+v", got)
			}
		}
	})
}
