package roots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/api"
)

// A View is the [provider.Files] of one call. It shows the paths that the call names,
// as the calls before it left them, until it ends.
type View struct {
	ctx      context.Context
	txn      *Txn
	call     int
	readBack bool

	// Guarded by txn.mu.
	ended bool
	fault error // fails the call even if the provider ignores it
}

// View returns the files with which to perform a call.
func (t *Txn) View(ctx context.Context, call int) *View {
	return &View{ctx: ctx, txn: t, call: call}
}

// ReadBack returns the files with which to check a call: its own targets too, as published.
func (t *Txn) ReadBack(ctx context.Context, call int) *View {
	return &View{ctx: ctx, txn: t, call: call, readBack: true}
}

// End takes the files away from the provider. It returns the first read or write that went wrong.
func (v *View) End() error {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	v.ended = true
	return v.fault
}

// Stage makes what an ended call wrote durable, under temporary names.
func (v *View) Stage() error {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	for _, g := range v.txn.targets {
		if g.call == v.call && g.sum != nil {
			if err := g.finish(); err != nil {
				return about(g.path, err)
			}
		}
	}
	return nil
}

func (v *View) over() error {
	if v.ended {
		return errEnded
	}
	return context.Cause(v.ctx)
}

func (v *View) fail(path api.Path, err error) error {
	err = about(path, err)
	v.fault = cmp.Or(v.fault, err)
	return err
}

// readable cleans a path, and refuses one that the call does not name.
func (v *View) readable(path api.Path) (api.Path, error) {
	path, err := api.ParsePath(string(path))
	if err := cmp.Or(v.over(), err); err != nil {
		return "", err
	}
	if inMailbox.MatchString(path.Rel()) {
		return "", refusal{about(path, errMailbox)}
	}
	paths := v.txn.plan.Calls[v.call]
	if covers(paths.Sources, path) || slices.Contains(paths.Edits, path) || v.readBack && slices.Contains(paths.Targets, path) {
		return path, nil
	}
	return "", fmt.Errorf("%s: the call does not name it as a source; correct the contract", path)
}

// excuse marks the failure to open a source that the request named. Any other path was
// the provider's choice, and a check fails for whatever reason. A link that may not be
// followed refuses the call wherever it is met, whatever the provider makes of the error.
func (v *View) excuse(path api.Path, err error) error {
	if errors.Is(err, errStepLink) {
		v.fault = cmp.Or(v.fault, err)
		return err
	}
	if v.readBack || !slices.Contains(v.txn.plan.Calls[v.call].Sources, path) {
		return err
	}
	return refuse(v.ctx, err)
}

// Open implements [provider.Reader].
func (v *View) Open(path api.Path) (provider.File, error) {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	path, err := v.readable(path)
	if err != nil {
		return nil, err
	}
	var s *snapshot
	switch g := v.txn.target(path); {
	case g != nil && g.removed && v.readBack:
		err = about(path, fs.ErrNotExist)
	case g != nil && (g.call < v.call || g.call == v.call && v.readBack && (g.digest != "" || g.reread)):
		s, err = g.content(v.ctx)
		err = about(path, err)
	case g != nil && g.edited && g.call == v.call:
		s, err = g.original(v.ctx)
		err = refuse(v.ctx, about(path, err))
	default:
		s, err = v.txn.source(v.ctx, path)
		if err = v.excuse(path, err); err == nil && !v.readBack { // a check does nothing with what it reads
			err = refuse(v.ctx, v.txn.plan.foreseen(path))
		}
	}
	if err != nil {
		return nil, err
	}
	return file{io.NewSectionReader(reader{v, path, s}, 0, s.size), s.digest}, nil
}

// ReadDir implements [provider.Reader]. It leaves out what other operations are staging.
func (v *View) ReadDir(path api.Path) ([]fs.FileInfo, error) {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	path, err := v.readable(path)
	if err != nil {
		return nil, err
	}
	dir, _, err := v.txn.plan.Links.open(v.txn.roots[path.Root()], path.Rel(), folder)
	if err != nil {
		return nil, v.excuse(path, about(path, err))
	}
	defer dir.Close()
	infos, err := dir.Readdir(0)
	infos = slices.DeleteFunc(infos, func(info fs.FileInfo) bool { return temporary.MatchString(info.Name()) })
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return cmp.Compare(a.Name(), b.Name()) })
	return infos, about(path, err)
}

// Create implements [provider.Files].
func (v *View) Create(path api.Path) (io.Writer, error) {
	v.txn.mu.Lock()
	defer v.txn.mu.Unlock()
	if err := v.over(); err != nil {
		return nil, err
	}
	g := v.txn.target(path)
	if g == nil {
		g, err := v.choose(path, false)
		if err != nil {
			return nil, v.fail(path, err)
		}
		return v.create(g)
	}
	switch {
	case g.call != v.call || v.readBack:
		return nil, v.fail(path, errors.New("the call does not name it as a target; correct the contract"))
	case g.sum != nil || g.removed:
		return nil, v.fail(path, errors.New("the provider created it twice; report this to its maker"))
	case g.edited && g.was != nil && g.former == nil:
		return nil, v.fail(path, errUnread)
	}
	return v.create(g)
}

func (v *View) create(g *target) (io.Writer, error) {
	if err := g.create(v.txn.plan); err != nil {
		return nil, v.fail(g.path, g.links.explain(err))
	}
	return writer{v, g}, nil
}

// DryRun implements [provider.Files].
func (v *View) DryRun() bool { return v.txn.plan.DryRun }

type file struct {
	*io.SectionReader
	digest api.Digest
}

func (f file) Digest() api.Digest { return f.digest }

type reader struct {
	view *View
	path api.Path
	from *snapshot
}

func (r reader) ReadAt(p []byte, off int64) (int, error) {
	if err := context.Cause(r.view.ctx); err != nil {
		return 0, err
	}
	n, err := r.from.ReadAt(p, off)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	r.view.txn.mu.Lock()
	defer r.view.txn.mu.Unlock()
	return n, r.view.fail(r.path, err)
}

type writer struct {
	view *View
	to   *target
}

func (w writer) Write(p []byte) (int, error) {
	w.view.txn.mu.Lock()
	defer w.view.txn.mu.Unlock()
	if err := w.view.over(); err != nil {
		return 0, err
	}
	n, err := w.to.out.Write(p)
	w.to.sum.Write(p[:n])
	w.view.txn.keepShown(w.to, p[:n])
	if err != nil {
		return n, w.view.fail(w.to.path, err)
	}
	return n, nil
}
