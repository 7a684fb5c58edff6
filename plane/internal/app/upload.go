package app

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Upload stores each decision in a chunk of OPA's logs, a JSON array, unless it is there already.
//
// OPA sends a chunk again until it is taken, so nothing that is wrong with one of its events is an
// error: that event is stored as unchecked. After an error, some may have been stored.
func (c Caller) Upload(ctx context.Context, chunk io.Reader) (counts api.Uploaded, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.width())
	err = eachEvent(ctx, chunk, func(r api.ReportApp) {
		r.App = c.App
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			err := c.store(ctx, r)
			mu.Lock()
			defer mu.Unlock()
			if errors.Is(err, transition.ErrMoot) {
				counts.Duplicates++
				return nil
			}
			counts.Stored++
			return err
		})
	})
	err = cmp.Or(group.Wait(), err)
	return counts, err
}

func (c Caller) store(ctx context.Context, r api.ReportApp) error {
	result, err := c.Workspace.Do(ctx, c.Call, r)
	if err == nil && (result.Failure == api.FailTimeout || result.Failure == api.FailPanic) {
		r.Unchecked = true
		result, err = c.Workspace.Do(ctx, c.Call, r)
	}
	if err != nil {
		return err
	}
	return cmp.Or(refusal(result), result.Err())
}

// eachEvent reads a chunk as it arrives.
func eachEvent(ctx context.Context, chunk io.Reader, f func(api.ReportApp)) error {
	n := 0
	for element, err := range elements(bufio.NewReader(chunk)) {
		if err != nil {
			return unreadable(err)
		}
		if n++; n > api.MaxReports {
			return api.Problemf(http.StatusRequestEntityTooLarge, "an upload may have %d decisions; %s", api.MaxReports, smallerChunks)
		}
		if ctx.Err() != nil {
			break
		}
		r := api.ReportApp{Event: strings.ToValidUTF8(string(element), "\uFFFD")}
		if r.Decision, _ = engine.IdentifyEvent("", r.Event); len(r.Event) > api.MaxEventBytes {
			r.Event = ""
		}
		f(r)
	}
	return ctx.Err()
}

// elements splits a JSON array by its brackets, quotes and commas alone. A decoder would stop at an
// element that is malformed or nests too deeply, as one of OPA's callers can arrange, and lose those after it.
func elements(array io.ByteReader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		var element []byte
		var depth int
		var opened, quoted, escaped bool
		for {
			b, err := array.ReadByte()
			switch {
			case errors.Is(err, io.EOF) && opened && depth == 0:
				return
			case errors.Is(err, io.EOF):
				yield(nil, io.ErrUnexpectedEOF)
				return
			case err != nil:
				yield(nil, err)
				return
			case quoted:
				quoted, escaped = escaped || b != '"', !escaped && b == '\\'
			case len(element) == 0 && (b == ' ' || b == '\n' || b == '\r' || b == '\t'):
				continue
			case depth == 0 && (opened || b != '['):
				yield(nil, errors.New("something is outside its brackets"))
				return
			case depth == 0:
				opened, depth = true, 1
				continue
			case depth == 1 && (b == ',' || b == ']'):
				if len(element) > 0 && !yield(bytes.TrimSpace(element), nil) {
					return
				}
				if element = element[:0]; b == ']' {
					depth = 0
				}
				continue
			case b == '"':
				quoted = true
			case b == '[' || b == '{':
				depth++
			case depth > 1 && (b == ']' || b == '}'):
				depth--
			}
			element = append(element, b)
		}
	}
}

const smallerChunks = "lower OPA's decision_logs.reporting.upload_size_limit_bytes"

func unreadable(err error) error {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return api.Problemf(http.StatusRequestEntityTooLarge, "the upload is over %d MiB; %s", large.Limit>>20, smallerChunks)
	}
	return api.Problemf(http.StatusBadRequest, "the upload is not a JSON array of OPA's decisions: %v", err)
}
