//go:build unix

package storetest

import (
	"crypto/rand"
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// BenchmarkAppend commits batches shaped like the plane's. An op is one batch. The CPU
// reported is this process's, so it leaves out a PostgreSQL server's. Random indexes cost
// more as they grow: compare runs of the same -benchtime, such as 3000x.
func BenchmarkAppend(b *testing.B) {
	for _, kind := range []struct {
		name  string
		fresh func(testing.TB) func() store.Store
	}{{"sqlite", SQLite}, {"postgres", Postgres}} {
		for _, size := range []int{10, 30, 60} {
			b.Run(fmt.Sprintf("%s/batch=%d", kind.name, size), func(b *testing.B) {
				benchmarkAppend(b, kind.fresh(b)().Log("default"), size)
			})
		}
	}
}

func benchmarkAppend(b *testing.B, log store.Log, size int) {
	noise := make([]byte, 1800)
	rand.Read(noise)
	keys := make([]store.Idempotency, size)
	build := func(head store.Head, _ remembered) (*store.Batch, error) {
		batch := &store.Batch{Head: store.Head{Size: head.Size + int64(size), Checkpoint: noise[:200]}, Remember: make(remembered, size)}
		for i, key := range keys {
			index := head.Size + int64(i)
			batch.Entries = append(batch.Entries, entry(index, noise))
			batch.Blobs = append(batch.Blobs, api.Blob{Digest: api.DigestOf(key[:]), Data: noise[:400]})
			batch.Records = append(batch.Records, store.Record{
				Key: api.Key{Kind: "operation", ID: fmt.Sprintf("op_%026d", index)}, Version: index + 1, State: "queued", Value: noise[:600],
			})
			batch.Remember[key] = store.Remembered{Index: index}
		}
		return batch, nil
	}

	var took []time.Duration
	before := cpu(b)
	for b.Loop() {
		for i := range keys {
			rand.Read(keys[i][:])
		}
		start := time.Now()
		must(b, log.Append(b.Context(), keys, build))
		took = append(took, time.Since(start))
	}
	decisions := float64(len(took) * size)
	slices.Sort(took)
	b.ReportMetric((cpu(b)-before).Seconds()*1e6/decisions, "cpu-µs/decision")
	b.ReportMetric(decisions/b.Elapsed().Seconds(), "decisions/s")
	b.ReportMetric(took[len(took)/2].Seconds()*1e3, "p50-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1e3, "p99-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1e3, "max-ms")
}

func cpu(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
