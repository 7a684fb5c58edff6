package ondevice_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/ondevice"
)

var docs = store.Scope{Workspace: "w", Corpus: "docs"}

// Each has a number that no other has, and ends in zeros, so a tear need not change its length.
var vectors = map[int64][]float32{1: {0.6, 0.8, 0, 0}, 2: {0.28, 0.96, 0, 0}, 3: {0.352, 0.936, 0, 0}}

const header, slot = 8, 8 + 4*4 + 4

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fill returns a folder with a manifest, the segment a, and the space a, whose slots are in the order of their keys.
func fill(t *testing.T) (dir string) {
	dir = t.TempDir()
	f := ondevice.In(dir)
	_, err := f.Promote(t.Context(), docs, store.Manifest{Generation: 1, Data: []byte("listed")})
	must(t, errors.Join(err, f.PutSegment(t.Context(), docs, "a", [][]byte{[]byte("first"), []byte("second")})))
	for key := int64(1); key <= 3; key++ {
		must(t, f.PutVectors(t.Context(), docs, "a", map[int64][]float32{key: vectors[key]}))
	}
	return dir
}

// file returns the path and the bytes of one of the index's files.
func file(t *testing.T, dir, name string) (string, []byte) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*", docs.Corpus, name))
	if len(paths) != 1 {
		t.Fatalf("%s is at %v, error %v", name, paths, err)
	}
	data, err := os.ReadFile(paths[0])
	must(t, err)
	return paths[0], data
}

// stored reports whether any file has a value's bytes.
func stored(t *testing.T, dir string, value any) (found bool) {
	t.Helper()
	sought, err := binary.Append(nil, binary.LittleEndian, value)
	must(t, err)
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		found = found || bytes.Contains(data, sought)
		return err
	}))
	return found
}

// has checks that the space has these of the vectors, whole, and that no file has any other.
func has(t *testing.T, dir string, f *ondevice.Folder, want ...int64) {
	t.Helper()
	got, err := f.Keys(t.Context(), docs, "a")
	if slices.Sort(got); err != nil || !slices.Equal(got, want) {
		t.Fatalf("the keys are %v, error %v; want %v", got, err, want)
	}
	for key, vector := range vectors {
		kept := slices.Contains(want, key)
		if stored(t, dir, vector[0]) != kept || stored(t, dir, vector[1]) != kept {
			t.Fatalf("that a file has vector %d should be %v", key, kept)
		}
		if near, err := f.Nearest(t.Context(), docs, "a", vector, 1, nil); kept && (err != nil || near[0].Key != key || near[0].Cosine < 0.99999) {
			t.Fatalf("the nearest to %d is %v, error %v", key, near, err)
		}
	}
}

func TestWhatIsDroppedIsInNoFile(t *testing.T) {
	ctx, dir := t.Context(), fill(t)
	f := ondevice.In(dir)
	has(t, dir, f, 1, 2, 3)
	_, before := file(t, dir, "a.space")
	must(t, f.DropVectors(ctx, docs, "a", []int64{2}))
	has(t, dir, f, 1, 3)

	f = ondevice.In(dir)
	must(t, f.PutVectors(ctx, docs, "a", vectors))
	if _, after := file(t, dir, "a.space"); !bytes.Equal(before, after) {
		t.Error("the free slot was not used again")
	}
	must(t, f.DropSpace(ctx, docs, "a"))
	has(t, dir, f)

	was := stored(t, dir, []byte("second"))
	if must(t, f.DropSegment(ctx, docs, "a")); !was || stored(t, dir, []byte("second")) {
		t.Error("a segment's bytes should be in a file until it is dropped")
	}
}

func TestTruncatedSpaceKeepsItsWholeSlots(t *testing.T) {
	dir := fill(t)
	path, whole := file(t, dir, "a.space")
	for size := range whole {
		must(t, os.WriteFile(path, whole[:size], 0o600))
		f := ondevice.In(dir)
		has(t, dir, f, []int64{1, 2, 3}[:max(0, size-header)/slot]...)
		must(t, f.PutVectors(t.Context(), docs, "a", vectors))
		has(t, dir, ondevice.In(dir), 1, 2, 3)
	}
}

// A put or a drop that is torn leaves zeros on one side of some byte.
func TestTornSlotIsLostAndNoOther(t *testing.T) {
	dir := fill(t)
	path, whole := file(t, dir, "a.space")
	for at := 1; at < slot; at++ {
		for _, zeros := range [][2]int{{0, at}, {at, slot}} {
			torn := slices.Clone(whole)
			clear(torn[header+slot:][zeros[0]:zeros[1]])
			must(t, os.WriteFile(path, torn, 0o600))
			has(t, dir, ondevice.In(dir), 1, 3)
		}
	}
}

func TestSpaceWithAWrongHeaderStartsAgain(t *testing.T) {
	dir := fill(t)
	path, whole := file(t, dir, "a.space")
	for _, dimensions := range []uint64{0, 3, store.MaxDimensions, 1 << 63} {
		must(t, os.WriteFile(path, append(binary.LittleEndian.AppendUint64(nil, dimensions), whole[header:]...), 0o600))
		f := ondevice.In(dir)
		has(t, dir, f)
		must(t, f.PutVectors(t.Context(), docs, "a", vectors))
	}
}

func TestDamagedSegmentGivesNoPartOfAPart(t *testing.T) {
	dir := fill(t)
	path, whole := file(t, dir, "a.segment")
	read := func(data []byte, n int) ([][]byte, error) {
		must(t, os.WriteFile(path, data, 0o600))
		return ondevice.In(dir).Parts(t.Context(), docs, []store.Part{{Segment: "a", N: n}})
	}
	for size := range whole {
		if got, err := read(whole[:size], 1); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("of %d bytes: got %q, error %v", size, got, err)
		}
	}
	if got, err := read(whole[:len(whole)-1], 0); err != nil || string(got[0]) != "first" {
		t.Errorf("the part before the cut is %q, error %v", got, err)
	}
	for number := range 3 {
		huge := slices.Clone(whole)
		huge[8*number+7] = 0x80
		if got, err := read(huge, number/2); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("with number %d out of range: got %q, error %v", number, got, err)
		}
	}
}

func TestManifestWithoutAGenerationStartsAgain(t *testing.T) {
	dir := fill(t)
	path, whole := file(t, dir, "manifest")
	for _, size := range []int{0, 7} {
		must(t, os.WriteFile(path, whole[:size], 0o600))
		f := ondevice.In(dir)
		if m, err := f.Manifest(t.Context(), docs); err != nil || !reflect.DeepEqual(m, store.Manifest{}) {
			t.Errorf("of %d bytes: got %v, error %v", size, m, err)
		}
		if promoted, err := f.Promote(t.Context(), docs, store.Manifest{Generation: 1}); !promoted {
			t.Errorf("of %d bytes: the first was not promoted, error %v", size, err)
		}
	}
}

func TestListingRemovesWhatACrashLeft(t *testing.T) {
	dir := fill(t)
	path, _ := file(t, dir, "manifest")
	must(t, os.WriteFile(filepath.Join(filepath.Dir(path), ".new-1"), []byte("half"), 0o600))
	if got, err := ondevice.In(dir).Segments(t.Context(), docs); err != nil || !slices.Equal(got, []string{"a"}) || stored(t, dir, []byte("half")) {
		t.Errorf("the segments are %v, error %v; want a, and the other file gone", got, err)
	}
}
