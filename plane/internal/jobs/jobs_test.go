package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/jobs"
)

func TestQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		now := func() api.Time { return api.At(time.Now()) }
		q := jobs.New(now, slog.New(slog.DiscardHandler))
		var mu sync.Mutex
		var ran []string
		set := func(id, name string, in time.Duration, failures int) {
			q.Set(api.Key{ID: id}, now().Add(in), func(context.Context) error {
				mu.Lock()
				defer mu.Unlock()
				ran = append(ran, name)
				if failures--; failures >= 0 {
					return errors.New("not yet")
				}
				return nil
			})
		}
		set("a", "replaced", time.Second, 0)
		set("a", "last", time.Minute, 0)
		set("b", "dropped", time.Second, 0)
		q.Drop(api.Key{ID: "b"})
		set("c", "retried", 2*time.Second, 2)
		set("d", "never due", 2*time.Hour, 0)

		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		q.Run(ctx)
		if want := []string{"retried", "retried", "retried", "last"}; !slices.Equal(ran, want) {
			t.Errorf("ran %q, want %q", ran, want)
		}
	})
}
