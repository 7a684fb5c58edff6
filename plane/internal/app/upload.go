package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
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
	dec := jsontext.NewDecoder(chunk, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if token, err := dec.ReadToken(); err != nil || token.Kind() != '[' {
		return unreadable(cmp.Or(err, errors.New("it does not begin with [")))
	}
	for n := 0; dec.PeekKind() != ']' && ctx.Err() == nil; n++ {
		if n == api.MaxReports {
			return api.Problemf(http.StatusRequestEntityTooLarge, "an upload may have %d decisions; %s", api.MaxReports, smallerChunks)
		}
		value, err := dec.ReadValue()
		if err != nil {
			return unreadable(err)
		}
		r := api.ReportApp{Event: strings.ToValidUTF8(string(value), "\uFFFD")}
		if r.Decision, _ = engine.IdentifyEvent("", r.Event); len(r.Event) > api.MaxEventBytes {
			r.Event = ""
		}
		f(r)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// Reading to the end also checks gzip's sum.
	_, _ = dec.ReadToken() // the bracket that was peeked at
	if _, err := dec.ReadToken(); !errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return unreadable(cmp.Or(err, errors.New("more follows the array")))
	}
	return nil
}

const smallerChunks = "lower OPA's decision_logs.reporting.upload_size_limit_bytes"

func unreadable(err error) error {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return api.Problemf(http.StatusRequestEntityTooLarge, "the upload is over %d MiB; %s", large.Limit>>20, smallerChunks)
	}
	return api.Problemf(http.StatusBadRequest, "the upload is not a JSON array of OPA's decisions: %v", err)
}
