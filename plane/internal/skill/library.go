package skill

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A Library is one workspace's skills. It is the [search.Corpus] of its own index.
type Library struct {
	Index     *keeper.Keeper
	workspace *transition.Workspace

	mu     sync.RWMutex
	skills map[string]record.Skill // but those that are removed
}

// New returns that of a workspace whose ledger is not yet running.
func New(ctx context.Context, config keeper.Config) (l *Library, err error) {
	w := config.Plane.Workspace
	l = &Library{workspace: w, skills: map[string]record.Skill{}}
	if l.Index, err = keeper.New(ctx, config, "skills", l); err != nil {
		return nil, err
	}
	transition.Prepare(w, l.prepare)
	return l, transition.Follow(ctx, w, l.note, record.Knowledge, record.Active)
}

func (l *Library) note(s record.Skill) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.skills[s.ID].Content != s.Content {
		defer l.Index.Changed()
	}
	if l.skills[s.ID] = s; s.State == record.Removed {
		delete(l.skills, s.ID)
	}
}

// skill returns a zero value for one that is absent or removed.
func (l *Library) skill(name string) record.Skill {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.skills[name]
}

// all returns a copy of them, as of no earlier than the call.
func (l *Library) all(ctx context.Context) (map[string]record.Skill, error) {
	err := l.workspace.Sync(ctx)
	l.mu.RLock()
	defer l.mu.RUnlock()
	return maps.Clone(l.skills), err
}

// Has reports whether a skill is there, at a revision.
func (l *Library) Has(pin record.Pin) bool {
	return pin.Digest != "" && l.skill(pin.Name).Digest == pin.Digest
}

// Stamps implements [search.Corpus].
func (l *Library) Stamps(ctx context.Context) (map[string]string, error) {
	all, err := l.all(ctx)
	stamps := make(map[string]string, len(all))
	for name, s := range all {
		stamps[name] = s.Content.Short()
	}
	return stamps, err
}

// Read implements [search.Corpus].
func (l *Library) Read(ctx context.Context, name string) (search.Item, error) {
	s, doc, err := l.document(ctx, l.skill(name))
	if s.Content == "" {
		return search.Item{}, nil
	}
	item := search.Item{Stamp: s.Content.Short(), Name: name, Title: name, Passages: doc.Passages}
	if errors.Is(err, errLost) {
		item.Problem, err = fmt.Sprintf("skill %s: %v", name, err), nil
	}
	return item, err
}

var errLost = errors.New("its stored text is lost or damaged; remove it, and add it again")

// document returns a skill's text, with its record: a later one, if that has just erased the text.
func (l *Library) document(ctx context.Context, s record.Skill) (_ record.Skill, doc record.Document, err error) {
	if s.Content == "" {
		return s, doc, nil
	}
	blobs, err := l.workspace.Store().Blobs(ctx, s.Content)
	if next, ok := transition.Successor(ctx, l.workspace, s, err); ok {
		return l.document(ctx, next)
	}
	if errors.Is(err, store.ErrErased) || errors.Is(err, store.ErrNotFound) || err == nil && (api.DigestOf(blobs[0]) != s.Content || api.Unmarshal(blobs[0], &doc) != nil) {
		return s, record.Document{}, errLost
	}
	doc.Salt = ""
	return s, doc, err
}

// Search ranks the excerpts that a reader may see. With pins, they are only of those very revisions: nil is all, and an empty list none.
// The records decide what is there, so what is removed or replaced is never found.
func (l *Library) Search(ctx context.Context, reader knowledge.Reader, q search.Query, pins []record.Pin) (record.Found, error) {
	wanted, err := l.all(ctx)
	if err != nil {
		return record.Found{}, err
	}
	maps.DeleteFunc(wanted, func(name string, s record.Skill) bool {
		return pins != nil && !slices.Contains(pins, record.Pin{Name: name, Digest: s.Digest}) ||
			!reader.May(engine.Resource{Key: api.Key{Kind: record.KindSkill, ID: name}, Owner: s.Principal})
	})
	if len(wanted) == 0 {
		return nothing(q), nil
	}
	if err := l.Index.CatchUp(ctx); err != nil {
		return record.Found{}, err
	}
	q.Narrow = pins != nil
	q.Weigh = func(name, stamp string) float64 {
		if s, ok := wanted[name]; ok && s.Content.Short() == stamp {
			return 1
		}
		return 0
	}
	result, err := l.Index.Search(ctx, q)
	found := knowledge.Found(result)
	for _, m := range result.Matches {
		s := wanted[m.ID]
		found.Hits = append(found.Hits, record.Retrieved{
			Source: api.Key{Kind: record.KindSkill, ID: s.ID}.String(), ID: s.ID, Passage: m.Passage, Score: knowledge.Rounded(m.Score),
			Label: record.KindSkill + " " + s.ID, Trust: record.TrustReference,
			Provenance: record.Provenance{Decision: s.Version - 1, Principal: s.Principal, Time: s.Since, Digest: s.Digest},
		})
	}
	return found, err
}

// nothing is what a search of no skills finds, for which neither the index nor a model is asked.
func nothing(q search.Query) record.Found {
	found := record.Found{Mode: record.Lexical, Why: "there is no skill to search"}
	for _, word := range terms.Parse(q.Text).Words {
		if !slices.Contains(found.Unmatched, word.Text) {
			found.Unmatched = append(found.Unmatched, word.Text)
		}
	}
	return found
}
