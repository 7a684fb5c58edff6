package knowledge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A Base is one workspace's knowledge base. It is the [search.Corpus] of its own index.
type Base struct {
	workspace *transition.Workspace
	gateway   *gateway.Gateway
	reader    *sources.Reader
	index     *keeper.Keeper
	chores    *chores

	// The records of the sources that are not removed are in memory, since a search weighs many.
	mu       sync.RWMutex
	sources  map[string]*listed
	remote   map[string]bool
	byDigest map[api.Digest][]string
	vouchers map[string]record.Voucher
	// ordered is made when it is needed, and dropped by any change.
	ordered []*listed
}

// A listed source never changes.
type listed struct {
	record.Source
	stamp string
}

// New returns that of a workspace whose ledger is not yet running. Its audits cover some other indexes too.
func New(ctx context.Context, config keeper.Config, reader *sources.Reader, others ...*keeper.Keeper) (b *Base, err error) {
	w := config.Plane.Workspace
	b = &Base{
		workspace: w, gateway: config.Plane.Gateway, reader: reader,
		sources: map[string]*listed{}, remote: map[string]bool{}, byDigest: map[api.Digest][]string{}, vouchers: map[string]record.Voucher{},
	}
	if b.index, err = keeper.New(ctx, config, "reference", b); err != nil {
		return nil, err
	}
	transition.Prepare(w, b.prepare)
	b.chores, err = newChores(ctx, b, others)
	return b, errors.Join(err,
		transition.Follow(ctx, w, b.note, record.Active, record.Degraded, record.Unavailable),
		transition.Follow(ctx, w, func(v record.Voucher) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.vouchers[v.ID] = v
		}))
}

// Run keeps the index, and does its jobs, until ctx ends.
func (b *Base) Run(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() { b.index.Run(ctx) })
	group.Go(func() { b.chores.run(ctx) })
	group.Wait()
}

func (b *Base) note(s record.Source) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if old := b.sources[s.ID]; old != nil {
		b.byDigest[old.Digest] = slices.DeleteFunc(b.byDigest[old.Digest], func(id string) bool { return id == s.ID })
		if len(b.byDigest[old.Digest]) == 0 {
			delete(b.byDigest, old.Digest)
		}
	}
	delete(b.sources, s.ID)
	delete(b.remote, s.ID)
	b.ordered = nil
	defer b.index.Changed()
	if s.State == record.Removed {
		return
	}
	b.sources[s.ID] = &(listed{Source: s})
	if s.Remote() {
		b.remote[s.ID] = true
	}
	if s.Content != "" {
		b.sources[s.ID].stamp = stampOf(s)
		b.byDigest[s.Digest] = append(b.byDigest[s.Digest], s.ID)
	}
}

func stampOf(s record.Source) string {
	return fmt.Sprint(s.Revision, " ", s.Content.Short(), " ", s.Label)
}

// revisionOf returns the one that a stamp is of.
func revisionOf(stamp string) int64 {
	number, _, _ := strings.Cut(stamp, " ")
	revision, _ := strconv.ParseInt(number, 10, 64) // stampOf wrote it
	return revision
}

// source returns one that is not removed, or nil.
func (b *Base) source(id string) *listed {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.sources[id]
}

// Has reports whether a source is there, at a revision.
func (b *Base) Has(id string, revision int64) bool {
	s := b.source(id)
	return s != nil && s.Revision == revision
}

// inOrder returns them all, by address.
func (b *Base) inOrder() []*listed {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ordered == nil {
		b.ordered = slices.SortedFunc(maps.Values(b.sources), func(x, y *listed) int { return strings.Compare(x.Address, y.Address) })
	}
	return b.ordered
}

func (b *Base) all() []*listed {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.Collect(maps.Values(b.sources))
}

// WithDigest returns the ids of the sources that have one.
func (b *Base) WithDigest(digest api.Digest) []string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.Sorted(slices.Values(b.byDigest[digest]))
}

func (b *Base) settings(ctx context.Context) (*engine.KnowledgeSettings, error) {
	bundle, err := b.workspace.Bundle(ctx)
	if err != nil {
		return nil, err
	}
	return &bundle.Settings.Knowledge, nil
}

// Stamps implements [search.Corpus].
func (b *Base) Stamps(ctx context.Context) (map[string]string, error) {
	if err := b.workspace.Sync(ctx); err != nil {
		return nil, err
	}
	all := b.all()
	stamps := make(map[string]string, len(all))
	for _, s := range all {
		if s.stamp != "" {
			stamps[s.ID] = s.stamp
		}
	}
	return stamps, nil
}

// Read implements [search.Corpus].
func (b *Base) Read(ctx context.Context, id string) (search.Item, error) {
	if s := b.source(id); s != nil {
		return b.item(ctx, s.Source)
	}
	return search.Item{}, nil
}

func (b *Base) item(ctx context.Context, s record.Source) (search.Item, error) {
	if s.Content == "" {
		return search.Item{}, nil
	}
	doc, err := b.document(ctx, s)
	if next, ok := transition.Successor(ctx, b.workspace, s, err); ok {
		return b.item(ctx, next)
	}
	item := search.Item{Stamp: stampOf(s), Name: s.Label, Title: doc.Title, Passages: doc.Passages}
	if name := path.Base(s.Address); !s.Remote() && s.Type != api.SourceNote && !strings.HasSuffix(name, s.Label) {
		item.Name += " " + name
	}
	if errors.Is(err, store.ErrErased) || errors.Is(err, store.ErrNotFound) || errors.Is(err, errDamaged) {
		item.Problem, err = fmt.Sprintf("the stored content of %s is lost or damaged; add it again, or remove it", s.Address), nil
	}
	return item, err
}

var errDamaged = errors.New("its stored content is damaged")

func (b *Base) document(ctx context.Context, s record.Source) (doc record.Document, err error) {
	blobs, err := b.workspace.Store().Blobs(ctx, s.Content)
	if err == nil && (api.DigestOf(blobs[0]) != s.Content || api.Unmarshal(blobs[0], &doc) != nil) {
		return record.Document{}, errDamaged
	}
	doc.Salt = ""
	return doc, err
}
