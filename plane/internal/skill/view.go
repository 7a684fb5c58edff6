package skill

import (
	"cmp"
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// View returns a skill with its description, and what it waits for.
func (l *Library) View(ctx context.Context, s record.Skill) (record.SkillView, error) {
	view, err := l.Show(ctx, s)
	view.Document = nil
	return view, err
}

// Show is [Library.View] with the skill's text. If a new revision has just erased that, the view is of the new one.
func (l *Library) Show(ctx context.Context, s record.Skill) (record.SkillView, error) {
	s, doc, err := l.document(ctx, s)
	if errors.Is(err, errLost) { // the inventory must still list it
		doc.Notes = []string{err.Error()}
	} else if err != nil {
		return record.SkillView{}, err
	}
	view := record.SkillView{Skill: s, Description: doc.Title}
	if s.Content != "" {
		view.Document = &doc
	}
	view.WaitsFor, err = l.WaitsFor(ctx, s)
	view.Executable = err == nil && len(view.WaitsFor) == 0
	return view, err
}

// WaitsFor says why a skill is not executable, or nothing: what the gate would hold against its contract now, but for the
// sign-off, which that has had. It reads none of the skill's text.
func (l *Library) WaitsFor(ctx context.Context, s record.Skill) (causes []string, err error) {
	if s.State == record.Knowledge {
		return []string{"it has no activation contract"}, nil
	} else if s.State != record.Active {
		return []string{"it is not in this workspace, or was removed"}, nil
	}
	contract := api.ActivateSkill{Skill: s.ID, Digest: s.Digest}
	for _, step := range s.Steps {
		contract.Steps = append(contract.Steps, api.SkillStep{Capability: step.Name, Digest: step.Digest})
	}
	checklist, err := l.workspace.Checklist(ctx, contract)
	for _, line := range checklist.Causes() {
		if line.WaitsFor == nil {
			causes = append(causes, cmp.Or(line.Detail, "not met: "+line.Says))
		}
	}
	return causes, err
}
