// Package blender is the provider that works in Blender.
//
// An operation has one confined Blender, with no window, which runs the Python in agents/plugins/blender
// and is sent each call as JSON. It sees only copies of the files that the agent has opened for it. Those are
// decoded here first, and so is each file that it writes, before that is staged and again once it is published.
package blender

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Name is the provider's.
const Name = "blender"

// Settings are what a workstation says of Blender.
type Settings struct {
	// Program is an absolute path. Without it, Blender is looked for on PATH and where its installers put it.
	Program string `json:"program,omitzero"`
}

// Family sets the provider up from [Settings].
var Family = provider.Family{Name: Name, Plain: true, Open: func(setup provider.Setup) (provider.Provider, error) {
	w := &workstation{home: setup.Home}
	if err := setup.Decode(&w.Settings); err != nil {
		return nil, err
	}
	if w.Program != "" && !filepath.IsAbs(w.Program) {
		return nil, errors.New("program must be an absolute path; set it with `fabric-agent provider add blender --program PATH`")
	}
	return w, nil
}}

// A workstation is the provider.
type workstation struct {
	Settings
	home      string
	installed installation
}

func (*workstation) Name() string { return Name }

func (w *workstation) Health(ctx context.Context) (string, error) {
	found, err := w.installed.find(ctx, w.Program)
	return found.build, err
}

// A step is one call under way.
type step struct {
	call
	*session
	files provider.Files
}

// outputs are a call's, by name.
type outputs map[string]any

func (w *workstation) Perform(ctx context.Context, given provider.Call, files provider.Files) (any, error) {
	session, err := provider.Session(given, func(life context.Context, dir string) (*session, error) {
		return w.begin(ctx, life, given, dir)
	})
	if err != nil {
		return nil, err
	}
	s := step{session.calls[given.Index], session, files}
	files.Note("confinement", confinement())
	// An operation that writes in a folder is settled only if each of its calls answers.
	if s.inFolder && s.Dest == "" && s.Folder == "" {
		files.Note(record.NoteFound, "true")
	}
	out, err := s.perform(ctx)
	// An earlier step may make it. But a dry run must show each file that it would write, and cannot without it.
	if given.Step && files.DryRun() && errors.Is(err, fs.ErrNotExist) && !slices.ContainsFunc(session.calls, func(c call) bool { return c.Dest != "" }) {
		_, schema := given.Contract.Schemas()
		return blank(schema), nil
	}
	return out, err
}

func (s step) perform(ctx context.Context) (outputs, error) {
	if err := s.open(ctx); err != nil {
		return nil, err
	}
	switch s.verb {
	case "preview.render":
		return s.render(ctx)
	case "obj.export":
		return s.exportOBJ(ctx)
	case "scene.save", "glb.export", "fbx.export":
		counts, err := s.save(ctx)
		return flat(counts), err
	}
	out, err := s.act(ctx)
	if err != nil {
		return nil, err
	}
	if verbs[s.verb] == looks {
		out["file"] = s.counts
		return out, nil
	}
	// The postcondition is tried now too, so that a dry run fails where the live one would.
	read, err := api.Marshal(out)
	if err != nil {
		return nil, err
	}
	if err := s.readsBack(read); err != nil {
		return nil, provider.BadInput("%s: %w; see whether animation or a driver sets it", s.Source, err)
	}
	if s.Dest != "" {
		out["saved"], err = s.save(ctx)
	}
	return out, err
}

// act does a verb that only looks at the working copy, or changes it.
func (s step) act(ctx context.Context) (out outputs, err error) {
	request, about := s.arguments, s.Source
	switch {
	case s.Model != "":
		about = s.Model
		request, err = s.takeModel()
	case s.Texture != "":
		request["texture"], err = s.takeTexture(ctx)
	case s.Colour != "":
		request["colour"] = s.Colour
	}
	if err == nil {
		err = s.ask(ctx, about, s.verb, request, &out)
	}
	return out, err
}

// Check looks only at the call, its outputs and its files. Blender has no part in it.
func (w *workstation) Check(_ context.Context, postcondition string, given provider.Call, reported api.JSON, files provider.Reader) error {
	c, err := parse(given.Call)
	switch {
	case err != nil:
		return err
	case postcondition == "source_decodes" && verbs[c.verb] == looks:
		return c.sourceDecodes(reported, files)
	case postcondition == "change_reads_back" && verbs[c.verb] == changes:
		return c.readsBack(reported)
	case postcondition == "files_decode" && c.verb == "obj.export":
		return c.filesDecode(reported, files)
	case postcondition == "dest_decodes" && c.verb == "preview.render":
		return c.pictureDecodes(reported, files)
	case postcondition == "dest_decodes" && verbs[c.verb] != looks && c.verb != "obj.export":
		return c.destDecodes(reported, files)
	}
	return fmt.Errorf("provider blender %s has no postcondition %q for %s; check the name in the contract, or upgrade the agent", api.Version, postcondition, given.Capability)
}
