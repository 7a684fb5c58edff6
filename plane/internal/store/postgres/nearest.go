package postgres

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/pgvector/pgvector-go"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const (
	// A search takes so many vectors by their sketches, and then their exact cosines. With no more than that, it misses none.
	minShortlist, shortlistEach = 500, 4
	// maxStale is how many sketches of dropped vectors a copy may have before it is read again. Each lengthens the shortlist.
	maxStale = 500
)

// cosines has the lookup in a subquery with a limit, so that it goes by key whatever the statistics say.
const cosines = `
	SELECT key, cosine FROM unnest($4::bigint[]) AS asked (key), LATERAL (
		SELECT -(embedding::%[1]s.vector OPERATOR(%[1]s.<#>) $5::%[1]s.vector)::real
		FROM search_vectors v` + inSpace + ` AND v.key = asked.key LIMIT 1) AS found (cosine)
	ORDER BY cosine DESC, key LIMIT $6`

// Nearest makes a shortlist from the space's own sketches, and has pgvector rank it. An index over all workspaces'
// vectors would be filtered only after its search, and would give a small workspace few of its nearest, or none.
func (x search) Nearest(ctx context.Context, s store.Scope, space string, to []float32, k int, among []int64) ([]store.Near, error) {
	if err := cmp.Or(s.Check(space), x.needed()); err != nil {
		return nil, err
	}
	found, err := rows(ctx, x, s, `SELECT `+spaceColumns+` FROM search_spaces`+inSpace, []any{space}, (*spaceRow).fields)
	if len(found) == 0 || k <= 0 {
		return nil, err
	}
	now := found[0]
	if _, err := store.CheckVectors(len(now.centre), slices.Values([][]float32{to})); err != nil {
		return nil, err
	}
	keys, err := x.shortlist(ctx, spaceName{s, space}, now, to, max(minShortlist, shortlistEach*min(k, int(now.held))), among)
	if err != nil {
		return nil, err
	}
	return rows(ctx, x, s, fmt.Sprintf(cosines, x.schema), []any{space, slices.Compact(slices.Sorted(slices.Values(keys))), pgvector.NewVector(to), k},
		func(n *store.Near) []any { return []any{&n.Key, &n.Cosine} })
}

// shortlist returns the keys of the n vectors that seem nearest, and perhaps some that have none.
func (x search) shortlist(ctx context.Context, name spaceName, now spaceRow, to []float32, n int, among []int64) ([]int64, error) {
	if among != nil && len(among) <= n {
		return among, nil
	}
	wanted := make(map[int64]bool, len(among))
	for _, key := range among {
		wanted[key] = true
	}
	if now.held <= int64(n) {
		keys, err := x.Keys(ctx, name.Scope, name.space)
		return slices.DeleteFunc(keys, func(key int64) bool { return among != nil && !wanted[key] }), err
	}
	all, err := x.sketches(ctx, name, now)
	if err != nil {
		return nil, err
	}
	n += max(0, len(all)-int(now.held))

	var best []store.Near
	p, floor := newProbe(to, now.centre), float32(math.Inf(-1))
	trim := func() {
		slices.SortFunc(best, func(a, b store.Near) int { return cmp.Compare(b.Cosine, a.Cosine) })
		best = best[:min(n, len(best))]
	}
	for i := range all {
		if estimate := p.estimate(&all[i].sketch); estimate > floor && (among == nil || wanted[all[i].key]) {
			if best = append(best, store.Near{Key: all[i].key, Cosine: estimate}); len(best) == 2*n {
				trim()
				floor = best[n-1].Cosine
			}
		}
	}
	trim()
	keys := make([]int64, len(best))
	for i, near := range best {
		keys[i] = near.Key
	}
	return keys, nil
}

type spaceName struct {
	store.Scope
	space string
}

type keyed struct {
	key    int64
	sketch sketch
}

// A spaceCopy is a space's sketches in this plane's memory, where they are scanned several times faster than as rows,
// and as fast before a VACUUM as after. It only chooses candidates: every answer is read from the database.
type spaceCopy struct {
	sync.Mutex
	id   [16]byte
	next int64
	all  []keyed // only ever appended to, so a search may scan it unlocked
}

// sketches returns those of all the vectors that a space has now, and of a few that it had.
func (x search) sketches(ctx context.Context, name spaceName, now spaceRow) ([]keyed, error) {
	found, known := x.copies.LoadOrStore(name, new(spaceCopy))
	if !known {
		if err := x.forgetDropped(ctx, name.Scope); err != nil {
			return nil, err
		}
	}
	c := found.(*spaceCopy)
	c.Lock()
	defer c.Unlock()
	catchUp := func() error {
		if c.next >= now.next {
			return nil
		}
		var one keyed
		all := slices.Grow(c.all, max(0, int(now.held)-len(c.all)))
		err := tenant{x.pool, name.Workspace}.Query(ctx, `SELECT key, sketch FROM search_sketches`+inSpace+` AND serial >= $4 AND serial < $5`,
			[]any{name.Corpus, name.space, c.next, now.next}, []any{&one.key, &one.sketch}, func() { all = append(all, one) })
		if err == nil {
			c.all, c.next = all, now.next
		}
		return err
	}
	if c.id == now.id {
		// If another search has gone further, what it added is not stale.
		if err := catchUp(); err != nil || int64(len(c.all))-(c.next-now.next) <= now.held+maxStale {
			return c.all, err
		}
	}
	c.id, c.next, c.all = now.id, 0, nil
	err := catchUp()
	return c.all, err
}

// forgetDropped frees the copies of spaces that other planes have dropped.
func (x search) forgetDropped(ctx context.Context, s store.Scope) error {
	spaces, err := x.Spaces(ctx, s)
	if err != nil {
		return err
	}
	for key := range x.copies.Range {
		if name := key.(spaceName); name.Scope == s && !slices.Contains(spaces, name.space) {
			x.copies.Delete(name)
		}
	}
	return nil
}
