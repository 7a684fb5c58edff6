package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// An addedSkill is what came of one folder.
type addedSkill struct {
	Folder   string        `json:"folder"`
	Skill    string        `json:"skill,omitzero"`
	Digest   api.Digest    `json:"digest,omitzero"`
	Outcome  string        `json:"outcome"`
	Cause    string        `json:"cause,omitzero"`
	Secrets  []string      `json:"secrets,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
	Decision *api.Decision `json:"decision,omitzero"`
}

// A skillAdder adds one folder after another. One that is unsound keeps no other from being added.
type skillAdder struct {
	*app
	user  *user.User
	all   []addedSkill
	codes []error
	// from has the folder that each name has been taken from.
	from map[string]addedSkill
}

func (a *app) addSkills() *cobra.Command {
	cmd := a.asUser("add FOLDER ...", "Add a skill's folder, or a folder of them, as knowledge", func(ctx context.Context, u *user.User, dirs []string) error {
		s := &skillAdder{app: a, user: u, from: map[string]addedSkill{}}
		for _, dir := range dirs {
			if filepath.Base(dir) == layout.Main {
				dir = filepath.Dir(dir)
			}
			if err := s.tree(ctx, dir); err != nil {
				return err
			}
		}
		return cmp.Or(a.emit(s.all), worst(s.codes...))
	})
	cmd.Long = cmd.Short + ".\n\nHidden files, links and what a .gitignore lists are left out. Scripts and assets are only hashed.\n" +
		"A folder that has changed is a new revision, which erases the last and ends its contract."
	return cmd
}

func (s *skillAdder) skip(added addedSkill, cause error) {
	added.Outcome, added.Cause = "skipped", cause.Error()
	s.say("skipped: %s: %s", added.Folder, added.Cause)
	s.all, s.codes = append(s.all, added), append(s.codes, exitError)
}

func (s *skillAdder) tree(ctx context.Context, dir string) error {
	tree, err := user.ListTree(dir)
	s.noteLinks(tree)
	skills := tree.Skills()
	if err != nil || skills == nil {
		s.skip(addedSkill{Folder: dir}, cmp.Or(err, fmt.Errorf("no %s is in it, or below it; write one, with that very name", layout.Main)))
	}
	for _, below := range skills {
		f, err := tree.Skill(below)
		added := addedSkill{Folder: filepath.Join(dir, below), Skill: f.Name, Digest: f.Digest}
		if first, taken := s.from[f.Name]; err == nil && taken && first.Digest != f.Digest {
			err = fmt.Errorf("%s has the name %s too; rename one of them", first.Folder, f.Name)
		}
		if err != nil {
			s.skip(added, err)
		} else if err := s.add(ctx, f, added); api.StatusOf(err) == http.StatusUnprocessableEntity {
			s.skip(added, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) noteLinks(tree user.Tree) {
	for _, link := range tree.Links {
		a.note("left out: %s is a link, which is not followed", link)
	}
}

func (s *skillAdder) add(ctx context.Context, f layout.Folder, added addedSkill) error {
	s.from[f.Name] = added
	was, err := user.Exactly[record.Skill](ctx, s.user, f.Name)
	if err != nil && !user.Unseen(err) {
		return err
	}
	if was.Digest == f.Digest {
		added.Outcome = "unchanged"
		s.say("unchanged: skill %s, %s", f.Name, f.Digest.Short())
		s.all = append(s.all, added)
		return nil
	}
	d, err := s.user.AddSkill(ctx, f)
	if err != nil {
		return err
	}
	added.Decision, added.Outcome = &d, cmp.Or(when(d.Verdict == api.Deny, "denied"), when(d.Verdict == api.Hold, "held"), when(was.Digest != "", "revised"), "added")
	if d.Verdict != api.Allow {
		s.sayDecision(d)
	} else {
		now, _ := user.Exactly[record.SkillView](ctx, s.user, f.Name) // it is added, even if it cannot be read back
		doc := cmp.Or(now.Document, new(record.Document))
		added.Secrets, added.Notes = doc.Secrets, doc.Notes
		s.say("%s: skill %s, %s, as knowledge (decision %d)", added.Outcome, f.Name, f.Digest.Short(), d.Index)
		s.fields(append(skillNotes(*doc), []string{"contract", when(was.State == record.Active, "it has ended; for a new one: fabric skill draft "+f.Name)})...)
	}
	s.all, s.codes = append(s.all, added), append(s.codes, exitOf(d))
	return nil
}
