package vault

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
)

const frame = "a frame in the clear"

// A bench is a store with a clock that the test moves.
type bench struct {
	*testing.T
	Store
	home  string
	clock time.Time
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	b := &bench{T: t, home: t.TempDir(), clock: time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)}
	b.Store = In(b.home, func() time.Time { return b.clock })
	return b
}

func (b *bench) is(err, want error) {
	b.Helper()
	if !errors.Is(err, want) {
		b.Fatalf("got the error %v, want %v", err, want)
	}
}

// filled opens a vault, and puts two frames in it.
func (b *bench) filled(recording string) (*Vault, []string) {
	b.Helper()
	v, err := b.Open(recording)
	b.is(err, nil)
	ids, err := v.Put([]byte(frame), []byte(frame))
	b.is(err, nil)
	return v, ids
}

func (b *bench) read(path string) []byte {
	b.Helper()
	data, err := os.ReadFile(path)
	b.is(err, nil)
	return data
}

// files returns the names of all in the home, but for the lock.
func (b *bench) files() (names []string) {
	b.is(filepath.WalkDir(b.home, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != ".lock" {
			names = append(names, entry.Name())
		}
		return err
	}), nil)
	return names
}

func TestFramesAreEncryptedAndPrivate(t *testing.T) {
	b := newBench(t)
	v, ids := b.filled("r1")
	again, more := b.filled("r1")
	if all, _, err := again.Frames(); err != nil || !slices.Equal(all, append(ids, more...)) {
		t.Fatalf("Frames = %v, %v; want %v and then %v", all, err, ids, more)
	}
	if got, err := again.Frame(ids[0]); string(got) != frame {
		t.Errorf("Frame = %q, %v", got, err)
	}
	first, second := b.read(v.file(ids[0]+frameSuffix)), b.read(v.file(ids[1]+frameSuffix))
	if bytes.Contains(first, []byte(frame)) || bytes.Equal(first[:12], second[:12]) {
		t.Errorf("two like frames are stored as %q and %q", first, second)
	}
	if other, _ := b.filled("r2"); bytes.Equal(b.read(v.file(keyFile)), b.read(other.file(keyFile))) {
		t.Error("two vaults share a key")
	}
	for _, path := range []string{v.dir(), v.file(keyFile), v.file(ids[0] + frameSuffix)} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestAFrameOpensOnlyAsItWasStored(t *testing.T) {
	b := newBench(t)
	v, ids := b.filled("r1")
	sealed := b.read(v.file(ids[0] + frameSuffix))
	flipped := slices.Clone(sealed)
	flipped[20] ^= 1
	for name, data := range map[string][]byte{"flipped": flipped, "cut": sealed[:5], "empty": nil, "another's": sealed} {
		b.is(os.WriteFile(v.file(ids[1]+frameSuffix), data, 0o600), nil)
		if got, err := v.Frame(ids[1]); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: Frame = %q, %v", name, got, err)
		}
	}

	moved := &Vault{b.Store, "r2"}
	b.is(os.Rename(v.dir(), moved.dir()), nil)
	_, err := moved.Frame(ids[0])
	b.is(err, ErrDamaged)
}

func TestAMissingKeyIsNotReplaced(t *testing.T) {
	b := newBench(t)
	v, ids := b.filled("r1")
	b.is(os.Truncate(v.file(keyFile), 7), nil)
	_, err := v.Frame(ids[0])
	b.is(err, ErrNoKey)
	b.is(os.Remove(v.file(keyFile)), nil)
	_, err = b.Open("r1")
	b.is(err, ErrNoKey)
}

func TestAnExpiredVaultOpensNothing(t *testing.T) {
	b := newBench(t)
	_, ids := b.filled("r1")
	b.clock = b.clock.Add(Lifetime - time.Millisecond)
	v, _ := b.filled("r1")

	b.clock = b.clock.Add(time.Millisecond)
	_, err := v.Frame(ids[0])
	b.is(err, ErrExpired)
	_, err = v.Put([]byte(frame))
	b.is(err, ErrExpired)
	_, err = b.Open("r1")
	b.is(err, ErrExpired)
}

func TestAFullVaultTakesNoHalfOfAPair(t *testing.T) {
	b := newBench(t)
	v, _ := b.filled("r1")
	_, err := v.Put(make([][]byte, MaxFrames-1)...)
	b.is(err, ErrFull)
	_, err = v.Put([]byte(frame), make([]byte, MaxBytes-100))
	b.is(err, ErrFull)
	if ids, _, _ := v.Frames(); len(ids) != 2 {
		t.Errorf("it holds %d frames, want the first 2", len(ids))
	}
}

func TestWritersTakeTurns(t *testing.T) {
	b := newBench(t)
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			v, err := b.Open("r1")
			if err == nil {
				_, err = v.Put([]byte(frame))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	v, last := b.filled("r1")
	ids, _, _ := v.Frames()
	for i, id := range ids[:8] {
		if _, err := v.Frame(id); err != nil || id[3] != byte('1'+i) {
			t.Errorf("frame %d is %s, of those before %v: %v", i+1, id, last, err)
		}
	}
}

func TestIDs(t *testing.T) {
	b := newBench(t)
	for _, bad := range []string{"", "..", "../r1", "r1.asked.2.X", "R1"} {
		if _, err := b.Open(bad); err == nil {
			t.Errorf("a vault was opened for %q", bad)
		}
	}
	v, ids := b.filled("r10")
	b.filled("r11")
	if _, err := v.Frame("../r10/" + ids[0]); err == nil {
		t.Error("a path was taken for a frame's id")
	}
	b.filled("r22")
	for prefix, want := range map[string]string{"r2": "r22", "r10": "r10", "r1": "", "r3": "", "": ""} {
		if got, err := b.Resolve(prefix); got != want || (err == nil) != (want != "") {
			t.Errorf("Resolve(%q) = %q, %v; want %q", prefix, got, err, want)
		}
	}
}
