package workbench

import (
	"context"
	"fmt"
	"runtime/metrics"
	"time"
)

// maxMemory bounds what the heap gains while the tests run. The engine bounds each call of a built-in.
const maxMemory = 1 << 30

// watchMemory ends ctx once the live heap has grown by limit.
func watchMemory(ctx context.Context, limit uint64) (context.Context, func()) {
	live := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	most := live() + limit
	go func() {
		for tick := time.Tick(20 * time.Millisecond); live() <= most; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			}
		}
		cancel(fmt.Errorf("the tests took more than %d MiB of memory; test with less", limit>>20))
	}()
	return ctx, func() { cancel(nil) }
}
