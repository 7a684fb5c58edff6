package replay

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"sync"
)

const (
	pageSize = 4096
	markSize = 16
)

// A mark stands for some bytes. It is salted, so no export can be made to collide two, or to crowd a page.
type mark [markSize]byte

var salt = rand.Text()

func markOf[T ~string | ~[]byte](parts ...T) mark {
	data := append(make([]byte, 0, 256), salt...)
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(data)
	return mark(sum[:])
}

// A table maps marks to values of one size, in a temporary file. A mark's low bits choose its page,
// whose slots fill from the front, and the file doubles when a page is full. Calls of get may overlap.
type table struct {
	file     *os.File // nil until the first put
	pages    int64    // a power of two
	slotSize int
}

type page [pageSize]byte

func newTable(valueSize int) *table { return &table{pages: 1, slotSize: markSize + valueSize} }

func (t *table) close() {
	if t.file != nil {
		_, _ = t.file.Close(), os.Remove(t.file.Name()) // nothing in it is wanted
	}
}

// get copies a mark's value, if it has one.
func (t *table) get(m mark, value []byte) (found bool, err error) {
	if t.file == nil {
		return false, nil
	}
	p := buffers.Get().(*page)
	defer buffers.Put(p)
	if _, err := t.file.ReadAt(p[:], pageOf(m[:], t.pages)*pageSize); err != nil {
		return false, spillError(err)
	}
	at, found := t.find(p, m)
	if found {
		copy(value, p[at+markSize:at+t.slotSize])
	}
	return found, nil
}

// put sets a mark's value, and reports whether it had one.
func (t *table) put(m mark, value []byte) (found bool, err error) {
	if t.file == nil {
		if err := t.create(); err != nil {
			return false, spillError(err)
		}
	}
	p := buffers.Get().(*page)
	defer buffers.Put(p)
	for err == nil {
		start := pageOf(m[:], t.pages) * pageSize
		if _, err = t.file.ReadAt(p[:], start); err != nil {
			break
		}
		if at, found := t.find(p, m); at >= 0 {
			_, err = t.file.WriteAt(append(m[:], value...), start+int64(at))
			return found, spillError(err)
		}
		err = t.double()
	}
	return false, spillError(err)
}

var buffers = sync.Pool{New: func() any { return new(page) }}

func pageOf(slot []byte, pages int64) int64 {
	return int64(binary.LittleEndian.Uint64(slot) % uint64(pages))
}

// find returns the offset of a mark's slot, or else of the first free one, or else -1.
func (t *table) find(p *page, m mark) (at int, found bool) {
	for at := 0; at+t.slotSize <= pageSize; at += t.slotSize {
		if held := mark(p[at:]); held == m || held == (mark{}) {
			return at, held == m
		}
	}
	return -1, false
}

func (t *table) create() (err error) {
	if t.file, err = os.CreateTemp("", "fabric-verify-"); err != nil {
		return err
	}
	_ = os.Remove(t.file.Name()) // where an open file can go, not even a crash leaves it behind
	return t.file.Truncate(pageSize)
}

// double splits each page between itself and a new one, by the next bit of its marks.
func (t *table) double() error {
	var old page
	halves := new([2]page)
	for n := range t.pages {
		if _, err := t.file.ReadAt(old[:], n*pageSize); err != nil {
			return err
		}
		clear(halves[:])
		var used [2]int
		for slot := range slices.Chunk(old[:pageSize-pageSize%t.slotSize], t.slotSize) {
			half := pageOf(slot, 2*t.pages) / t.pages
			used[half] += copy(halves[half][used[half]:], slot)
		}
		for half := range int64(2) {
			if _, err := t.file.WriteAt(halves[half][:], (n+half*t.pages)*pageSize); err != nil {
				return err
			}
		}
	}
	t.pages *= 2
	return nil
}

func spillError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the verifier keeps its index in %s: %w; make room there, or set TMPDIR", os.TempDir(), err)
}
