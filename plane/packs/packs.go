// Package packs reads expert packs, and holds the packs and the graphs that ship with Fabric.
//
// A pack is a folder with pack.yaml, skills/*/SKILL.md, graphs/*.yaml and one definition. All of these are ordinary
// files, and have no standing: each earns its authority as any other does.
package packs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
)

// Manifest is the file that makes a folder a pack.
const Manifest = "pack.yaml"

// A Pack has been read, and has not been checked against any workspace.
type Pack struct {
	Name, Summary string
	Skills        []layout.Folder
	Graphs        []File
	// Definition is what DefinitionFile says.
	Definition     api.Definition
	DefinitionFile File
	// Capabilities are those that its graphs and its definition name, in order.
	Capabilities []string
	// Files has all of it, by path.
	Files map[string][]byte
}

// A File is a graph's or a definition's, as UTF-8 with LF.
type File struct {
	Path string
	Text []byte
}

// Read takes a folder's files by their paths. It passes over any that are no part of a pack, such as a README.
func Read(files map[string][]byte) (Pack, error) {
	p := Pack{Files: files}
	if err := p.readManifest(); err != nil {
		return p, err
	}
	skills := map[string]map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		var err error
		parts, extension := strings.SplitN(name, "/", 3), path.Ext(name)
		structured := slices.Contains([]string{".yaml", ".yml", ".json"}, extension)
		switch {
		case parts[0] == "skills" && len(parts) == 3:
			if skills[parts[1]] == nil {
				skills[parts[1]] = map[string][]byte{}
			}
			skills[parts[1]][parts[2]] = files[name]
		case parts[0] == "graphs" && structured:
			err = p.readGraph(name)
		case name == "definition"+extension && structured:
			err = p.readDefinition(name)
		}
		if err != nil {
			return p, err
		}
	}
	if p.DefinitionFile.Path == "" {
		return p, errors.New("it has no definition.yaml or definition.json; write one")
	}
	p.Capabilities = slices.Compact(slices.Sorted(slices.Values(p.Capabilities)))
	return p, p.readSkills(skills)
}

func (p *Pack) readManifest() error {
	var manifest struct {
		Name    string `json:"name"`
		Summary string `json:"summary"`
	}
	data, ok := p.Files[Manifest]
	if !ok {
		return fmt.Errorf("it has no %s; write one, with a name and a summary", Manifest)
	}
	if err := api.UnmarshalFile(data, &manifest); err != nil {
		return fmt.Errorf("%s: %w", Manifest, err)
	}
	if p.Name, p.Summary = manifest.Name, strings.TrimSpace(manifest.Summary); p.Name == "" || p.Summary == "" {
		return fmt.Errorf("%s lacks a name or a summary; give both", Manifest)
	}
	if err := api.CheckName(p.Name); err != nil {
		return fmt.Errorf("%s: %w", Manifest, err)
	}
	return nil
}

func (p *Pack) readSkills(folders map[string]map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		f, err := layout.Read(folders[name])
		if err == nil && f.Name != name {
			err = fmt.Errorf("its %s calls it %s; give the folder that name", layout.Main, f.Name)
		}
		if err != nil {
			return fmt.Errorf("skills/%s: %w", name, err)
		}
		p.Skills = append(p.Skills, f)
	}
	return nil
}

func (p *Pack) readGraph(name string) error {
	text, err := api.Text(p.Files[name])
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	uses, err := graph.Uses(name, text)
	p.Graphs, p.Capabilities = append(p.Graphs, File{name, text}), append(p.Capabilities, uses...)
	return err
}

func (p *Pack) readDefinition(name string) error {
	if p.DefinitionFile.Path != "" {
		return fmt.Errorf("it has both %s and %s; keep one", p.DefinitionFile.Path, name)
	}
	text, err := api.Text(p.Files[name])
	if err := cmp.Or(err, api.UnmarshalFile(text, &p.Definition)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	p.DefinitionFile = File{name, text}
	for _, stage := range p.Definition.Stages {
		for _, h := range stage.Handlers() {
			var undo api.Handler
			_ = json.Unmarshal(h.Rollback, &undo) // the plane says what is wrong with one
			for _, uses := range []string{h.Uses, undo.Uses} {
				if capability, _, _ := strings.Cut(strings.TrimSpace(uses), "@"); capability != "" {
					p.Capabilities = append(p.Capabilities, capability)
				}
			}
		}
	}
	return nil
}
