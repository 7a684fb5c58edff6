package storetest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// planes returns two stores on one database, or the same one twice if it cannot be shared.
func planes(open func() store.Store) [2]store.Store {
	s := open()
	if s.Shared() {
		return [2]store.Store{s, open()}
	}
	return [2]store.Store{s, s}
}

func TestCommitSurvivesReopening(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		if want := "TestCommitSurvivesReopening/" + s.Name(); t.Name() != want || s.Shared() != (s.Name() == "postgres") {
			t.Errorf("Name is %s and Shared is %v", s.Name(), s.Shared())
		}
		lacks(t, s.Log("w"), store.Head{}, "first")
		must(t, decide(t, s.Log("w"), "first"))
		must(t, s.Close())
		if decide(t, s.Log("w"), "late") == nil {
			t.Error("a closed store took an append")
		}

		log := open().Log("w")
		must(t, decide(t, log, "second"))
		holds(t, log, 0, "first")
		holds(t, log, 1, "second")
		is(t, store.Head{Size: 2, Checkpoint: []byte("after second")})(log.Head(t.Context()))
	})
}

func TestBadBatchCommitsNothing(t *testing.T) {
	add := func(r store.Record) func(*store.Batch) {
		return func(b *store.Batch) { b.Records = append(b.Records, r) }
	}
	faults := map[string]func(*store.Batch){
		"same version":     add(store.Record{Key: recordKey("second"), Version: 2}),
		"lower version":    add(store.Record{Key: recordKey("second"), Version: 1}),
		"version 0":        add(store.Record{Key: recordKey("other")}),
		"NUL in id":        add(store.Record{Key: recordKey("a\x00b"), Version: 3}),
		"id not UTF-8":     add(store.Record{Key: recordKey("\xff"), Version: 3}),
		"gap":              func(b *store.Batch) { b.Head.Size++ },
		"head stays":       func(b *store.Batch) { b.Head.Size-- },
		"malformed digest": func(b *store.Batch) { b.Blobs[0].Digest = "sha256:no" },
		"key used before":  func(b *store.Batch) { b.Remember[idempotency("first")] = store.Remembered{Index: 2} },
	}
	Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		for name, fault := range faults {
			t.Run(name, func(t *testing.T) {
				log := s.Log(name)
				must(t, decide(t, log, "first"))
				must(t, decide(t, log, "second"))
				if decideWith(t, log, "third", fault) == nil {
					t.Error("the batch was accepted")
				}
				lacks(t, log, store.Head{Size: 2, Checkpoint: []byte("after second")}, "third")
				holds(t, log, 0, "first")
				holds(t, log, 1, "second")

				must(t, decide(t, log, "third"))
				holds(t, log, 2, "third")
			})
		}
	})
}

func TestAbandonedAppendFreesTheHead(t *testing.T) {
	errBuild := errors.New("build failed")
	cases := map[string]struct {
		build func(cancel func(), b *store.Batch) (*store.Batch, error)
		want  error
	}{
		"nil batch": {func(func(), *store.Batch) (*store.Batch, error) { return nil, nil }, nil},
		"error":     {func(_ func(), b *store.Batch) (*store.Batch, error) { return b, errBuild }, errBuild},
		"panic":     {func(func(), *store.Batch) (*store.Batch, error) { panic(errBuild) }, errBuild},
		"cancelled": {func(cancel func(), b *store.Batch) (*store.Batch, error) { cancel(); return b, nil }, context.Canceled},
	}
	Each(t, func(t *testing.T, open func() store.Store) {
		p := planes(open)
		for name, c := range cases {
			t.Run(name, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				err := func() (err error) {
					defer func() {
						if r := recover(); r != nil {
							err = r.(error)
						}
					}()
					return p[0].Log(name).Append(ctx, nil, func(head store.Head, _ remembered) (*store.Batch, error) {
						return c.build(cancel, decision(head, "lost"))
					})
				}()
				if !errors.Is(err, c.want) {
					t.Errorf("Append returned %v, want %v", err, c.want)
				}
				log := p[1].Log(name)
				lacks(t, log, store.Head{}, "lost")
				must(t, decide(t, log, "kept"))
				holds(t, log, 0, "kept")
			})
		}
	})
}

func TestConcurrentAppendsAreGapless(t *testing.T) {
	const writers, each = 64, 3
	Each(t, func(t *testing.T, open func() store.Store) {
		p := planes(open)
		var indexes sync.Map
		var wg sync.WaitGroup
		for w := range writers {
			wg.Go(func() {
				for i := range each {
					name := fmt.Sprint(w, "-", i)
					err := decideWith(t, p[w%2].Log("w"), name, func(b *store.Batch) { indexes.Store(name, b.Head.Size-1) })
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		wg.Wait()
		log := p[0].Log("w")
		head, err := log.Head(t.Context())
		is(t, int64(writers*each))(head.Size, err)
		for name, index := range indexes.Range {
			holds(t, log, index.(int64), name.(string))
		}
	})
}

// Each round races for the first append of an empty log, too.
func TestRacingRetriesDecideOnce(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		p := planes(open)
		keys := []store.Idempotency{idempotency("unused"), idempotency("once"), idempotency("once")}
		for round := range 10 {
			workspace := fmt.Sprint("w", round)
			var wg sync.WaitGroup
			for i := range 8 {
				wg.Go(func() {
					err := p[i%2].Log(workspace).Append(t.Context(), keys, func(head store.Head, known remembered) (*store.Batch, error) {
						if len(known) == 0 {
							return decision(head, "once"), nil
						}
						is(t, decision(store.Head{}, "once").Remember)(known, nil)
						return nil, nil
					})
					if err != nil {
						t.Error(err)
					}
				})
			}
			wg.Wait()
			is(t, store.Head{Size: 1, Checkpoint: []byte("after once")})(p[0].Log(workspace).Head(t.Context()))
		}
	})
}

func TestBuildReadsWhileManyWorkspacesAppend(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // turns a deadlock into a failure
		defer cancel()
		var wg sync.WaitGroup
		for w := range 200 {
			wg.Go(func() {
				log := s.Log(fmt.Sprint("w", w))
				for _, name := range []string{"first", "second"} {
					err := log.Append(ctx, nil, func(head store.Head, _ remembered) (*store.Batch, error) {
						is(t, head)(log.Head(ctx))
						first, err := log.Record(ctx, recordKey("first"))
						is(t, head.Size)(first.Version, err)
						return decision(head, name), nil
					})
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		wg.Wait()
	})
}

func TestHeldHeadStopsOnlyItsOwnWorkspace(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		p := planes(open)
		must(t, p[0].Log("w").Append(t.Context(), nil, func(head store.Head, _ remembered) (*store.Batch, error) {
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			err := p[1].Log("w").Append(ctx, nil, func(store.Head, remembered) (*store.Batch, error) {
				return nil, errors.New("two appends hold one head")
			})
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("the waiting append returned %v", err)
			}
			return decision(head, "held"), decide(t, p[0].Log("other"), "free")
		}))
		holds(t, p[1].Log("w"), 0, "held")
		holds(t, p[1].Log("other"), 0, "free")
	})
}
