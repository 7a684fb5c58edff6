package erasure

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// blobsAtOnce is few, since each may be as large as a request.
	blobsAtOnce = 32
	// maxGap is how many unwanted entries are read to save asking the store again.
	maxGap = 4
)

// A content is what one decision still holds of users'.
type content struct {
	*api.Entry
	// blobs has its request and then what came with it, or nothing once that is erased.
	blobs []api.Digest
	// evidence is those of the blobs that came as evidence.
	evidence []api.Digest
}

func blobsOf(contents []content) (blobs []api.Digest) {
	for _, c := range contents {
		blobs = append(blobs, c.blobs...)
	}
	slices.Sort(blobs)
	return slices.Compact(blobs)
}

// entries yields those at some indexes, in order and each once.
func (e *Eraser) entries(ctx context.Context, indexes []int64) iter.Seq2[*api.Entry, error] {
	return func(yield func(*api.Entry, error) bool) {
		left, size := slices.Compact(slices.Sorted(slices.Values(indexes))), e.workspace.Head().Size
		if i := slices.IndexFunc(left, func(index int64) bool { return index < 0 || index >= size }); i >= 0 {
			yield(nil, api.Invalidf("there is no decision %d; the last is %d", left[i], size-1))
			return
		}
		for len(left) > 0 {
			n := 1
			for n < len(left) && left[n]-left[n-1] <= 1+maxGap {
				n++
			}
			for leaf, err := range e.workspace.Leaves(ctx, left[0], left[n-1]+1) {
				if err != nil {
					yield(nil, err)
					return
				}
				if leaf.Index != left[0] {
					continue
				}
				if left = left[1:]; !yield(leaf.Entry, nil) {
					return
				}
			}
		}
	}
}

// search returns the indexes that a query finds, up to a limit if that is above 0.
func (e *Eraser) search(ctx context.Context, q api.Query, limit int) (indexes []int64, err error) {
	for index, err := range e.index.Search(ctx, q) {
		if err != nil {
			return nil, err
		}
		if indexes = append(indexes, index); len(indexes) == limit {
			break
		}
	}
	return indexes, nil
}

// contents returns what some decisions hold, in order of index.
func (e *Eraser) contents(ctx context.Context, indexes []int64) (all []content, err error) {
	bundle, err := e.workspace.Bundle(ctx)
	if err != nil {
		return nil, err
	}
	for entry, err := range e.entries(ctx, indexes) {
		if err != nil {
			return nil, err
		}
		all = append(all, content{Entry: entry})
	}
	for some := range slices.Chunk(all, blobsAtOnce) {
		digests := make([]api.Digest, len(some))
		for i, c := range some {
			digests[i] = c.Request
		}
		requests, err := e.workspace.Store().Blobs(ctx, digests...)
		if err != nil && !errors.Is(err, store.ErrErased) {
			return nil, err
		}
		for i, request := range requests {
			if request == nil {
				continue // and what came with it went with it
			}
			some[i].blobs = []api.Digest{digests[i]}
			for _, digest := range e.workspace.Carried(some[i].Action, request) {
				if err := e.include(ctx, bundle, &some[i], digest); err != nil {
					return nil, err
				}
			}
		}
	}
	return all, nil
}

// include adds a blob that a request named, if it is content. A request that was denied may have named any.
func (e *Eraser) include(ctx context.Context, bundle *engine.Bundle, c *content, digest api.Digest) error {
	admission, err := transition.Get[record.Evidence](ctx, e.workspace, string(digest))
	if err != nil || admission.Type != "" && !slices.Contains(bundle.Settings.Erasable, admission.Type) {
		return err
	}
	data, err := e.workspace.Blob(ctx, digest)
	switch {
	case errors.Is(err, store.ErrErased) || errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil || len(data) == 0:
		return err
	case admission.Type != "":
	case isOutputs(data):
		if c.Action == (api.Finish{}).Action() {
			c.blobs = append(c.blobs, digest)
		}
		return nil
	case isOwn(data), isWritten(data) && (c.Verdict == api.Deny || !e.workspace.Confidential(c.Action)):
		return nil
	}
	c.blobs, c.evidence = append(c.blobs, digest), append(c.evidence, digest)
	return nil
}

func isOutputs(data []byte) bool {
	var outputs record.Outputs
	return api.Unmarshal(data, &outputs) == nil
}

// isWritten reports whether a blob is a document, a memory, some turns, a lesson or part of a recording. Only the request that stored one can take it with it.
func isWritten(data []byte) bool {
	shapes := []any{
		new(record.Document), new(record.Words), new(record.Archive), new(record.LessonText), new(record.Segment), new(record.Reviews), new(record.Findings),
	}
	return slices.ContainsFunc(shapes, func(shape any) bool {
		return api.Unmarshal(data, shape) == nil
	})
}

// isOwn reports whether a blob is a bundle, a contract or a request, which no other request can take with it.
func isOwn(data []byte) bool {
	var files engine.Files
	var request api.Request
	if json.Unmarshal(data, &files) == nil && files["actions.yaml"] != "" || api.Unmarshal(data, &request) == nil && request.Salt != "" {
		return true
	}
	_, err := contracts.Load(data)
	return err == nil
}
