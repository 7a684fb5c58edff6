package ondevice

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// minShare is how many vectors are worth a goroutine.
const minShare = 4096

func dot(a, b []float32) float32 { return gonum.Implementation{}.Sdot(len(a), a, 1, b, 1) }

// Nearest implements [store.Search], and misses none.
func (f *Folder) Nearest(_ context.Context, s store.Scope, name string, to []float32, k int, among []int64) (nearest []store.Near, err error) {
	err = f.withSpace(s, name, false, func(v *space) error {
		if len(v.slots) == 0 || k <= 0 {
			return nil
		}
		n, slotAt := len(v.keys), func(i int) (int, bool) { return i, v.used[i] }
		if among != nil {
			among = slices.Compact(slices.Sorted(slices.Values(among)))
			n, slotAt = len(among), func(i int) (slot int, ok bool) { slot, ok = v.slots[among[i]]; return slot, ok }
		}
		if _, err := store.CheckVectors(v.dimensions, slices.Values([][]float32{to})); err != nil {
			return err
		}
		k = min(k, len(v.slots))
		shares := make([][]store.Near, min(runtime.GOMAXPROCS(0), n/minShare+1))
		var group sync.WaitGroup
		for share := range shares {
			group.Go(func() { shares[share] = v.scan(to, k, n*share/len(shares), n*(share+1)/len(shares), slotAt) })
		}
		group.Wait()
		nearest = best(slices.Concat(shares...), k)
		return nil
	})
	return nearest, err
}

// scan returns at least the k nearest in a range of positions.
func (v *space) scan(to []float32, k, from, until int, slotAt func(int) (int, bool)) (found []store.Near) {
	floor := float32(-2)
	for i := from; i < until; i++ {
		slot, ok := slotAt(i)
		if !ok {
			continue
		}
		if cosine := dot(to, v.vector(slot)); cosine >= floor {
			found = append(found, store.Near{Key: v.keys[slot], Cosine: cosine})
			if len(found) >= 4*k {
				found = best(found, k)
				floor = found[k-1].Cosine
			}
		}
	}
	return found
}

func best(all []store.Near, k int) []store.Near {
	slices.SortFunc(all, func(a, b store.Near) int { return cmp.Or(cmp.Compare(b.Cosine, a.Cosine), cmp.Compare(a.Key, b.Key)) })
	return all[:min(k, len(all))]
}
