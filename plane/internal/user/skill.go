package user

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
	"github.com/fabric-intelligence/fabric/plane/internal/user/folder"
)

// A Tree is the files of a local folder that a person would mean by naming it.
type Tree struct {
	// Links are not followed.
	Links []string
	files []folder.File
}

// ListTree lists a folder, and reads none of its files. Its error does not name the folder.
func ListTree(dir string) (Tree, error) {
	var t Tree
	for file := range folder.Walk(dir) {
		if file.Rel == "." {
			return t, file.Problem
		}
		if info, err := os.Lstat(file.Path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			t.Links = append(t.Links, filepath.Join(dir, file.Rel))
		} else {
			t.files = append(t.files, file)
		}
	}
	return t, nil
}

// Skills returns the outermost folders that have a SKILL.md, by their paths in the tree.
func (t Tree) Skills() (outermost []string) {
	var all []string
	for _, file := range t.files {
		if path.Base(file.Rel) == layout.Main {
			all = append(all, path.Dir(file.Rel))
		}
	}
	for _, dir := range all {
		if !slices.ContainsFunc(all, func(outer string) bool { return outer != dir && (outer == "." || strings.HasPrefix(dir, outer+"/")) }) {
			outermost = append(outermost, dir)
		}
	}
	return outermost
}

// Read returns the files below one of its folders, by their paths in that. It refuses more than a skill may have before it reads them.
func (t Tree) Read(dir string) (map[string][]byte, error) {
	files, size := map[string][]byte{}, int64(0)
	for _, file := range t.files {
		rel, below := strings.CutPrefix(file.Rel, dir+"/")
		if !below && dir != "." {
			continue
		}
		size += file.Size
		if err := layout.CheckSize(len(files)+1, size); err != nil {
			return nil, err
		}
		if file.Problem != nil {
			return nil, fmt.Errorf("%s: %w", rel, file.Problem)
		}
		data, err := os.ReadFile(file.Path)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("%s: it cannot be read: %w", rel, failure.Err)
		}
		files[rel] = data
	}
	return files, nil
}

// Skill reads the skill in one of its folders.
func (t Tree) Skill(dir string) (layout.Folder, error) {
	files, err := t.Read(dir)
	if err != nil {
		return layout.Folder{}, err
	}
	return layout.Read(files)
}

// AddSkill asks for a folder to be added.
func (u *User) AddSkill(ctx context.Context, f layout.Folder) (api.Decision, error) {
	return u.Ask(ctx, api.AddSkill{Skill: f.Name, Files: f.Files})
}

// PinSteps gives each step of a contract that names a capability, and no digest, that of the contract in force. It returns those pins.
func (u *User) PinSteps(ctx context.Context, contract *api.ActivateSkill) (pinned []record.Pin, err error) {
	for i, step := range contract.Steps {
		if step.Digest != "" {
			continue
		}
		c, err := Exactly[record.Capability](ctx, u, step.Capability)
		if err != nil {
			return nil, err
		}
		if contract.Steps[i].Digest = c.Digest; c.Digest != "" {
			pinned = append(pinned, record.Pin{Name: c.ID, Digest: c.Digest})
		}
	}
	return pinned, nil
}

// SkillStatus says whether a skill is executable, waiting or removed.
func SkillStatus(s record.SkillView) string {
	switch {
	case s.Executable:
		return "executable"
	case s.State == record.Removed:
		return string(s.State)
	default:
		return "waiting"
	}
}
