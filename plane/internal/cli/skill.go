package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) skill() *cobra.Command {
	show := a.asUser("show SKILL", "Show a skill's text, its contract and what it waits for", func(ctx context.Context, u *user.User, args []string) error {
		return a.getSkill(ctx, u, args[0])
	})
	remove := a.asUser("remove SKILL ...", "Remove skills, and erase their text", func(ctx context.Context, u *user.User, names []string) error {
		return a.askEach(ctx, u, names, func(name string) (api.Action, error) { return api.RemoveSkill{Skill: name}, nil })
	})
	deactivate := a.asUser("deactivate SKILL ...", "End the contracts of skills, which are then only knowledge", func(ctx context.Context, u *user.User, names []string) error {
		return a.askEach(ctx, u, names, func(name string) (api.Action, error) { return api.DeactivateSkill{Skill: name}, nil })
	})
	draft, live := a.draftSkill(), a.completeIDs(record.KindSkill, record.Knowledge, record.Active)
	show.ValidArgsFunction, remove.ValidArgsFunction, draft.ValidArgsFunction = live, live, live
	deactivate.ValidArgsFunction = a.completeIDs(record.KindSkill, record.Active)
	return noun("skill", "Keep SKILL.md folders as knowledge, and bind them to capabilities", a.addSkills(),
		a.asUser("list", "List the skills: which are executable, and what the others wait for", a.listSkills), show, draft, a.activateSkill(), deactivate, remove)
}

func skillRow(s record.SkillView) []string {
	return []string{s.ID, user.SkillStatus(s), s.Principal, when(s.Digest != "", s.Digest.Short()), when(s.State != record.Removed, strings.Join(s.WaitsFor, "; "))}
}

func (a *app) listSkills(ctx context.Context, u *user.User, _ []string) error {
	skills, rows := []record.SkillView{}, [][]string{listings[record.KindSkill].head}
	for s, err := range api.List[record.SkillView](ctx, u.Client, record.KindSkill, "") {
		if err != nil {
			return err
		}
		if s.State != record.Removed {
			skills, rows = append(skills, s), append(rows, skillRow(s))
		}
	}
	if len(skills) == 0 {
		a.say("There is no skill that you can see. Add one with `fabric skill add FOLDER`, or see `fabric pack list`.")
	} else {
		a.table(rows...)
	}
	return a.emit(skills)
}

func (a *app) getSkill(ctx context.Context, u *user.User, name string) error {
	var s record.SkillView
	if err := u.Get(ctx, record.KindSkill, name, &s); err != nil {
		return err
	}
	doc := cmp.Or(s.Document, new(record.Document))
	rows := [][]string{{"owner", s.Principal}, {"digest", string(s.Digest)}, {"since", minute(s.Since)}}
	for i, step := range s.Steps {
		rows = append(rows, []string{fmt.Sprint("step ", i+1), step.Name + "@" + step.Digest.Short()})
	}
	if s.State != record.Removed {
		rows = append(rows, []string{"waits because", strings.Join(s.WaitsFor, "; ")}, []string{"next", when(s.State == record.Knowledge, "fabric skill draft "+s.ID)})
	}
	a.say("%s: skill %s", user.SkillStatus(s), s.ID)
	a.fields(append(rows, skillNotes(*doc)...)...)
	for _, p := range doc.Passages {
		a.say("%s", phrases(p.Place, p.Heading))
		a.quote(p.Text)
	}
	return a.emit(s)
}

// skillNotes are the fields on what was left out of a skill's text.
func skillNotes(doc record.Document) [][]string {
	rows := [][]string{{"secrets left out", strings.Join(doc.Secrets, "; ")}}
	for _, note := range doc.Notes {
		rows = append(rows, []string{"note", note})
	}
	return rows
}
