package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/playbook"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) draftSkill() *cobra.Command {
	var from, to string
	cmd := a.asUser("draft SKILL", "Draft an activation contract from a playbook's numbered steps, for the skill's owner to review", func(ctx context.Context, u *user.User, args []string) error {
		s, err := user.Named[record.SkillView](ctx, u, args[0])
		if err != nil {
			return err
		}
		steps, err := stepsOf(s, from)
		if err != nil {
			return err
		}
		draft, err := u.DraftSkill(ctx, s.Skill, steps)
		if err != nil {
			return err
		}
		file := cmp.Or(to, s.ID+".contract.yaml")
		if err := writeNew(file, draft.File()); err != nil {
			return err
		}
		a.saySkillDraft(draft, file)
		return a.emit(struct {
			File string `json:"file"`
			user.SkillDraft
		}{file, draft})
	})
	cmd.Long = cmd.Short + ".\n\nIt asks no model. A step gets the capability that it names, or else the Toolsmith's match if there is only one.\nAny other step is left empty."
	cmd.Flags().StringVar(&from, "playbook", "", "a Markdown or text `FILE` with the steps (default: the skill's SKILL.md)")
	cmd.Flags().StringVarP(&to, "output", "o", "", "the `FILE` to write, which must not exist (default: SKILL.contract.yaml)")
	return cmd
}

func stepsOf(s record.SkillView, file string) ([]playbook.Step, error) {
	if s.Document == nil {
		return nil, fmt.Errorf("the skill %s was removed; add it again with `fabric skill add FOLDER`", s.ID)
	}
	markdown, name := playbook.Of(*s.Document), "the "+layout.Main+" of "+s.ID
	if file != "" {
		data, err := readFile(file)
		if err != nil {
			return nil, err
		}
		if markdown, err = api.Text(data); err != nil {
			return nil, api.Invalidf("%s: %v", file, err)
		}
		name = file
	}
	steps := playbook.Steps(markdown)
	if len(steps) == 0 || len(steps) > api.MaxSkillSteps {
		return nil, api.Invalidf("%s has %s, and a contract takes 1 to %d; give --playbook a file with lines such as `1. Resize the picture.`",
			name, count(len(steps), "numbered step"), api.MaxSkillSteps)
	}
	return steps, nil
}

func (a *app) saySkillDraft(draft user.SkillDraft, file string) {
	var rows [][]string
	for i, step := range draft.Steps {
		rows = append(rows, []string{fmt.Sprint("step ", i+1), cmp.Or(step.Capability, "left empty") + ": " + step.Why})
		rows = append(rows, []string{"", labelled("next:", step.Next)})
	}
	a.say("Wrote %s. It is a draft, and binds nothing.", file)
	a.fields(rows...)
	a.say("Next: %s, who owns the skill, reviews each step, and then: fabric skill activate %s", draft.Owner, file)
}

func (a *app) activateSkill() *cobra.Command {
	cmd := a.asUser("activate FILE", "Ask for a reviewed contract to bind a skill to exact capabilities", func(ctx context.Context, u *user.User, args []string) error {
		data, err := readFile(args[0])
		if err != nil {
			return err
		}
		var contract api.ActivateSkill
		if err := api.UnmarshalFile(data, &contract); err != nil {
			return api.Invalidf("%s is not an activation contract: %v", args[0], err)
		}
		if contract.Skill == "" || contract.Digest == "" || len(contract.Steps) == 0 {
			return api.Invalidf("%s lacks a skill, a revision or steps; `fabric skill draft SKILL` writes a contract", args[0])
		}
		pinned, err := u.PinSteps(ctx, &contract)
		if err != nil {
			return err
		}
		for _, pin := range pinned {
			a.say("Pinned %s to the contract in force, %s.", pin.Name, pin.Digest.Short())
		}
		return a.decided(u.Ask(ctx, contract))
	})
	cmd.Long = cmd.Short + ".\n\nThe planner may then take its steps, each of which is still decided as any other is.\nA step that has a capability and no digest is pinned to the contract in force."
	return cmd
}
