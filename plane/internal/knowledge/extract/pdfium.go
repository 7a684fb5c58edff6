package extract

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	wasm "github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// maxPDFReaders is how many files are read at once. Other callers wait.
	maxPDFReaders = 2
	// maxPDFMemory bounds each reader, which holds the file and one page unpacked.
	maxPDFMemory = 256 << 20
	maxPDFTime   = 2 * time.Minute
	wasmPage     = 64 << 10
)

// pdfiumPool compiles PDFium, which takes seconds, when the first PDF is read.
var pdfiumPool = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxTotal: maxPDFReaders,
		FSConfig: wazero.NewFSConfig(), // Left nil, it would mount the root.
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(wasm.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxPDFMemory / wasmPage).
			WithCloseOnContextDone(true),
	})
})

// pdfReaders has a token for each that is at work.
var pdfReaders = make(chan struct{}, maxPDFReaders)

// withPDFium runs read on an instance of its own, so that no file can leave anything for the next.
func withPDFium(ctx context.Context, read func(pdfium.Pdfium) error) error {
	started := make(chan struct{})
	go func() {
		defer close(started)
		_, _ = pdfiumPool()
	}()
	select {
	case <-started:
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case pdfReaders <- struct{}{}:
		defer func() { <-pdfReaders }()
	case <-ctx.Done():
		return ctx.Err()
	}
	pool, err := pdfiumPool()
	if err != nil {
		return fmt.Errorf("the reader of PDFs cannot start on this machine: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return fmt.Errorf("the reader of PDFs did not start; try again: %w", err)
	}
	// Killing it frees all that it holds, and stops a call that is under way.
	kill := sync.OnceFunc(func() { _ = instance.Kill() })
	defer kill()
	ctx, cancel := context.WithTimeout(ctx, maxPDFTime)
	defer cancel()
	defer context.AfterFunc(ctx, kill)()
	if err = read(instance); errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("it takes over %.0f minutes to read; split it into smaller files", maxPDFTime.Minutes())
	}
	return err
}
