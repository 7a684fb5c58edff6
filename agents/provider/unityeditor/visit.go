package unityeditor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fabric-intelligence/fabric/agents/plugins/unity"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// farewell is all the time that the editor gets to hear that its files have changed, once a call has been ended.
const farewell = 2 * time.Second

const manifest, lockFile = unity.Manifest, unity.LockFile

// A journal is on the disk from before the package is put in a project until after it has been taken out.
type journal struct {
	Dir string `json:"dir"`
	// Former has the manifest and the lock file as they were. It has nothing for one that was absent.
	Former map[string][]byte `json:"former"`
}

const journalName = "journal.json"

// enter puts the package in the project, once for an operation, and waits until the editor has loaded it.
func (w *work) enter(ctx context.Context) error {
	if w.entered {
		return nil
	}
	dir, err := w.unpack()
	if err != nil {
		return declined(fmt.Errorf("the editor package could not be unpacked: %w; check the disk that holds the agent's home", err))
	}
	j := journal{w.dir, map[string][]byte{}}
	for _, name := range []string{manifest, lockFile} {
		if err := w.plain(name); err != nil {
			return err
		}
		if content, err := w.root.ReadFile(name); err == nil {
			j.Former[name] = content
		} else if !errors.Is(err, fs.ErrNotExist) {
			return declined(err)
		}
	}
	edited, err := unity.WithPackage(j.Former[manifest], unity.Name, filepath.ToSlash(dir))
	if err == nil {
		err = keep(filepath.Join(w.kept, journalName), j)
	}
	if w.entered = err == nil; w.entered {
		err = w.replace(manifest, edited)
	}
	if err != nil {
		return declined(err)
	}
	// The editor may start to reload before it answers, so what counts is that the package turns up.
	resolved := w.link.resolve(ctx)
	return declined(w.link.poll(ctx, func() (bool, error) {
		absent := w.link.ping(ctx)
		if done, err := w.link.settled(ctx); err != nil || absent == nil {
			return done, err
		}
		return false, fmt.Errorf("the editor has not loaded Fabric's package (%w); see its console, and that the tool %s is on under Window > MCP for Unity", cmp.Or(resolved, absent), unity.Tool)
	}))
}

// unpack writes the package in the agent's home, which no root reaches, and returns its folder.
func (e *editor) unpack() (string, error) {
	sources, all := map[string][]byte{}, []byte(nil)
	err := fs.WalkDir(unity.Package(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sources[name], err = fs.ReadFile(unity.Package(), name)
			all = append(all, sources[name]...)
		}
		return err
	})
	dir := filepath.Join(e.home, "package-"+api.DigestOf(all).Short())
	for name, content := range sources {
		if there, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(there, content) {
			err = cmp.Or(err, credential.WriteFile(filepath.Join(dir, name), content))
		}
	}
	return dir, err
}

func (l *link) ping(ctx context.Context) error {
	return l.tool(ctx, unity.Tool, object{"action": unity.Ping, "key": ""}, nil)
}

// resolve has the editor read the manifest and look at its files. By itself it does so only when it is brought to the front.
func (l *link) resolve(ctx context.Context) error {
	err := l.tool(ctx, "manage_packages", object{"action": "resolve_packages"}, nil)
	if err == nil {
		l.refresh(ctx)
	}
	return err
}

// refresh drops its error: an editor that is reloading looks at its files anyway, as does one that is started again.
func (l *link) refresh(ctx context.Context) {
	_ = l.tool(ctx, "refresh_unity", object{"mode": "force", "scope": "all", "compile": "none", "wait_for_ready": false}, nil)
}

// leave takes the package out again, and returns the error with which the call is to end.
func (w *work) leave(ctx context.Context, cause error) error {
	if !w.entered {
		return cause
	}
	err := w.restore(false)
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), farewell)
		defer cancel()
	}
	if err == nil && w.link.resolve(ctx) == nil {
		// The files are right whatever comes of this. It lets the editor finish with the lock file, and spares the next call a reload.
		_ = w.link.poll(ctx, func() (bool, error) {
			loaded := w.link.ping(ctx) == nil
			done, err := w.link.settled(ctx)
			return done && (err != nil || !loaded), nil
		})
	}
	if err = cmp.Or(err, w.restore(true)); err != nil {
		w.tidy.Store(false)
	}
	return errors.Join(cause, err)
}

// restore withdraws every request, and takes the package out of the manifest and the lock file, if there is a
// journal. If that is the last that is wanted of it, the journal then goes. The caller holds the lock.
func (p *project) restore(last bool) error {
	var j journal
	file := filepath.Join(p.kept, journalName)
	err := recall(file, &j)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	waiting, _ := fs.Glob(p.root.FS(), unity.Mailbox+"/*.request") // The pattern is valid.
	for _, name := range append(waiting, beside(manifest)) {
		err = cmp.Or(err, p.remove(name))
	}
	for _, name := range []string{manifest, lockFile} {
		if err == nil {
			if err = p.takeOut(name, j.Former[name]); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	if err == nil && last {
		err = os.Remove(file)
	}
	if err != nil {
		return fmt.Errorf("%s could not be taken out of the project %s: %w; mend that, and the agent tries again", unity.Name, filepath.Base(p.dir), err)
	}
	return nil
}

func (p *project) takeOut(name string, former []byte) error {
	now, err := p.root.ReadFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && bytes.Equal(now, former):
		return nil
	case err != nil:
		return err
	case former == nil && bytes.Contains(now, []byte(unity.Name)): // The editor made it for the package.
		return p.remove(name)
	}
	restored, err := unity.WithoutPackage(now, former)
	if err != nil && bytes.Contains(now, []byte(unity.Name)) {
		return err
	} else if err == nil && !bytes.Equal(restored, now) {
		return p.replace(name, restored)
	}
	return nil
}

// recover restores each project that has a journal and that no process is at work in.
// One whose folder is gone, as on a disk that is unplugged, keeps its journal for another time.
func (e *editor) recover() (err error) {
	entries, _ := os.ReadDir(filepath.Join(e.home, "projects")) // There may be none.
	for _, entry := range entries {
		var j journal
		p := &project{kept: filepath.Join(e.home, "projects", entry.Name())}
		l := latch(p.kept)
		if recall(filepath.Join(p.kept, journalName), &j) != nil {
			continue
		}
		if free, _ := l.TryLock(); free {
			if root, gone := os.OpenRoot(j.Dir); gone == nil {
				p.dir, p.root = j.Dir, root
				err = cmp.Or(err, p.restore(true))
				root.Close()
			}
			_ = l.Unlock()
		}
	}
	return err
}
