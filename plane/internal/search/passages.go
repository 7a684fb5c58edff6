package search

import (
	"context"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// passages numbers those of some segments, and their items, end to end.
type passages struct {
	segments []*segment
	starts   []int // of each segment

	keys    []int64
	lengths []int32
	owners  []int32
	// first has the passage that stands for each key, and next each one's next copy or 0. Statistics leave copies out.
	first  map[int64]int32
	next   []int32
	copied []bool

	items       []*entry
	byID        map[string]*entry
	itemLengths []int32

	// Of the passages and the items that are not copies.
	terms, originals int
}

func lay(segments []*segment) *passages {
	p, items := &passages{segments: segments}, 0
	for _, s := range segments {
		p.starts, p.keys, p.lengths, items = append(p.starts, len(p.keys)), append(p.keys, s.Keys...), append(p.lengths, s.Lengths...), items+len(s.Items)
	}
	n := len(p.keys)
	p.first, p.next, p.copied, p.owners = make(map[int64]int32, n), make([]int32, n), make([]bool, n), make([]int32, 0, n)
	p.byID = make(map[string]*entry, items)
	for _, s := range segments {
		for i := range s.Items {
			p.addItem(&s.Items[i])
		}
	}
	return p
}

func (p *passages) addItem(item *entry) {
	length, before := int32(0), len(p.first)
	for range item.Passages {
		at := int32(len(p.owners))
		p.owners, length = append(p.owners, int32(len(p.items))), length+p.lengths[at]
		if first, ok := p.first[p.keys[at]]; ok {
			p.copied[at], p.next[at], p.next[first] = true, p.next[first], at
		} else {
			p.first[p.keys[at]], p.terms = at, p.terms+int(p.lengths[at])
		}
	}
	if len(p.first) > before {
		p.originals++
	}
	p.items, p.itemLengths, p.byID[item.ID] = append(p.items, item), append(p.itemLengths, length), item
}

// copies yields each passage that has a key.
func (p *passages) copies(key int64) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		for at, ok := p.first[key]; ok && yield(at); ok = at != 0 {
			at = p.next[at]
		}
	}
}

func (p *passages) item(at int32) *entry { return p.items[p.owners[at]] }

// pending counts the items that differ from their stamps, with those that should not be there.
func (p *passages) pending(stamps map[string]string) int {
	n, known := 0, 0
	for id, stamp := range stamps {
		item := p.byID[id]
		if item != nil {
			known++
		}
		if item == nil || item.Stamp != stamp {
			n++
		}
	}
	return n + len(p.items) - known
}

// read returns some passages, or [errStale].
func (x *Index) read(ctx context.Context, p *passages, positions []int32) ([]record.Passage, error) {
	asked := make([]store.Part, len(positions))
	for i, at := range positions {
		after, _ := slices.BinarySearch(p.starts, int(at)+1)
		asked[i] = p.segments[after-1].passage(int(at) - p.starts[after-1])
	}
	parts, err := x.parts(ctx, asked)
	all := make([]record.Passage, len(parts))
	for i := 0; err == nil && i < len(parts); i++ {
		err = api.Unmarshal(parts[i], &all[i])
	}
	return all, err
}
