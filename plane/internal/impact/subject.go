// Package impact says what rests on a key or a digest: what would fall with it, and which
// operations have relied on it. It only reads, and takes one pass over the entries that wrote what it traces.
package impact

import (
	"context"
	"net/http"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// minPrefix keeps a few digits from matching by chance.
const minPrefix = 8

// kindDigest is the kind of a subject that is the digest of a contract, a graph or a procedure.
const kindDigest = "digest"

// traced are the kinds that [trace.apply] reads.
var traced = []string{record.KindEvidence, record.KindCapability, record.KindGraph, record.KindCommission, record.KindRun, record.KindOperation}

// Of returns the impact of losing a principal, a key, a piece of evidence, a capability, a graph
// or a digest. If from is negative it is that of the principal's revocation, or else 0.
func Of(ctx context.Context, w *transition.Workspace, index *audit.Index, name string, from int64) (record.Impact, error) {
	subject, err := resolve(ctx, w, name)
	if err != nil {
		return record.Impact{}, err
	}
	if from < 0 {
		if from, err = voidFrom(ctx, w, subject); err != nil {
			return record.Impact{}, err
		}
	}
	t := newTrace(subject, from)
	for entry, err := range index.Entries(ctx, api.Query{Wrote: strings.Join(traced, ",")}, nil, 0) {
		if err == nil {
			err = t.apply(entry)
		}
		if err != nil {
			return record.Impact{}, err
		}
	}
	if subject.Kind == kindDigest && !t.matched {
		return record.Impact{}, unknown(name)
	}
	return t.impact(), nil
}

func unknown(name string) error {
	return api.Problemf(http.StatusNotFound, "%.80q is no principal, key, evidence, capability, graph or digest in this log; give at least %d digits of a digest", name, minPrefix)
}

func resolve(ctx context.Context, w *transition.Workspace, name string) (api.Key, error) {
	for _, kind := range []string{record.KindPrincipal, record.KindCapability, record.KindGraph} {
		key := api.Key{Kind: kind, ID: name}
		if r, err := w.Record(ctx, key); err != nil || r.Version != 0 {
			return key, err
		}
	}
	digits := strings.TrimPrefix(strings.ToLower(name), "sha256:")
	if len(digits) < minPrefix {
		return api.Key{}, unknown(name)
	}
	var found []api.Key
	for _, q := range []store.Query{{Kind: record.KindKey, Prefix: digits}, {Kind: record.KindEvidence, Prefix: "sha256:" + digits}} {
		for r, err := range w.Records(ctx, q) {
			if err != nil {
				return api.Key{}, err
			}
			// A revocation takes all of a principal's keys.
			if r.Kind == record.KindKey {
				found = append(found, api.Key{Kind: record.KindPrincipal, ID: r.Resource().Owner})
			} else {
				found = append(found, r.Key)
			}
		}
	}
	if len(found) > 1 {
		return api.Key{}, api.Problemf(http.StatusConflict, "more than one key or piece of evidence starts with %s; give more digits", digits)
	}
	return append(found, api.Key{Kind: kindDigest, ID: "sha256:" + digits})[0], nil
}

func voidFrom(ctx context.Context, w *transition.Workspace, subject api.Key) (int64, error) {
	principal, err := transition.Get[record.Principal](ctx, w, subject.ID)
	if err != nil || subject.Kind != record.KindPrincipal || len(principal.Keys) == 0 {
		return 0, err
	}
	key, err := transition.Get[record.Key](ctx, w, principal.Keys[0])
	return key.VoidFrom, err
}
