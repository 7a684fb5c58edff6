package storetest

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const mebibyte = 1 << 20

func randomFile(size int) api.Blob {
	data := make([]byte, size)
	rand.Read(data)
	return api.NewBlob(data)
}

func hand(t *testing.T, log store.Log, run string, file api.Blob) error {
	return log.PutHandoff(t.Context(), run, file.Digest, bytes.NewReader(file.Data))
}

func carries(t *testing.T, log store.Log, run string, file api.Blob) {
	t.Helper()
	r, size, err := log.OpenHandoff(t.Context(), run, file.Digest)
	must(t, err)
	defer r.Close()
	if got, err := io.ReadAll(r); err != nil || size != int64(len(file.Data)) || !bytes.Equal(got, file.Data) {
		t.Errorf("read %d bytes of %d, error %v; want the %d that were put", len(got), size, err, len(file.Data))
	}
}

func hides(t *testing.T, log store.Log, run string, file api.Blob) {
	t.Helper()
	if _, _, err := log.OpenHandoff(t.Context(), run, file.Digest); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("OpenHandoff returned %v, want ErrNotFound", err)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// interrupted yields a file, and calls f once at bytes have been read.
func interrupted(file api.Blob, at int, f func()) io.Reader {
	pause := readerFunc(func([]byte) (int, error) { f(); return 0, io.EOF })
	return io.MultiReader(bytes.NewReader(file.Data[:at]), pause, bytes.NewReader(file.Data[at:]))
}

func TestHandoffsSurviveUntilDropped(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s, ctx := open(), t.Context()
		var files []api.Blob
		for _, size := range []int{0, 1, mebibyte - 1, mebibyte, mebibyte + 1, 17*mebibyte + 5} {
			file := randomFile(size)
			files = append(files, file)
			must(t, hand(t, s.Log("w"), "b", file))
			must(t, hand(t, s.Log("w"), "b", file))
		}
		must(t, hand(t, s.Log("w"), "C", files[1]))
		must(t, s.Close())

		log := open().Log("w")
		for _, file := range files {
			carries(t, log, "b", file)
		}
		hides(t, log, "C", files[0])
		is(t, []string{"C", "b"})(log.HandoffRuns(ctx))
		is(t, store.Head{})(log.Head(ctx))

		must(t, log.DropHandoffs(ctx, "b"))
		must(t, log.DropHandoffs(ctx, "b"))
		for _, file := range files {
			hides(t, log, "b", file)
		}
		carries(t, log, "C", files[1])
		is(t, []string{"C"})(log.HandoffRuns(ctx))
		must(t, hand(t, log, "b", files[1]))
		carries(t, log, "b", files[1])
	})
}

func TestHandoffsStayInTheirWorkspace(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s, ctx, file := open(), t.Context(), randomFile(9)
		must(t, hand(t, s.Log("a"), "run", file))
		for _, name := range []string{"b", "A", "%", "", "a\x00", "\xff"} {
			hides(t, s.Log(name), "run", file)
			hides(t, s.Log("a"), name, file)
			is(t, []string(nil))(s.Log(name).HandoffRuns(ctx))
			must(t, s.Log(name).DropHandoffs(ctx, "run"))
			must(t, s.Log("a").DropHandoffs(ctx, name))
		}
		for _, name := range []string{"", "a\x00", "\xff"} {
			if hand(t, s.Log(name), "run", file) == nil || hand(t, s.Log("a"), name, file) == nil {
				t.Errorf("%q was taken for a name", name)
			}
		}
		carries(t, s.Log("a"), "run", file)
	})
}

func TestRefusedHandoffLeavesNothing(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, ctx, file := open().Log("w"), t.Context(), randomFile(2*mebibyte+1)
		leaving, leave := context.WithCancel(ctx)
		defer leave()
		for name, c := range map[string]struct {
			ctx    context.Context
			digest api.Digest
			r      io.Reader
			want   error
		}{
			"other bytes":      {ctx, file.Digest, bytes.NewReader(file.Data[1:]), store.ErrDigest},
			"no bytes":         {ctx, file.Digest, strings.NewReader(""), store.ErrDigest},
			"malformed digest": {ctx, "sha256:1", strings.NewReader(""), store.ErrDigest},
			"broken stream":    {ctx, file.Digest, io.MultiReader(bytes.NewReader(file.Data), iotest.ErrReader(io.ErrUnexpectedEOF)), io.ErrUnexpectedEOF},
			"caller gone":      {leaving, file.Digest, interrupted(file, mebibyte+1, leave), context.Canceled},
		} {
			if err := log.PutHandoff(c.ctx, "run", c.digest, c.r); !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
			hides(t, log, "run", file)
			is(t, []string(nil))(log.HandoffRuns(ctx))
		}
	})
}

// A repeat is checked as a first upload is, but not stored, so the test writes no gibibyte.
func TestRepeatedHandoffIsStillChecked(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, file := open().Log("w"), randomFile(9)
		must(t, hand(t, log, "run", file))
		endless := readerFunc(func(p []byte) (int, error) { return len(p), nil })
		for size, want := range map[int64]error{9: store.ErrDigest, api.MaxHandoffBytes + 1: store.ErrTooLarge} {
			if err := log.PutHandoff(t.Context(), "run", file.Digest, io.LimitReader(endless, size)); !errors.Is(err, want) {
				t.Errorf("%d bytes: got %v, want %v", size, err, want)
			}
		}
		carries(t, log, "run", file)
	})
}

func TestStalledHandoffIsHiddenAndBlocksNothing(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, file := open().Log("w"), randomFile(2*mebibyte+1)
		must(t, log.PutHandoff(t.Context(), "run", file.Digest, interrupted(file, 2*mebibyte, func() {
			hides(t, log, "run", file)
			is(t, []string{"run"})(log.HandoffRuns(t.Context()))
			must(t, decide(t, log, "meanwhile"))
			must(t, hand(t, log, "run", file)) // overtakes it
		})))
		carries(t, log, "run", file)
	})
}

func TestHandoffsRace(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, file, forged := open().Log("w"), randomFile(2*mebibyte+1), randomFile(2*mebibyte+1)
		forged.Digest = file.Digest
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				if err := hand(t, log, "run", file); err != nil {
					t.Error(err)
				}
			})
			wg.Go(func() {
				if err := hand(t, log, "run", forged); !errors.Is(err, store.ErrDigest) {
					t.Errorf("got %v, want ErrDigest", err)
				}
			})
		}
		wg.Wait()
		carries(t, log, "run", file)

		for range 4 {
			wg.Go(func() {
				if err := log.DropHandoffs(t.Context(), "run"); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		is(t, []string(nil))(log.HandoffRuns(t.Context()))
	})
}

func TestDropCutsUploadsAndReadsShort(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, ctx, file := open().Log("w"), t.Context(), randomFile(2*mebibyte)
		drop := func() { must(t, log.DropHandoffs(ctx, "run")) }
		for _, at := range []int{0, mebibyte, len(file.Data)} {
			if log.PutHandoff(ctx, "run", file.Digest, interrupted(file, at, drop)) == nil {
				t.Errorf("an upload that was dropped at byte %d succeeded", at)
			}
			is(t, []string(nil))(log.HandoffRuns(ctx))
		}

		must(t, hand(t, log, "run", file))
		r, _, err := log.OpenHandoff(ctx, "run", file.Digest)
		must(t, err)
		defer r.Close()
		_, err = io.CopyN(io.Discard, r, 1)
		must(t, err)
		drop()
		if _, err := io.ReadAll(r); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("the read ended with %v, want ErrUnexpectedEOF", err)
		}
	})
}

func TestUploadLeftByACrashCanBeDropped(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s, ctx, file := open(), t.Context(), randomFile(2*mebibyte)
		if s.Log("w").PutHandoff(ctx, "run", file.Digest, interrupted(file, mebibyte, func() { must(t, s.Close()) })) == nil {
			t.Fatal("an upload outlived its store")
		}
		log := open().Log("w")
		hides(t, log, "run", file)
		is(t, []string{"run"})(log.HandoffRuns(ctx))
		must(t, log.DropHandoffs(ctx, "run"))
		is(t, []string(nil))(log.HandoffRuns(ctx))
	})
}
