package engine

import (
	"maps"
	"sync"
	"weak"

	"github.com/fabric-intelligence/fabric/api"
)

// loaded has the bundles that the process still holds, so that none is compiled twice.
var loaded = shelf{held: map[api.Digest]weak.Pointer[Bundle]{}}

// A shelf finds bundles by digest, and keeps none alive but the latest.
type shelf struct {
	mu   sync.Mutex
	held map[api.Digest]weak.Pointer[Bundle]
	// Nothing else holds a draft between its preview and its activation.
	latest *Bundle
}

// get returns nil unless it has the bundle, checked at least as well as is wanted.
func (s *shelf) get(digest api.Digest, wanted scrutiny) *Bundle {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.held[digest].Value(); b != nil && b.scrutiny >= wanted {
		return b
	}
	return nil
}

// withFiles is get for files whose digest is not known, which takes far longer to work out than they do to compare.
func (s *shelf) withFiles(files Files, wanted scrutiny) *Bundle {
	return s.find(func(b *Bundle) bool { return b.scrutiny >= wanted && maps.Equal(b.Files, files) })
}

// withModulesOf returns a bundle that has the same Rego outside its tests, or nil.
func (s *shelf) withModulesOf(files Files) *Bundle {
	modules := func(all Files) Files {
		some := maps.Clone(all)
		maps.DeleteFunc(some, func(name, _ string) bool { return !isModule(name) })
		return some
	}
	wanted := modules(files)
	return s.find(func(b *Bundle) bool { return maps.Equal(modules(b.Files), wanted) })
}

func (s *shelf) find(match func(*Bundle) bool) *Bundle {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, held := range s.held {
		if b := held.Value(); b != nil && match(b) {
			return b
		}
	}
	return nil
}

func (s *shelf) put(b *Bundle) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.held, func(_ api.Digest, p weak.Pointer[Bundle]) bool { return p.Value() == nil })
	s.held[b.Blob.Digest], s.latest = weak.Make(b), b
}
