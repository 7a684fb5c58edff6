package search

import (
	"cmp"
	"container/heap"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const (
	// minPool passages by their words, and as many by their vectors, are scored both ways.
	minPool = 100
	// maxAlso is how many other items a match names.
	maxAlso = 5
	// unweighed is no weight that an item can have.
	unweighed = -1
)

// A Query asks for the best passages.
type Query struct {
	Text string
	K    int
	// Weigh gives the factor on the scores of an item, as it was indexed. Zero hides it.
	Weigh func(id, stamp string) float64
	// Narrow says that Weigh may hide most items, so that it is best asked of them all first.
	Narrow bool
	// Model is as an [Embedder]'s. Probe is called only if that one's vectors would be of use.
	Model func() (Model, error)
	Probe func() (Probe, error)
}

// A Result is all from one generation.
type Result struct {
	// Why says why no vectors were used, or nothing.
	Why        string
	Matches    []Match
	Unmatched  []string
	Generation int64
}

// Mode returns [record.Fused] or [record.Lexical].
func Mode(why string) string {
	if why == "" {
		return record.Fused
	}
	return record.Lexical
}

// A Match is one passage.
type Match struct {
	ID, Stamp, Title string
	record.Passage
	Score float64
	// Also has some other items with the same passage.
	Also []string
}

// Search ranks passages. Whatever is wrong with the model, it answers by their words, and says why.
func (x *Index) Search(ctx context.Context, q Query) (Result, error) {
	for range maxRaces {
		snap, err := x.load(ctx)
		if err != nil {
			return Result{}, err
		}
		s := &searching{Index: x, Query: q, snap: snap, parsed: terms.Parse(q.Text), pool: map[int64]*candidate{}}
		s.weights = slices.Repeat([]float64{unweighed}, len(snap.items))
		if result, err := s.run(ctx); !errors.Is(err, errStale) {
			return result, err
		}
	}
	return Result{}, errStale
}

type searching struct {
	*Index
	Query
	snap    *snapshot
	parsed  terms.Query
	lexical lexical
	weights []float64 // by item
	pool    map[int64]*candidate
}

func (s *searching) run(ctx context.Context) (result Result, err error) {
	result.Generation = s.snap.generation
	var probe Probe
	var near []store.Near
	probe, result.Why = s.probe(ctx)
	size, fused := max(minPool, s.K), result.Why == ""

	var among []int64
	if s.Narrow {
		among = s.visible()
	}
	var group errgroup.Group
	if fused {
		group.Go(func() (err error) {
			near, err = s.store.Nearest(ctx, s.scope, s.snap.Contract.Space, probe.vector, size, among)
			return err
		})
	}
	if s.lexical, err = s.Index.lexical(ctx, s.snap.passages, s.parsed.Terms); err == nil {
		s.poolByWords(size)
	}
	if err := cmp.Or(group.Wait(), err); err != nil {
		return result, err
	}
	if fused {
		if err := s.poolByVectors(ctx, probe.vector, near, size); err != nil {
			return result, err
		}
	}
	result.Unmatched = s.unmatched()
	result.Matches, err = s.matches(ctx, s.rank(fused))
	return result, err
}

// whyLexical says why a model's vectors are of no use, or nothing.
func (x *Index) whyLexical(snap *snapshot, model func() (Model, error)) string {
	if why := x.store.Vectorless(); why != "" {
		return why
	}
	m, err := model()
	if err != nil {
		return err.Error()
	}
	why := snap.Contract.misfit(m)
	switch {
	case why == "":
	case len(snap.keys) == 0:
		why = "nothing is indexed"
	case snap.Stalled != "":
		why += "; embedding has failed, and is tried again: " + snap.Stalled
	default:
		why += "; they are being embedded"
	}
	return why
}

// probe returns the query's vector, or why there is none.
func (s *searching) probe(ctx context.Context) (Probe, string) {
	if why := s.whyLexical(s.snap, s.Model); why != "" {
		s.Wake()
		return Probe{}, why
	}
	probe, err := s.Probe()
	if err != nil {
		return probe, err.Error()
	}
	if drift := s.snap.Contract.drift(probe.model, probe.canary); drift != "" {
		defer s.Wake()
		return probe, s.noteDrift(ctx, s.snap.Contract, errDrift(drift)).Error() + "; the passages are being embedded again"
	}
	return probe, ""
}

func (s *searching) weight(at int32) float64 {
	owner := s.snap.owners[at]
	if s.weights[owner] == unweighed {
		s.weights[owner] = s.Weigh(s.snap.items[owner].ID, s.snap.items[owner].Stamp)
	}
	return s.weights[owner]
}

// visible returns the keys of the passages that are not hidden. It is not nil.
func (s *searching) visible() []int64 {
	keys := []int64{}
	for at, key := range s.snap.keys {
		if s.weight(int32(at)) > 0 {
			keys = append(keys, key)
		}
	}
	return keys
}

// admit adds a key to the pool, as the best of its copies, unless all those are hidden.
func (s *searching) admit(key int64) *candidate {
	if s.pool[key] != nil {
		return s.pool[key]
	}
	var best *candidate
	for at := range s.snap.copies(key) {
		c := &candidate{key: key, at: at, weight: s.weight(at), words: float64(s.lexical.scores[at])}
		if c.weight > 0 && (best == nil || cmp.Or(cmp.Compare(c.weight*c.words, best.weight*best.words), cmp.Compare(c.weight, best.weight)) > 0) {
			best, s.pool[key] = c, c
		}
	}
	return best
}

func (s *searching) poolByWords(size int) {
	r := &ranking{scores: s.lexical.scores, keys: s.snap.keys}
	for at, score := range r.scores {
		if score > 0 && s.weights[s.snap.owners[at]] != 0 {
			r.passages = append(r.passages, int32(at))
		}
	}
	for heap.Init(r); r.Len() > 0 && len(s.pool) < size; {
		if at := heap.Pop(r).(int32); s.weight(at) > 0 {
			s.admit(s.snap.keys[at])
		}
	}
}

// poolByVectors adds the nearest that are not hidden, and gives each in the pool its cosine.
func (s *searching) poolByVectors(ctx context.Context, vector []float32, near []store.Near, size int) (err error) {
	space := s.snap.Contract.Space
	if visible := s.note(near); !s.Narrow && len(near) == size && visible < max(s.K, size/2) {
		if near, err = s.store.Nearest(ctx, s.scope, space, vector, size, s.visible()); err != nil {
			return err
		}
		s.note(near)
	}
	var rest []int64
	for key, c := range s.pool {
		if !c.embedded {
			rest = append(rest, key)
		}
	}
	if rest == nil {
		return nil
	}
	if near, err = s.store.Nearest(ctx, s.scope, space, vector, len(rest), rest); err != nil {
		return err
	}
	if s.note(near) == len(rest) {
		return nil
	}
	// Some are new, or else their vectors went with this generation.
	if now, err := s.load(ctx); err != nil || now.Epoch != s.snap.Epoch || now.under(space) == nil {
		return cmp.Or(err, errStale)
	}
	return nil
}

func (s *searching) note(near []store.Near) (visible int) {
	for _, n := range near {
		if c := s.admit(n.Key); c != nil {
			c.cosine, c.embedded, visible = float64(n.Cosine), true, visible+1
		}
	}
	return visible
}

// unmatched returns the words that no visible passage has.
func (s *searching) unmatched() (words []string) {
	visible := func(term string) bool {
		return slices.ContainsFunc(s.lexical.having[term], func(at int32) bool { return s.weight(at) > 0 })
	}
	for _, word := range s.parsed.Words {
		if !word.In(visible) && !slices.Contains(words, word.Text) {
			words = append(words, word.Text)
		}
	}
	return words
}

func (s *searching) matches(ctx context.Context, ranked []*candidate) ([]Match, error) {
	positions := make([]int32, len(ranked))
	for i, c := range ranked {
		positions[i] = c.at
	}
	read, err := s.read(ctx, s.snap.passages, positions)
	matches := make([]Match, len(read))
	for i, passage := range read {
		item := s.snap.item(positions[i])
		m := Match{ID: item.ID, Stamp: item.Stamp, Title: item.Title, Passage: passage, Score: ranked[i].score}
		for at := range s.snap.copies(ranked[i].key) {
			if other := s.snap.item(at).ID; len(m.Also) < maxAlso && other != m.ID && !slices.Contains(m.Also, other) && s.weight(at) > 0 {
				m.Also = append(m.Also, other)
			}
		}
		matches[i] = m
	}
	return matches, err
}
