package search_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

var scope = store.Scope{Workspace: "art", Corpus: "reference"}

// A rig is an index on a real store. It is also that index's corpus, and a stand-in for its model.
type rig struct {
	*testing.T
	*search.Index
	store store.Search

	mu       sync.Mutex
	items    map[string]search.Item
	reads    int
	model    search.Model
	down     error
	vector   func(text string) []float32
	before   func(texts []string) error
	embedded []string
}

func each(t *testing.T, f func(*rig)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		r := &rig{T: t, store: open().Search(), items: map[string]search.Item{}, vector: standin.Words}
		r.model = search.Model{Name: "words", Digest: "1", Context: 512, Agreement: 0.99, Prefixes: record.Prefixes{Document: "doc: ", Query: "query: "}}
		r.restart()
		f(r)
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) restart() { r.Index = search.New(r.store, scope, r, func() api.Time { return 1 }) }

func (r *rig) with(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// put sets an item's passages. Without any it removes the item.
func (r *rig) put(id string, texts ...string) {
	item := search.Item{Stamp: api.DigestOf([]byte(strings.Join(texts, "|"))).Short()}
	for _, text := range texts {
		item.Passages = append(item.Passages, record.Passage{Text: text})
	}
	r.with(func() {
		if r.items[id] = item; texts == nil {
			delete(r.items, id)
		}
	})
}

func (r *rig) Stamps(context.Context) (map[string]string, error) {
	stamps := map[string]string{}
	r.with(func() {
		for id, item := range r.items {
			stamps[id] = item.Stamp
		}
	})
	return stamps, nil
}

func (r *rig) Read(_ context.Context, id string) (item search.Item, _ error) {
	r.with(func() { item, r.reads = r.items[id], r.reads+1 })
	return item, nil
}

type embedder struct{ *rig }

func (e embedder) Model(context.Context) (m search.Model, err error) {
	e.with(func() { m, err = e.model, e.down })
	return m, err
}

func (e embedder) Embed(_ context.Context, _ search.Model, texts []string) (vectors [][]float32, err error) {
	if e.before != nil {
		if err := e.before(texts[1:]); err != nil {
			return nil, err
		}
	}
	e.with(func() {
		for i, text := range texts {
			if vectors = append(vectors, e.vector(text)); i > 0 && strings.HasPrefix(text, "doc: ") {
				e.embedded = append(e.embedded, strings.TrimPrefix(text, "doc: "))
			}
		}
	})
	return vectors, nil
}

// index brings the passages and the vectors up to date, and returns the texts that this embedded.
func (r *rig) index() []string {
	r.Helper()
	r.embedded = nil
	_, err := r.Sync(r.Context())
	if err := errors.Join(err, r.Embed(r.Context(), embedder{r})); err != nil {
		r.Fatal(err)
	}
	return slices.Sorted(slices.Values(r.embedded))
}

func (r *rig) query(text string, k int) search.Query {
	model := func() (search.Model, error) { return embedder{r}.Model(r.Context()) }
	return search.Query{
		Text: text, K: k, Weigh: func(string, string) float64 { return 1 }, Model: model,
		Probe: func() (search.Probe, error) { return search.NewProbe(r.Context(), embedder{r}, must(model()), text) },
	}
}

func (r *rig) find(text string) search.Result { return must(r.Search(r.Context(), r.query(text, 10))) }

// finds checks the best item for a query, and that the search was fused or else why it was not.
func (r *rig) finds(text, id, why string) {
	r.Helper()
	got := r.find(text)
	if len(got.Matches) == 0 || got.Matches[0].ID != id || (why == "") != (got.Why == "") || !strings.Contains(got.Why, why) {
		r.Errorf("%q: got %+v, want %s and %q", text, got, id, why)
	}
}

func (r *rig) view() record.IndexView { return must(r.View(r.Context(), embedder{r})) }

// stored counts the segments and the vectors in the store.
func (r *rig) stored() (segments, vectors int) {
	for _, space := range must(r.store.Spaces(r.Context(), scope)) {
		vectors += len(must(r.store.Keys(r.Context(), scope, space)))
	}
	return len(must(r.store.Segments(r.Context(), scope))), vectors
}

// word returns one of letters alone, which no stemmer changes.
func word(n int) string {
	return "w" + strings.Map(func(r rune) rune { return rune("bcdfghjkmq"[r-'0']) }, fmt.Sprint(n)) + "x"
}

func (r *rig) ids() []string { return slices.Sorted(maps.Keys(r.items)) }
