package transition

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// Await returns a record once it is as wanted or, with the cause, as it was when ctx ended.
func Await[T record.Value](ctx context.Context, w *Workspace, id string, wanted func(T) bool) (value T, err error) {
	key := api.Key{Kind: value.Kind(), ID: id}
	written := w.watchers.add(key)
	defer w.watchers.remove(key, written)
	for {
		if value, err = Get[T](context.WithoutCancel(ctx), w, id); err != nil || wanted(value) {
			return value, err
		}
		select {
		case <-written:
		case <-ctx.Done():
			return value, context.Cause(ctx)
		}
	}
}

// succession is far longer than a commit takes to show in memory.
const succession = 2 * time.Second

// Successor returns the version of a record that has replaced one, if reading a blob of that one failed because it was erased.
// The store shows such an erasure a moment before this plane does.
func Successor[T record.Value](ctx context.Context, w *Workspace, old T, failure error) (next T, ok bool) {
	if !errors.Is(failure, store.ErrErased) || w.Sync(ctx) != nil {
		return next, false
	}
	ctx, cancel := context.WithTimeout(ctx, succession)
	defer cancel()
	was := meta(&old)
	next, err := Await(ctx, w, was.ID, func(now T) bool { return meta(&now).Version > was.Version })
	return next, err == nil
}

// watchers wait for one record each, so that a commit wakes only those that it concerns.
type watchers struct {
	mu    sync.Mutex
	byKey map[api.Key][]chan struct{}
}

func (ws *watchers) add(key api.Key) chan struct{} {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byKey == nil {
		ws.byKey = map[api.Key][]chan struct{}{}
	}
	written := make(chan struct{}, 1)
	ws.byKey[key] = append(ws.byKey[key], written)
	return written
}

func (ws *watchers) remove(key api.Key, written chan struct{}) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byKey[key] = slices.DeleteFunc(ws.byKey[key], func(c chan struct{}) bool { return c == written }); len(ws.byKey[key]) == 0 {
		delete(ws.byKey, key)
	}
}

func (ws *watchers) wake(entry *api.Entry) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, write := range entry.Writes {
		for _, written := range ws.byKey[write.Key] {
			select {
			case written <- struct{}{}:
			default:
			}
		}
	}
}
