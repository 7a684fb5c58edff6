package ondevice

import (
	"bufio"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const (
	spaceSuffix = ".space"
	// blockSlots vectors are allocated together, so that a space grows without being copied.
	blockSlots = 256
)

// A space is a file of vectors, and its copy in memory.
//
// The file has the number of dimensions in 8 bytes, and then slots: a key in 8 bytes, a float32 for each
// dimension, and the CRC-32 of those. A slot whose CRC is wrong is free. So dropping one writes zeros over it,
// and one that a crash tore is lost, and no other.
type space struct {
	path string

	mu         sync.RWMutex
	read       bool
	dimensions int
	blocks     [][]float32
	keys       []int64 // by slot
	used       []bool
	slots      map[int64]int
	free       []int
}

// withSpace calls do with a space that has been read, and is locked.
func (f *Folder) withSpace(s store.Scope, name string, write bool, do func(*space) error) error {
	path, err := f.path(s, name, spaceSuffix)
	if err != nil {
		return err
	}
	held, _ := f.spaces.LoadOrStore(path, &space{path: path})
	v := held.(*space)
	v.mu.RLock()
	if v.read && !write {
		defer v.mu.RUnlock()
		return do(v)
	}
	v.mu.RUnlock()
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.read {
		err = v.load()
	}
	if err == nil {
		err = do(v)
	}
	v.read = err == nil // or else the file may differ from memory
	return err
}

func (v *space) clear() {
	v.dimensions, v.blocks, v.keys, v.used, v.slots, v.free = 0, nil, nil, nil, map[int64]int{}, nil
}

// load reads the file, and wipes what a crash tore, which may be part of a vector that was dropped.
func (v *space) load() error {
	v.clear()
	torn, err := v.readSlots()
	switch {
	case err != nil:
		return present(err)
	case len(v.slots) == 0:
		return v.remove()
	}
	return v.save(torn)
}

func (v *space) readSlots() (torn []int, err error) {
	file, err := os.Open(v.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in, data := bufio.NewReaderSize(file, 1<<20), make([]byte, word)
	if _, err = io.ReadFull(in, data); err == nil && order.Uint64(data)-1 < store.MaxDimensions {
		v.dimensions = int(order.Uint64(data))
		data = make([]byte, v.slotBytes())
	}
	for v.dimensions > 0 && err == nil {
		var n int
		if n, err = io.ReadFull(in, data); n == 0 {
			break
		}
		slot, key, body := v.grow(), int64(order.Uint64(data)), data[:len(data)-crc32.Size]
		if _, twice := v.slots[key]; twice || n < len(data) || crc32.ChecksumIEEE(body) != order.Uint32(data[len(body):]) {
			v.free = append(v.free, slot)
			if slices.Max(data[:n]) > 0 {
				torn = append(torn, slot)
			}
			continue
		}
		vector := v.vector(slot)
		for i := range vector {
			vector[i] = math.Float32frombits(order.Uint32(data[word+4*i:]))
		}
		v.keys[slot], v.used[slot], v.slots[key] = key, true, slot
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return torn, nil
	}
	return torn, err
}

// remove leaves no file, so the next vector may have any dimensions.
func (v *space) remove() error {
	v.clear()
	return present(os.Remove(v.path))
}

func (v *space) slotBytes() int { return word + 4*v.dimensions + crc32.Size }

func (v *space) vector(slot int) []float32 {
	return v.blocks[slot/blockSlots][slot%blockSlots*v.dimensions:][:v.dimensions]
}

func (v *space) grow() (slot int) {
	slot = len(v.keys)
	if slot%blockSlots == 0 {
		v.blocks = append(v.blocks, make([]float32, blockSlots*v.dimensions))
	}
	v.keys, v.used = append(v.keys, 0), append(v.used, false)
	return slot
}

// save writes some slots as they are in memory.
func (v *space) save(slots []int) error {
	if len(slots) == 0 {
		return nil
	}
	file, err := os.OpenFile(v.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	var data []byte
	for _, slot := range slots {
		data = order.AppendUint64(data[:0], uint64(v.keys[slot]))
		for _, x := range v.vector(slot) {
			data = order.AppendUint32(data, math.Float32bits(x))
		}
		var sum uint32
		if v.used[slot] {
			sum = crc32.ChecksumIEEE(data)
		}
		data = order.AppendUint32(data, sum)
		if _, err = file.WriteAt(data, int64(word+slot*v.slotBytes())); err != nil {
			break
		}
	}
	return errors.Join(err, file.Sync(), file.Close())
}

// Vectorless implements [store.Search].
func (*Folder) Vectorless() string { return "" }

// PutVectors implements [store.Search].
func (f *Folder) PutVectors(_ context.Context, s store.Scope, name string, vectors map[int64][]float32) error {
	return f.withSpace(s, name, true, func(v *space) error {
		dimensions, err := store.CheckVectors(v.dimensions, maps.Values(vectors))
		if err == nil && dimensions != v.dimensions {
			v.dimensions, err = dimensions, f.replace(v.path, order.AppendUint64(nil, uint64(dimensions)))
		}
		if err != nil {
			return err
		}
		var changed []int
		for key, vector := range vectors {
			if _, has := v.slots[key]; has {
				continue
			}
			if len(v.free) == 0 {
				v.free = append(v.free, v.grow())
			}
			slot := v.free[len(v.free)-1]
			copy(v.vector(slot), vector)
			v.free, v.keys[slot], v.used[slot], v.slots[key], changed = v.free[:len(v.free)-1], key, true, slot, append(changed, slot)
		}
		return v.save(changed)
	})
}

// DropVectors implements [store.Search].
func (f *Folder) DropVectors(_ context.Context, s store.Scope, name string, keys []int64) error {
	return f.withSpace(s, name, true, func(v *space) error {
		var changed []int
		for _, key := range keys {
			if slot, has := v.slots[key]; has {
				clear(v.vector(slot))
				delete(v.slots, key)
				v.keys[slot], v.used[slot], changed = 0, false, append(changed, slot)
			}
		}
		v.free = append(v.free, changed...)
		if len(v.slots) == 0 {
			return v.remove()
		}
		return v.save(changed)
	})
}

// Keys implements [store.Search].
func (f *Folder) Keys(_ context.Context, s store.Scope, name string) (keys []int64, err error) {
	err = f.withSpace(s, name, false, func(v *space) error {
		keys = slices.AppendSeq(make([]int64, 0, len(v.slots)), maps.Keys(v.slots))
		return nil
	})
	return keys, err
}

// Spaces implements [store.Search].
func (f *Folder) Spaces(_ context.Context, s store.Scope) ([]string, error) {
	return f.list(s, spaceSuffix)
}

// DropSpace implements [store.Search].
func (f *Folder) DropSpace(_ context.Context, s store.Scope, name string) error {
	return f.withSpace(s, name, true, (*space).remove)
}
