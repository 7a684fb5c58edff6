package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func definitionRow(d record.DefinitionView) []string {
	ready, content := "yes", cmp.Or(d.Content, new(api.Definition))
	if len(d.Blockers) > 0 {
		ready = "no: " + joined(d.Blockers, func(l api.Line) string { return l.ID })
	}
	return []string{d.ID, string(d.State), ready, content.Planning, content.Flow, content.Summary}
}

func (a *app) getDefinition(ctx context.Context, u *user.User, id string) error {
	d, err := findDefinition(ctx, u, id)
	if err != nil {
		return err
	}
	a.sayState(record.KindDefinition, d.ID, d.State, nil)
	if c := d.Content; c != nil {
		rows := [][]string{
			{"summary", c.Summary}, {"by", d.Author}, {"digest", d.Digest.Short()}, {"planning", c.Planning}, {"flow", c.Flow},
			{"labels", strings.Join(c.Labels, ", ")}, {"skills", joined(c.Skills, pinText)},
			{"lanes", joined(slices.Sorted(maps.Keys(c.Lanes)), func(role string) string { return role + " " + c.Lanes[role] })},
			{"budgets", budgetsText(c.Budgets)},
		}
		for _, name := range slices.Sorted(maps.Keys(c.Inputs)) {
			rows = append(rows, []string{"input " + name, parameterText(c.Inputs[name])})
		}
		for _, s := range c.Stages {
			rows = append(rows, []string{"stage " + s.Name, stageText(s)})
		}
		a.fields(append(rows, []string{"graph", d.Graph})...)
	}
	a.sayDefinitionReadiness(d)
	return a.emit(d)
}

func (a *app) sayDefinitionReadiness(d record.DefinitionView) {
	switch {
	case len(d.Blockers) > 0:
		a.say("It is not ready:")
		a.sayUnmet(d.Blockers)
	case d.Fault != "":
		a.say("It does not compile:")
		a.quote(d.Fault)
	case d.State == record.Active:
		a.say("It is ready, and the planner may pick it.")
	default:
		a.say("It is ready. Next: fabric definition enable %s", d.ID)
	}
}

func pinText(pin string) string { return brief(strings.Replace(pin, "@sha256:", "@", 1)) }

func budgetsText(b api.Budgets) string {
	var replans string
	if b.Replans != nil {
		replans = count(*b.Replans, "replan")
	}
	return phrases(when(b.Calls > 0, count(b.Calls, "call")), when(b.Tokens > 0, fmt.Sprint(b.Tokens, " tokens")),
		when(b.Seconds > 0, b.Seconds.Duration().String()), replans)
}

func parameterText(p api.Parameter) string {
	return phrases(when(p.List, "list of ")+p.Type, when(p.Default != nil, "default "+string(p.Default)),
		when(p.Jira != "", "from the Jira field "+p.Jira), when(p.Source != "", "from "+p.Source), p.Summary)
}

func stageText(s api.Stage) string {
	var handlers []string
	for _, h := range s.Handlers() {
		handlers = append(handlers, pinText(h.Uses))
	}
	does := cmp.Or(strings.Join(handlers, " or "), when(s.Graph != "", "the graph "+s.Graph),
		when(s.Approval != "", fmt.Sprintf("asks %q", s.Approval)), when(s.Notify != "", fmt.Sprintf("tells %q", s.Notify)), "NO HANDLER")
	return phrases(does, when(len(s.After) > 0, "after "+strings.Join(s.After, " and ")), when(s.ForEach != "", "for each of "+s.ForEach),
		when(len(s.When) > 0, "when "+strings.Join(s.When, " and ")), when(s.Hold, "always held for approval"), s.Summary)
}
