package audit

import (
	"context"
	"crypto/sha256"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// appendTerms adds all that an entry is found by.
func appendTerms(ctx context.Context, w *transition.Workspace, terms []term, e *api.Entry) ([]term, error) {
	add := func(f field, value string) {
		if t := (term{f, value}); value != "" && (len(terms) > 64 || !slices.Contains(terms, t)) {
			terms = append(terms, t)
		}
	}
	resource, reported := api.ParseKey(e.Resource), e.Reported()
	add(byTime, timeValue(e.Time))
	add(byAction, e.Action)
	add(byPrincipal, e.Principal)
	add(byVerdict, string(e.Verdict))
	add(byBundle, e.Bundle.Hex())
	add(byKind, resource.Kind)
	add(byResource, keyValue(resource))
	add(byDigest, e.Request.Hex())
	add(byReported, reported.Reported)
	add(byReplay, reported.Replay)
	add(byLocation, api.Location(e.Routed()))
	for _, unmet := range e.Unmet {
		add(byUnmet, unmet.ID)
	}
	for _, write := range e.Writes {
		add(byWroteKind, write.Kind)
		add(byWrote, keyValue(write.Key))
	}
	for _, file := range pathsOf(e) {
		add(byPath, pathValue(string(file)))
		add(byPath, pathValue(path.Base(file.Rel())))
	}
	ticket, err := Ticket(ctx, w, e)
	if ticket != "" {
		add(byTicket, source.TicketKey(ticket))
	}
	files, filesErr := filesOf(ctx, w, e)
	for _, digest := range slices.Concat(files, e.Evidence, e.Erases) {
		add(byDigest, digest.Hex())
	}
	return terms, errors.Join(err, filesErr)
}

// keyValue begins with the id, padded so that the kind has no part in choosing the bucket. No id holds NUL.
func keyValue(key api.Key) string {
	id := api.Digest(key.ID).Hex()
	return id + strings.Repeat("\x00", max(1, api.MinPrefix-len(id))) + key.Kind
}

// pathsOf returns the sources and targets of an operation that an entry ended, or left unknown.
func pathsOf(e *api.Entry) []api.Path {
	op, ok := transition.Written[record.Operation](e)
	if !ok || op.Waiting() {
		return nil
	}
	for _, target := range op.Targets {
		op.Sources = append(op.Sources, target.Path)
	}
	return op.Sources
}

// pathValue is a hash, since paths are long and most begin alike.
func pathValue(text string) string {
	text = strings.ToLower(text)
	if clean, err := api.ParsePath(text); err == nil {
		text = string(clean)
	}
	sum := sha256.Sum256([]byte(norm.NFC.String(text)))
	return string(sum[:12])
}

// gone reports whether a blob will never be read again, so that the index must do without it.
func gone(err error) bool {
	return errors.Is(err, store.ErrErased) || errors.Is(err, store.ErrNotFound)
}

// filesOf returns the digests of the files in the receipt that an entry accepted.
// The entry has vouched for the signature, which is not checked again.
func filesOf(ctx context.Context, w *transition.Workspace, e *api.Entry) (files []api.Digest, err error) {
	if e.Action != (api.Finish{}).Action() || e.Verdict != api.Allow {
		return nil, nil
	}
	op, ok := transition.Written[record.Operation](e)
	if !ok || op.Receipt == "" {
		return nil, nil
	}
	blob, err := w.Blob(ctx, op.Receipt)
	if gone(err) {
		return nil, nil
	}
	r := replay.ReceiptIn(blob)
	if err != nil || r == nil {
		return nil, err
	}
	for _, digests := range []map[api.Path]api.Digest{r.Read, r.Replaced, r.Wrote} {
		for _, digest := range digests {
			files = append(files, digest)
		}
	}
	return files, nil
}

// ticketed is what operations, runs, recordings, and the requests that make them have in common.
type ticketed struct {
	Ticket string `json:"ticket"`
}

func hasTicket(kind string) bool {
	return kind == record.KindOperation || kind == record.KindRun || kind == record.KindRecording
}

// Ticket returns that of the operation, run, recording or held request that an entry is about, as it was spelt.
func Ticket(ctx context.Context, w *transition.Workspace, e *api.Entry) (string, error) {
	about, request := api.ParseKey(e.Resource), e.Request
	switch about.Kind {
	case record.KindCase:
		if i := slices.IndexFunc(e.Reads, func(r api.Read) bool { return r.Kind == record.KindOperation }); i >= 0 {
			about = e.Reads[i].Key
		}
	case record.KindRequest:
		held, err := transition.Get[record.Request](ctx, w, about.ID)
		if err != nil {
			return "", err
		}
		about, request = api.ParseKey(held.Resource), held.Digest
	}
	if !hasTicket(about.Kind) {
		return "", nil
	}
	var value api.JSON
	for _, write := range slices.Concat(e.Writes, e.Proposed) {
		if write.Key == about {
			value = write.Value
		}
	}
	// A ticket never changes, so the record as it is now will do.
	if value == nil {
		r, err := w.Record(ctx, about)
		if err != nil {
			return "", err
		}
		value = r.Value
	}
	// What was never made has its ticket in the request alone.
	if value == nil {
		var asked api.Request
		blob, err := w.Blob(ctx, request)
		if err != nil && !gone(err) {
			return "", err
		}
		_ = json.Unmarshal(blob, &asked) // one that is gone has no body
		value = asked.Body
	}
	var t ticketed
	_ = json.Unmarshal(value, &t) // what cannot be read has no ticket, and must not stop the index
	return t.Ticket, nil
}
