package memory

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// afterRun is how long after a run its outcome is indexed, with those of any that end meanwhile.
const afterRun = 5 * time.Second

// A Library is one workspace's memories. It is the [search.Corpus] of its own index.
//
// That index is brought up to date by each search of it, and in the background after a run, a note or an erasure.
type Library struct {
	Index     *keeper.Keeper
	workspace *transition.Workspace

	// changed and erased say what has happened in the log since the memories were gathered.
	changed, erased atomic.Bool
	runEnded        atomic.Bool

	writing sync.Mutex
	written map[string]record.Memory

	gathering sync.Mutex
	learnt    map[string]*experience
	memories  map[string]*memory // never changes once it is set
}

// A memory is an experience or a note, with what a person wrote in it.
type memory struct {
	*experience
	written record.Memory
	stamp   string
}

// New returns that of a workspace whose ledger is not yet running.
func New(ctx context.Context, config keeper.Config) (l *Library, err error) {
	w := config.Plane.Workspace
	l = &Library{workspace: w, written: map[string]record.Memory{}}
	if l.Index, err = keeper.New(ctx, config, "memory", l); err != nil {
		return nil, err
	}
	l.changed.Store(true)
	transition.Prepare(w, l.prepareNote)
	transition.Prepare(w, l.prepareCorrection)
	transition.Prepare(w, l.prepareRemoval)
	w.Follow(l.follow)
	return l, transition.Follow(ctx, w, func(m record.Memory) {
		l.writing.Lock()
		defer l.writing.Unlock()
		l.written[m.ID] = m
		l.changed.Store(true)
		l.Index.Changed()
	})
}

func (l *Library) follow(e *api.Entry) {
	for _, write := range e.Writes {
		if slices.Contains(learnt, write.Kind) || write.Kind == record.KindCasebook || write.Kind == record.KindWorkspace {
			l.changed.Store(true)
		}
	}
	switch {
	case e.Verdict != api.Allow:
	case e.Action == api.EraseContent{}.Action():
		l.erased.Store(true)
		l.Index.Recheck()
	case e.Action == api.EndRun{}.Action() && !l.runEnded.Swap(true):
		l.workspace.Jobs.Set(api.Key{Kind: record.KindMemory}, e.Time.Add(afterRun), func(context.Context) error {
			l.runEnded.Store(false)
			l.Index.Changed()
			return nil
		})
	}
}

// all returns the memories by id, as of no earlier than the call.
func (l *Library) all(ctx context.Context) (map[string]*memory, error) {
	if err := l.workspace.Sync(ctx); err != nil {
		return nil, err
	}
	l.gathering.Lock()
	defer l.gathering.Unlock()
	if l.erased.Swap(false) {
		l.learnt = nil
		l.changed.Store(true)
	}
	if l.changed.Swap(false) {
		if err := l.gather(ctx); err != nil {
			l.changed.Store(true)
			return nil, err
		}
	}
	return l.memories, nil
}

func (l *Library) gather(ctx context.Context) error {
	l.writing.Lock()
	written := maps.Clone(l.written)
	l.writing.Unlock()
	records, err := l.records(ctx, written)
	if err != nil {
		return err
	}
	learnt, memories := map[string]*experience{}, map[string]*memory{}
	for id, r := range records {
		e := l.learnt[id]
		if e == nil || e.version != r.Version || r.Kind == record.KindCapability { // whose counts are in other records
			if e, err = l.learn(ctx, r); err != nil {
				return err
			}
		}
		learnt[id] = e
		if e.Text != "" && written[id].State != record.Removed {
			memories[id] = &memory{e, written[id], api.DigestOf([]byte(e.Text + string(written[id].Content))).Short()}
		}
	}
	for id, m := range written {
		if m.State == record.Active && !strings.Contains(id, "/") {
			memories[id] = &memory{note(m), m, m.Content.Short()}
		}
	}
	l.learnt, l.memories = learnt, memories
	return nil
}

// records returns, by key, the latest of each kind that experience is read from, and all that somebody has corrected.
func (l *Library) records(ctx context.Context, written map[string]record.Memory) (map[string]*engine.Record, error) {
	bundle, err := l.workspace.Bundle(ctx)
	if err != nil {
		return nil, err
	}
	records, window := map[string]*engine.Record{}, bundle.Settings.Knowledge.Experience
	for _, kind := range learnt {
		n := 0
		for r, err := range l.workspace.Records(ctx, store.Query{Kind: kind, Reverse: true}) {
			if err != nil {
				return nil, err
			}
			n++
			if n > window && (kind != record.KindCapability || window == 0) {
				break
			}
			records[r.String()] = r
		}
	}
	for id, m := range written {
		if key := api.ParseKey(id); key.ID != "" && m.State == record.Active && records[id] == nil {
			if records[id], err = l.workspace.Record(ctx, key); err != nil {
				return nil, err
			}
		}
	}
	return records, nil
}

// note returns a taught one, without its text.
func note(m record.Memory) *experience {
	e := &experience{resource: engine.Resource{Key: api.Key{Kind: record.KindMemory, ID: m.ID}, Owner: m.Principal}}
	e.MemoryView = record.MemoryView{ID: m.ID, Type: record.MemoryNote, Private: m.Private, Trust: record.TrustTaught, Fractal: m.Fractal}
	e.Provenance = record.Provenance{Decision: m.Version - 1, Principal: m.Author, Time: m.Since, Revision: m.Revision, Digest: m.Content}
	if m.About != "" {
		e.About = []string{m.About}
	}
	if m.Private {
		e.resource.Kind = engine.KindPrivate
	}
	return e
}

// view adds what a person wrote.
func (l *Library) view(ctx context.Context, m *memory) (record.MemoryView, error) {
	view := m.MemoryView
	if m.written.Content == "" {
		return view, nil
	}
	words, err := knowledge.ReadWords(ctx, l.workspace, m.written.Content)
	if m.Type == record.MemoryNote {
		view.Text = words.Text
	} else {
		view.Correction, view.Corrector = words.Text, m.written.Author
	}
	return view, err
}

// Stamps implements [search.Corpus].
func (l *Library) Stamps(ctx context.Context) (map[string]string, error) {
	all, err := l.all(ctx)
	stamps := make(map[string]string, len(all))
	for id, m := range all {
		stamps[id] = m.stamp
	}
	return stamps, err
}

// Read implements [search.Corpus].
func (l *Library) Read(ctx context.Context, id string) (search.Item, error) {
	l.gathering.Lock()
	m := l.memories[id]
	l.gathering.Unlock()
	if m == nil {
		return search.Item{}, nil
	}
	view, err := l.view(ctx, m)
	if errors.Is(err, store.ErrErased) { // it has just been corrected or removed, which is another change
		return search.Item{}, nil
	} else if err != nil {
		return search.Item{}, err
	}
	item := search.Item{Stamp: m.stamp, Passages: []record.Passage{{Text: view.Text}}}
	if view.Correction != "" { // one passage, so that neither is ever retrieved without the other
		item.Passages[0].Text += "\nCorrection by " + view.Corrector + ": " + view.Correction
	} else if doc, err := extract.Read(ctx, extract.Text, "", []byte(view.Text)); m.Type == record.MemoryNote && err == nil && len(doc.Passages) > 1 {
		item.Passages = doc.Passages
	}
	if m.Type == record.MemoryNote {
		for i := range item.Passages {
			item.Passages[i].Heading = m.written.About
		}
	}
	return item, nil
}
