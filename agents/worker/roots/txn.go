package roots

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
)

// maxSources is how many digests a request can expect.
const maxSources = 1024

// A Plan is all that an operation may touch.
type Plan struct {
	// Tag names the operation's temporary files, so that [Sweep] finds them after a crash.
	Tag   string
	Calls []Paths
	// Expect holds the digests that sources must have, and Replace those of the files that may be replaced.
	Expect, Replace map[api.Path]api.Digest
	// A DryRun creates nothing in a root. It reports a file at a target that Replace
	// does not name, rather than refusing it: that is how a request learns the digest.
	DryRun bool
	// Scratch is a folder outside the roots, where a dry run keeps what a later call reads.
	Scratch string
}

// Paths are what one call names.
type Paths struct{ Sources, Targets []api.Path }

// A Txn is one operation's use of the roots. Its life is [Begin], a [Txn.View] for each
// call, [Txn.Prepare], [Txn.Publish], perhaps [Txn.Restore], and [Txn.Close].
type Txn struct {
	plan Plan

	mu      sync.Mutex // a provider that overran its time may still be calling
	roots   map[string]*os.Root
	sources map[api.Path]*snapshot
	targets []*target
}

// Begin checks a plan against the roots and against what is in them now. It creates nothing.
func Begin(ctx context.Context, roots []Root, plan Plan) (*Txn, error) {
	t := &Txn{plan: plan, roots: map[string]*os.Root{}, sources: map[api.Path]*snapshot{}}
	err := t.addTargets(ctx, roots)
	if err == nil {
		err = t.addSources(ctx, roots)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Txn) openRoot(roots []Root, path api.Path, write bool) error {
	i := slices.IndexFunc(roots, func(r Root) bool { return r.Name == path.Root() })
	switch {
	case i < 0:
		names := make([]string, len(roots))
		for i, r := range roots {
			names[i] = r.Name
		}
		return fmt.Errorf("%s: this agent has no root %s; use one of [%s]", path, path.Root(), strings.Join(names, " "))
	case write && roots[i].ReadOnly:
		return fmt.Errorf("%s: the root %s is read-only on this agent; write in another", path, path.Root())
	case t.roots[path.Root()] != nil:
		return nil
	}
	root, err := os.OpenRoot(roots[i].Dir)
	if err != nil {
		return about(api.Path(path.Root()+":."), err)
	}
	t.roots[path.Root()] = root
	return nil
}

func (t *Txn) addTargets(ctx context.Context, roots []Root) error {
	for call, paths := range t.plan.Calls {
		for _, path := range paths.Targets {
			if err := t.openRoot(roots, path, true); err != nil {
				return err
			}
			for _, other := range t.targets {
				if path.Overlaps(other.path) {
					return fmt.Errorf("%s: the operation also writes %s; give each call its own target", path, other.path)
				}
			}
			g := newTarget(t.plan.Tag, t.roots[path.Root()], path, call)
			if err := g.inspect(ctx, t.plan.Replace[path], t.plan.DryRun); err != nil {
				return about(path, err)
			}
			t.targets = append(t.targets, g)
		}
	}
	for path := range t.plan.Replace {
		if t.target(path) == nil {
			return fmt.Errorf("%s: the request would replace it, but no call writes it; leave it out", path)
		}
	}
	return nil
}

func (t *Txn) addSources(ctx context.Context, roots []Root) error {
	var named []api.Path
	for call, paths := range t.plan.Calls {
		for _, path := range paths.Sources {
			if err := t.openRoot(roots, path, false); err != nil {
				return err
			}
			if g := t.target(path); g != nil && g.call < call {
				g.reread = true
				continue
			}
			named = append(named, path)
			// What else a source may be, or whether it may be absent, is for the provider to say.
			if info, err := t.roots[path.Root()].Stat(path.Rel()); err == nil && info.Mode().IsRegular() {
				if _, err := t.source(ctx, path); err != nil {
					return err
				}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(t.plan.Expect)) {
		if !covers(named, path) {
			return fmt.Errorf("%s: the request expects its digest, but no call reads it; leave it out", path)
		}
		if _, err := t.source(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// covers reports whether path is one of named, or below one.
func covers(named []api.Path, path api.Path) bool {
	return slices.ContainsFunc(named, func(n api.Path) bool {
		return n == path || n.Root() == path.Root() && (n.Rel() == "." || strings.HasPrefix(path.Rel(), n.Rel()+"/"))
	})
}

func (t *Txn) target(path api.Path) *target {
	if i := slices.IndexFunc(t.targets, func(g *target) bool { return g.path == path }); i >= 0 {
		return t.targets[i]
	}
	return nil
}

// source opens a file once, so that every call and check sees the same bytes.
func (t *Txn) source(ctx context.Context, path api.Path) (*snapshot, error) {
	if s := t.sources[path]; s != nil {
		return s, nil
	}
	if len(t.sources) == maxSources {
		return nil, fmt.Errorf("%s: an operation reads at most %d files; split the work", path, maxSources)
	}
	s, err := openSnapshot(ctx, t.roots[path.Root()], path.Rel())
	if err != nil {
		return nil, about(path, err)
	}
	if want, ok := t.plan.Expect[path]; ok && want != s.digest {
		s.file.Close()
		return nil, fmt.Errorf("%s: it has changed since the request was made (its digest is %s, not %s); run it again", path, s.digest.Short(), want.Short())
	}
	t.sources[path] = s
	return s, nil
}

// Unchanged hashes each source again, except those that the operation has itself replaced.
func (t *Txn) Unchanged(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, path := range slices.Sorted(maps.Keys(t.sources)) {
		if g := t.target(path); g != nil && g.placed != nil {
			continue
		}
		now, err := hashFile(ctx, t.roots[path.Root()], path.Rel())
		if errors.Is(err, os.ErrNotExist) || err == nil && now.digest != t.sources[path].digest {
			err = errChanged
		}
		if err != nil {
			return about(path, err)
		}
	}
	return nil
}

// Digests returns those of the sources, of the files at the targets before, and of their new content.
func (t *Txn) Digests() (read, replaced, wrote map[api.Path]api.Digest) {
	t.mu.Lock()
	defer t.mu.Unlock()
	read, replaced, wrote = map[api.Path]api.Digest{}, map[api.Path]api.Digest{}, map[api.Path]api.Digest{}
	for path, s := range t.sources {
		read[path] = s.digest
	}
	for _, g := range t.targets {
		if g.was != nil {
			replaced[g.path] = g.was.digest
		}
		if g.digest != "" {
			wrote[g.path] = g.digest
		}
	}
	return read, replaced, wrote
}

// Close removes the temporary files, and the folders that were made for nothing. What
// is published by now is there to stay.
func (t *Txn) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range t.sources {
		s.file.Close()
	}
	for _, g := range slices.Backward(t.targets) {
		g.close()
	}
	for _, root := range t.roots {
		root.Close()
	}
}
