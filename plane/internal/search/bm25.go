package search

import (
	"context"
	"math"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const (
	// BM25's usual parameters.
	k1, b = 1.2, 0.75
	// itemShare of a passage's score is its whole item's, since a document says what its parts leave unsaid.
	itemShare = 0.3
)

// lexical is a query's BM25 scores.
type lexical struct {
	scores []float32 // by passage
	// having lists, by term, the passages that have it.
	having map[string][]int32
}

func bm25(count, length, mean, idf float32) float32 {
	return idf * count * (k1 + 1) / (count + k1*(1-b+b*length/mean))
}

func idf(having, all int) float32 {
	having = min(max(having, 1), all)
	return float32(math.Log(1 + (float64(all-having)+0.5)/(float64(having)+0.5)))
}

func (x *Index) lexical(ctx context.Context, p *passages, all []string) (lexical, error) {
	l := lexical{make([]float32, len(p.keys)), map[string][]int32{}}
	var asked []store.Part
	for _, s := range p.segments {
		for _, term := range all {
			asked = append(asked, s.bucket(term))
		}
	}
	buckets, err := x.parts(ctx, asked)
	if err != nil {
		return l, err
	}
	itemScores := make([]float32, len(p.items))
	var counts []float32
	for t, term := range all {
		var having []int32
		counts = counts[:0]
		for s, start := range p.starts {
			for at, count := range occurrences(buckets[s*len(all)+t], term) {
				having, counts = append(having, int32(start+at)), append(counts, float32(count))
			}
		}
		l.having[term] = having
		p.score(having, counts, l.scores, itemScores)
	}
	for at, score := range l.scores {
		if score > 0 {
			l.scores[at] = (1-itemShare)*score + itemShare*itemScores[p.owners[at]]
		}
	}
	return l, nil
}

// score adds one term's part, given the passages that have it, in order, and how often.
func (p *passages) score(having []int32, counts, scores, itemScores []float32) {
	originals, items, last := 0, 0, int32(-1)
	for _, at := range having {
		if p.copied[at] {
			continue
		}
		originals++
		if p.owners[at] != last {
			items, last = items+1, p.owners[at]
		}
	}
	rarity, mean := idf(originals, len(p.first)), float32(p.terms)/float32(len(p.first))
	itemRarity, itemMean := idf(items, p.originals), float32(p.terms)/float32(p.originals)
	var inItem float32
	for i, at := range having {
		scores[at] += bm25(counts[i], float32(p.lengths[at]), mean, rarity)
		inItem += counts[i]
		if owner := p.owners[at]; i+1 == len(having) || p.owners[having[i+1]] != owner {
			itemScores[owner] += bm25(inItem, float32(p.itemLengths[owner]), itemMean, itemRarity)
			inItem = 0
		}
	}
}

// A ranking is a [heap.Interface] of passages, best first.
type ranking struct {
	passages []int32
	scores   []float32
	keys     []int64
}

func (r *ranking) Len() int      { return len(r.passages) }
func (r *ranking) Swap(i, j int) { r.passages[i], r.passages[j] = r.passages[j], r.passages[i] }
func (*ranking) Push(any)        { panic("a ranking only shrinks") }

func (r *ranking) Less(i, j int) bool {
	a, b := r.passages[i], r.passages[j]
	return r.scores[a] > r.scores[b] || r.scores[a] == r.scores[b] && r.keys[a] < r.keys[b]
}

func (r *ranking) Pop() any {
	last := r.passages[len(r.passages)-1]
	r.passages = r.passages[:len(r.passages)-1]
	return last
}
