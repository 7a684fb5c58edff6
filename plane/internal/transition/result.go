package transition

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// A Result is a decision with its entry.
type Result struct {
	api.Decision
	Entry *api.Entry
}

// Err is nil if the verdict is allow, and otherwise says why it is not.
func (r Result) Err() error {
	if r.Verdict == api.Allow {
		return nil
	}
	var lines []error
	for _, u := range r.Unmet {
		lines = append(lines, fmt.Errorf("it requires that %s (%s); next: %s", u.Says, cmp.Or(u.Detail, u.ID), u.Next))
	}
	return fmt.Errorf("policy does not allow %s: %w", r.Action, errors.Join(lines...))
}

// Result words an entry from the log.
func (w *Workspace) Result(ctx context.Context, entry *api.Entry) (Result, error) {
	id, err := w.requestID(ctx, entry)
	if err != nil {
		return Result{}, err
	}
	return w.result(ctx, entry, id)
}

// Explain words an entry from the log in full.
func (w *Workspace) Explain(ctx context.Context, entry *api.Entry) (api.Explanation, error) {
	id, err := w.requestID(ctx, entry)
	if err != nil {
		return api.Explanation{}, err
	}
	bundle, err := w.BundleOf(ctx, entry.Bundle)
	if err != nil {
		return api.Explanation{}, err
	}
	explanation := bundle.Explain(entry, id)
	body, err := Body[reasoned](ctx, w, entry.Request)
	if explanation.Reason = body.Reason; errors.Is(err, store.ErrErased) {
		explanation.Erased, err = true, nil
	}
	return explanation, err
}

func (w *Workspace) result(ctx context.Context, entry *api.Entry, id string) (Result, error) {
	bundle, err := w.BundleOf(ctx, entry.Bundle)
	if err != nil {
		return Result{}, err
	}
	return Result{bundle.Decision(entry, id), entry}, nil
}

func (w *Workspace) requestID(ctx context.Context, entry *api.Entry) (string, error) {
	for _, read := range entry.Reads {
		if read.As == engine.SlotHold {
			return read.ID, nil
		}
	}
	blob, err := w.Blob(ctx, entry.Request)
	if errors.Is(err, store.ErrErased) {
		return "", nil // a failure's id was only there
	}
	if err != nil {
		return "", err
	}
	var r api.Request
	err = json.Unmarshal(blob, &r)
	return r.ID, err
}

// Written returns the first record of a kind that an entry wrote or, if it was only tried, would have. The entry may be nil.
func Written[T record.Value](entry *api.Entry) (value T, ok bool) {
	if entry == nil {
		return value, false
	}
	for _, w := range entry.Writes {
		if w.Kind == value.Kind() {
			value, err := Decode[T](&engine.Record{Key: w.Key, Version: entry.Index + 1, Value: w.Value})
			return value, err == nil
		}
	}
	return value, false
}

// Reason returns the one that a request gave, or nothing.
func (w *Workspace) Reason(ctx context.Context, request api.Digest) (string, error) {
	body, err := Body[reasoned](ctx, w, request)
	if errors.Is(err, store.ErrErased) {
		return api.ErasedText, nil
	}
	return body.Reason, err
}

type reasoned struct {
	Reason string `json:"reason"`
}

// StopReason returns why a stop was made. The stop may be nil.
func (w *Workspace) StopReason(ctx context.Context, stop *record.Stop) (string, error) {
	if stop == nil {
		return "", nil
	}
	return w.Reason(ctx, stop.Request)
}
