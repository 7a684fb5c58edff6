package transition

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
)

// maxSurveys is how often a request is surveyed before it gives way to those that keep overtaking it.
const maxSurveys = 5

// A Survey is what a search of the log found for one request.
type Survey struct {
	// Observed is for the gate, and Found for Gather.
	Observed, Found any
	// Outdates, if set, is shown each entry that the search may have missed. If it is true of
	// one, the search is made again before anything is allowed.
	Outdates func(*api.Entry) bool
}

// Surveys has f search before each decision on a request of a type, also after each approval. Unlike
// Gather, f may search and wait. It is not run for those whom Cedar refuses. Call it before the ledger runs.
func Surveys[R api.Action](w *Workspace, f func(context.Context, R) (Survey, error)) {
	var zero R
	w.surveys[zero.Action()] = func(ctx context.Context, a api.Action) (Survey, error) { return f(ctx, a.(R)) }
}

// Found returns what the request's [Survey] found, or nil.
func (d *Draft) Found() any { return d.request.found }

func (w *Workspace) survey(ctx context.Context, r *request) error {
	f, ok := w.surveys[r.Action]
	if !ok {
		return nil
	}
	if err := w.Sync(ctx); err != nil {
		return err
	}
	r.observed, r.found, r.search = nil, nil, ledger.Search{Size: w.Head().Size}
	bare, err := w.decide(ctx, w.Ledger, r)
	if err != nil || slices.ContainsFunc(bare.Entry.Unmet, func(u api.Unmet) bool { return u.ID == engine.UnmetPermitted || u.ID == engine.UnmetKnown }) {
		return nil //nolint:nilerr // the decision itself meets the error again
	}
	s, err := f(ctx, r.action)
	if err == nil {
		r.found, r.search.Outdates = s.Found, s.Outdates
		r.observed, err = api.Canonical(s.Observed)
	}
	return err
}

// surveyed commits a request on a survey that is still true.
func (w *Workspace) surveyed(ctx context.Context, once ledger.Once, r *request) (entry *api.Entry, fresh bool, err error) {
	for range maxSurveys {
		if err := w.survey(ctx, r); err != nil {
			return nil, false, err
		}
		entry, fresh, err = w.Commit(ctx, once, func(ctx context.Context, view ledger.View) (*ledger.Proposal, error) {
			return w.decide(ctx, view, r)
		})
		if !errors.Is(err, ledger.ErrOvertaken) {
			return entry, fresh, err
		}
	}
	return nil, false, api.Problemf(http.StatusServiceUnavailable, "%v; try again", err)
}

// Confidential reports whether an action's requests are.
func (w *Workspace) Confidential(action string) bool {
	return w.actions[action] != nil && w.actions[action].Describe().Request.Implements(reflect.TypeFor[api.Confidential]())
}

// Carried returns the digests of the blobs that came, or were named, with a request of an action, given its own blob.
func (w *Workspace) Carried(action string, request []byte) (digests []api.Digest) {
	definition := w.actions[action]
	if definition == nil {
		return nil
	}
	var r api.Request
	body, ok := reflect.New(definition.Describe().Request).Interface().(api.Carrier)
	if !ok || json.Unmarshal(request, &r) != nil || json.Unmarshal(r.Body, body) != nil {
		return nil
	}
	for _, blob := range body.Blobs() {
		digests = append(digests, blob.Digest)
	}
	return digests
}
