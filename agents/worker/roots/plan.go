package roots

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A Plan is all that an operation may touch.
type Plan struct {
	// Tag names the operation's temporary files, so that [Sweep] finds them after a crash.
	Tag   string
	Calls []Paths
	// Expect holds the digests that sources must have, and Replace those of the files that may be replaced.
	Expect, Replace map[api.Path]api.Digest
	// Planned is set if Expect is all that a dry run read, and so all that an approval covers. The calls get no other file.
	Planned bool
	// A DryRun creates nothing in a root. It reports a file at a target that Replace
	// does not name, rather than refusing it: that is how a request learns the digest.
	DryRun bool
	// Scratch is a folder outside the roots, where a dry run keeps what a later call reads,
	// and the targets in Keep, for [Txn.ReadBack].
	Scratch string
	Keep    []api.Path
	// Show prepares for [Txn.Shown].
	Show bool
	// Links applies to every source and target, and to what is opened below a source.
	Links LinkRule
	// Within, if set, holds the roots, whose folders are then relative to it and cannot lead out.
	Within *os.Root
}

// Paths are what one call names. A source that is an earlier call's target means that call's new content.
// InPlace are the sources that its application changes, Folders those in which it chooses files to write,
// and Edits the targets that it reads.
type Paths struct{ Sources, Targets, InPlace, Folders, Edits []api.Path }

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
	root, err := roots[i].open(t.plan.Within)
	if err != nil {
		return about(api.Path(path.Root()+":."), err)
	}
	t.roots[path.Root()] = root
	return nil
}

// inGit also has the spellings that Windows takes for .git.
var inGit = regexp.MustCompile(`(?i)(^|/)(\.git|git~1)[. ]*($|[/:])`)

// inMailbox is where the recorder meets Unity's adapter. To write there would start capture, and to read there would give its key.
var inMailbox = regexp.MustCompile(`(?i)(^|/)Library[. ]*/Fabric[. ]*/(Recording|record~1)[. ]*($|[/:])`)

// unwritable says why no operation writes a path, whatever its root allows.
func unwritable(path api.Path) error {
	switch {
	case inGit.MatchString(path.Rel()):
		return errGit
	case inMailbox.MatchString(path.Rel()):
		return errMailbox
	}
	return nil
}

func (t *Txn) addTargets(ctx context.Context, roots []Root) error {
	for call, paths := range t.plan.Calls {
		for _, path := range paths.Targets {
			if err := t.openRoot(roots, path, true); err != nil {
				return err
			}
			if err := unwritable(path); err != nil {
				return about(path, err)
			}
			for _, other := range t.targets {
				if path.Overlaps(other.path) {
					return fmt.Errorf("%s: the operation also writes %s; give each call its own target", path, other.path)
				}
			}
			g := newTarget(t.plan.Tag, t.roots[path.Root()], path, call)
			g.links, g.edited = t.plan.Links, slices.Contains(paths.Edits, path)
			if err := g.inspect(ctx, t.plan.Replace[path], t.plan.DryRun); err != nil {
				return about(path, g.links.explain(err))
			}
			g.reread = slices.Contains(t.plan.Keep, path)
			t.targets = append(t.targets, g)
		}
		for _, path := range paths.Folders {
			if err := t.addFolder(roots, path, call); err != nil {
				return err
			}
		}
	}
	for path := range t.plan.Replace {
		if t.target(path) == nil && t.folderOf(path, -1) == nil {
			return fmt.Errorf("%s: the request would replace it, but no call writes it; leave it out", path)
		}
	}
	return nil
}

func (t *Txn) addSources(ctx context.Context, roots []Root) error {
	var named []api.Path
	for call, paths := range t.plan.Calls {
		for _, path := range paths.Sources {
			if err := t.openRoot(roots, path, slices.Contains(paths.InPlace, path)); err != nil {
				return err
			}
			if g := t.target(path); g != nil && g.call < call {
				g.reread = true
				continue
			}
			for _, g := range t.targets {
				if g.call != call && g.path.Overlaps(path) {
					return fmt.Errorf("%s: another call writes %s, and only a later call may read that, by that very name; submit them as two operations", path, g.path)
				}
			}
			named = append(named, path)
			if err := t.plan.Links.vet(t.roots[path.Root()], path.Rel()); err != nil {
				return about(path, err)
			}
			// What else a source may be, or whether it may be absent, is for the provider to say.
			if info, err := t.roots[path.Root()].Stat(path.Rel()); err == nil && info.Mode().IsRegular() {
				if _, err := t.source(ctx, path); err != nil {
					return err
				}
				if err := t.plan.foreseen(path); err != nil {
					return err
				}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(t.plan.Expect)) {
		if !covers(named, path) {
			return fmt.Errorf("%s: the request expects its digest, but no call reads it from the root; leave it out", path)
		}
		if _, err := t.source(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// foreseen refuses a file that is there now, and that the operation's dry run did not read.
func (p Plan) foreseen(path api.Path) error {
	if _, read := p.Expect[path]; p.Planned && !read {
		return fmt.Errorf("%s: the request's dry run did not read it, so no approval covers its content; run it again", path)
	}
	return nil
}

// covers reports whether path is one of named, or below one.
func covers(named []api.Path, path api.Path) bool {
	return slices.ContainsFunc(named, func(n api.Path) bool { return n == path || n.Holds(path) })
}
