package search

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

const (
	// wordsShare of a fused score is BM25's. It rises to exactShare for a query of identifiers, which vectors confuse.
	wordsShare, exactShare = 0.5, 0.9
	// repeat is the factor on an item's second passage, and on each later one, so that one document does not crowd out the others.
	repeat = 0.85
)

// A candidate is a passage that may be among the best.
type candidate struct {
	key                          int64
	at                           int32
	weight, words, cosine, score float64
	embedded                     bool
}

// rank returns the best K of the pool. Each of the two scores is scaled to the pool's range, and they are then mixed.
// That keeps how far a passage is ahead, which a fusion of ranks would lose.
func (s *searching) rank(fused bool) []*candidate {
	ranked := slices.Collect(maps.Values(s.pool))
	mostWords, least, most := math.SmallestNonzeroFloat64, math.Inf(1), math.Inf(-1)
	for _, c := range ranked {
		mostWords = max(mostWords, c.words)
		if c.embedded {
			least, most = min(least, c.cosine), max(most, c.cosine)
		}
	}
	// Among few passages, the last is not for that a bad one.
	least = min(least, most-minRange)
	share := s.wordsShare()
	for _, c := range ranked {
		c.score = c.words / mostWords
		if fused && c.embedded {
			c.score = share*c.score + (1-share)*(c.cosine-least)/(most-least)
		}
		c.score *= c.weight
	}
	byScore := func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.key, b.key)) }
	slices.SortFunc(ranked, byScore)
	seen := map[int32]bool{}
	for _, c := range ranked {
		if seen[s.snap.owners[c.at]] {
			c.score *= repeat
		}
		seen[s.snap.owners[c.at]] = true
	}
	slices.SortFunc(ranked, byScore)
	return ranked[:min(len(ranked), s.K)]
}

// minRange is the least span of cosines that counts for the whole scale.
const minRange = 0.1

func (s *searching) wordsShare() float64 {
	exact := 0.0
	for _, word := range s.parsed.Words {
		if word.Exact {
			exact++
		}
	}
	return wordsShare + (exactShare-wordsShare)*exact/max(1, float64(len(s.parsed.Words)))
}
