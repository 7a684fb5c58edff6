package roots

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A chosen is a folder below which one call's provider chooses the files to write, edit and remove.
// Each becomes a target like any other, at the moment that it is named.
type chosen struct {
	path api.Path
	call int
	// keys are those of its targets, so that no two may be one file on some disk.
	keys map[string]api.Path
	// emptied are the folders to remove once everything is published, if nothing is left in them.
	emptied []api.Path
	trail   *trail // nil in a dry run, and until there is a target
}

func (t *Txn) addFolder(roots []Root, path api.Path, call int) error {
	if err := t.openRoot(roots, path, true); err != nil {
		return err
	}
	for i, other := range t.plan.Calls {
		if i != call && slices.ContainsFunc(slices.Concat(other.Sources, other.Targets), path.Overlaps) {
			return fmt.Errorf("%s: one call writes in it, and another uses it; submit them as two operations", path)
		}
	}
	t.folders = append(t.folders, &chosen{path: path, call: call, keys: map[string]api.Path{}})
	return nil
}

// folderOf returns the folder that holds a path, if any. A call of -1 is any call.
func (t *Txn) folderOf(path api.Path, call int) *chosen {
	for _, f := range t.folders {
		if (call < 0 || f.call == call) && f.path.Holds(path) {
			return f
		}
	}
	return nil
}

// holder returns that one of the call's folders in which it may write a path.
func (v *View) holder(path api.Path) (*chosen, error) {
	clean, err := api.ParsePath(string(path))
	f := v.txn.folderOf(clean, v.call)
	switch {
	case err != nil:
		return nil, refusal{err}
	case f == nil || clean != path || v.readBack:
		return nil, errors.New("the call does not name it as a target; correct the contract")
	case unwritable(path) != nil:
		return nil, refusal{unwritable(path)}
	}
	return f, nil
}

// choose makes a target of a path in one of the call's folders. To change a file, the call must have read it.
func (v *View) choose(path api.Path, change bool) (*target, error) {
	t := v.txn
	f, err := v.holder(path)
	switch {
	case err != nil:
		return nil, err
	case f.keys[path.Key()] != "":
		return nil, refusal{fmt.Errorf("the call also writes %s, which is the same file on some disks; rename one", f.keys[path.Key()])}
	case len(t.targets) >= api.MaxWritten:
		return nil, refusal{fmt.Errorf("an operation writes at most %d files; split the work", api.MaxWritten)}
	case change && t.sources[path] == nil:
		return nil, errors.New("the provider would change it unread; report this to its maker")
	}
	g := newTarget(t.plan.Tag, t.roots[path.Root()], path, v.call)
	g.links, g.edited = t.plan.Links, change
	replace := t.plan.Replace[path]
	if change {
		replace = t.sources[path].digest
	}
	if err := g.inspect(v.ctx, replace, t.plan.DryRun); err != nil {
		return nil, refuse(v.ctx, g.links.explain(err))
	}
	if change && t.plan.Planned && t.plan.Replace[path] == "" {
		return nil, refusal{errors.New("the request's dry run did not change it, so no approval covers that; run it again")}
	}
	if err := f.note(t, g); err != nil {
		return nil, err
	}
	t.allowPicture(g)
	f.keys[path.Key()], t.targets = path, append(t.targets, g)
	return g, nil
}

// Edit implements [provider.Files].
func (v *View) Edit(path api.Path) (io.Writer, error) {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	if err := v.over(); err != nil {
		return nil, err
	}
	g, err := v.choose(path, true)
	if err != nil {
		return nil, v.fail(path, err)
	}
	return v.create(g)
}

// Remove implements [provider.Files].
func (v *View) Remove(path api.Path) error {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	if err := v.over(); err != nil {
		return err
	}
	if f, err := v.holder(path); err == nil && v.txn.sources[path] == nil {
		if dir, _, err := openDirect(v.txn.roots[path.Root()], path.Rel(), folder); err == nil {
			f.emptied = append(f.emptied, path)
			return errors.Join(dir.Close(), about(path, f.add(v.txn, mark{Empties: path})))
		}
	}
	g, err := v.choose(path, true)
	if err == nil && !v.txn.plan.DryRun {
		g.dir, _, err = g.descend(false)
	}
	if err != nil {
		return v.fail(path, err)
	}
	g.removed = true
	return nil
}

// remove moves a file to its backup name, from which it can be restored until the target is closed.
func (g *target) remove() error {
	if !g.stillAsFound() {
		return errChanged
	}
	if err := g.dir.Rename(g.name, g.backup); err != nil {
		return err
	}
	g.moved = true
	return syncDir(g.dir)
}

func (g *target) gone() error {
	if _, err := g.dir.Lstat(g.name); !errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is there again, after it was removed; check that no other program writes there")
	}
	return nil
}

// close drops its errors, as a target's does. It comes after theirs, which takes the backups away.
func (f *chosen) close(root *os.Root, published bool) {
	if published {
		folders.Lock()
		slices.SortFunc(f.emptied, func(a, b api.Path) int { return strings.Compare(string(b), string(a)) })
		for _, path := range f.emptied {
			removeEmpty(root, path.Rel())
		}
		folders.Unlock()
	}
	if f.trail != nil {
		f.trail.close()
	}
}

func removeEmpty(root *os.Root, dir string) {
	if info, err := root.Lstat(dir); err == nil && info.IsDir() {
		_ = root.Remove(dir) // only an empty one goes
	}
}
