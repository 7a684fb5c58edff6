package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// sayGraph prints a graph as it was compiled, which is what its digest covers. Its file's comments are not.
func (a *app) sayGraph(view record.GraphView) {
	g := view.Compiled
	a.say("  graph %s by %s, digest %s, effect %s", view.ID, view.Author, view.Digest.Short(), g.Effect)
	if g.Summary != "" {
		a.say("    %s", g.Summary)
	}
	for _, name := range slices.Sorted(maps.Keys(g.Inputs)) {
		in := g.Inputs[name]
		a.say("    input %s: %s", name, phrases(
			when(in.List, "list of ")+in.Type, labelled("default", string(in.Default)), labelled("from the Jira field", in.Jira), in.Summary))
	}
	for _, node := range g.Nodes {
		a.say("    node %s: %s", node.Name, phrases(
			string(node.Kind), labelled("after"+when(node.Any, " any of"), strings.Join(node.Needs, " and ")), labelled("for each of", reference(node.Each)),
			labelled("on", node.Agent), when(node.Retries > 0, fmt.Sprint(node.Retries, " retries")), when(node.Wait > 0, node.Wait.Duration().String())))
		for _, c := range node.When {
			a.say("      when %s %s %s", expression(c.Left), c.Operator, expression(c.Right))
		}
		if node.Asks != "" {
			a.say("      asks: %s", node.Asks)
		}
		for _, step := range node.Steps {
			a.say("      %s%s", when(len(node.Steps) > 1, step.Name+": "), call(step))
		}
		for _, step := range node.Rollback {
			a.say("      rollback: %s", call(step))
		}
	}
}

func call(step api.Step) string {
	words := []string{step.Capability + "@" + step.Digest.Short()}
	for _, name := range slices.Sorted(maps.Keys(step.With)) {
		words = append(words, name+"="+expression(step.With[name]))
	}
	return strings.Join(words, " ") + when(step.Replace, " (may REPLACE files)")
}

// expression quotes text, and spells a literal "${" as a graph's file does, so that it cannot pass for a reference.
func expression(e api.Expr) string {
	literal := strings.NewReplacer("${", "$${").Replace
	if e.Text == nil {
		return literal(string(e.Literal)) + reference(e.Ref)
	}
	var text strings.Builder
	for _, part := range e.Text {
		text.WriteString(literal(part.Literal) + reference(part.Ref))
	}
	return strconv.Quote(text.String())
}

func reference(ref api.Ref) string { return when(len(ref) > 0, "${"+strings.Join(ref, ".")+"}") }

// sayScope prints all that a commission allows.
func (a *app) sayScope(c api.Commission) {
	path := func(p api.Path) string { return string(p) }
	fields := [][]string{
		{"graph", c.Graph}, {"agents", strings.Join(c.Agents, ", ")}, {"may read", joined(c.Read, path)}, {"may write", joined(c.Write, path)},
		{"starters", strings.Join(c.Starters, ", ")}, {"schedule", c.Schedule}, {"query", c.Query},
		{"budget", count(c.Runs, "run")}, {"expires", minute(c.Expires)}, {"procedure", c.Procedure},
	}
	for _, name := range slices.Sorted(maps.Keys(c.Inputs)) {
		fields = append(fields, []string{"input " + name, string(c.Inputs[name])})
	}
	limit := func(label string, n *float64) string {
		if n == nil {
			return ""
		}
		return label + " " + strconv.FormatFloat(*n, 'f', -1, 64)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Bounds)) {
		b := c.Bounds[name]
		fields = append(fields, []string{"bound " + name, phrases(limit("at least", b.Minimum), limit("at most", b.Maximum), labelled("one of", joined(b.OneOf, api.JSON.String)))})
	}
	a.fields(fields...)
}

// sayInputs prints what a run is of, and each of its inputs with where that came from.
func (a *app) sayInputs(run record.RunView) {
	fields := [][]string{{"graph", run.Graph.Name}, {"started", minute(run.Started) + " by " + run.Requester}, {"ticket", run.Ticket}}
	if run.Commission != nil {
		fields = append(fields, []string{"commission", run.Commission.Name})
	}
	if run.Erased {
		fields = append(fields, []string{"erased", "some or all of its content, so it cannot be started again"})
	}
	if run.Given != nil {
		for _, name := range slices.Sorted(maps.Keys(run.Given.Values)) {
			given := run.Given.Values[name]
			from := map[string]string{
				"request": "given by " + given.By, "commission": "from the commission, by " + given.By, "graph": "the graph's default",
				"jira": "from the Jira field " + given.By + ", as of " + run.Given.Ticket.Revision,
			}
			fields = append(fields, []string{"input " + name, fmt.Sprintf("%s (%s)", given.Value, from[given.From])})
		}
	}
	a.fields(fields...)
}

func (a *app) getGraph(ctx context.Context, u *user.User, id string) error {
	g, err := u.Graph(ctx, id)
	if err != nil {
		return err
	}
	a.sayState(record.KindGraph, g.ID, g.State, g.Causes)
	a.sayGraph(g)
	return a.emit(g)
}

func (a *app) getCommission(ctx context.Context, u *user.User, name string) error {
	var c record.CommissionView
	if err := u.Get(ctx, record.KindCommission, name, &c); err != nil {
		return err
	}
	a.sayState(record.KindCommission, c.ID, c.State, c.Causes)
	a.sayUse(c)
	if c.Scope == nil {
		a.say("  its scope was erased")
	} else {
		a.sayScope(*c.Scope)
	}
	return a.emit(c)
}

// sayUse prints what a commission has done and will do next, and what keeps it from that.
func (a *app) sayUse(c record.CommissionView) {
	a.say("  %d of its %s used%s", c.Used, count(c.Runs, "run"), when(c.Next != 0, "; the next is due at "+c.Next.Std().Format(time.DateTime+"Z")))
	for _, problem := range c.Problems {
		a.say("  problem: %s", problem)
		if asksForPolicy(problem) {
			a.say("    %s", policyIsChosen)
		}
	}
}

func (a *app) getAgent(ctx context.Context, u *user.User, name string) error {
	var agent record.AgentView
	if err := u.Get(ctx, record.KindAgent, name, &agent); err != nil {
		return err
	}
	capabilities, err := user.All[record.Capability](ctx, u, "")
	if err != nil {
		return err
	}
	a.say("%s: agent %s", presence(agent), agent.ID)
	a.fields(
		[]string{"stopped", stopText(agent.Stop, agent.StopReason, agent.ID)},
		[]string{"last seen", when(agent.Seen != 0, minute(agent.Seen))},
		[]string{"roots", joined(agent.Roots, rootText)},
		[]string{"providers", joined(agent.Providers, func(p record.ProviderHealth) string { return providerText(p) + " " + p.Build })},
		[]string{"new build", unprovenText(agent.ID, user.Unproven(agent.Agent, capabilities))},
	)
	return a.emit(agent)
}

func stopText(stop *record.Stop, reason, what string) string {
	if stop == nil {
		return ""
	}
	return fmt.Sprintf("by %s at %s%s; to lift it: %s", stop.By, minute(stop.At), reasonText(reason), strings.TrimSpace("fabric resume "+what))
}

// reasonText is quoted, so that it cannot pass for the advice that follows it.
func reasonText(reason string) string {
	return when(reason != "", fmt.Sprintf(" (reason: %q)", reason))
}

func unprovenText(agent string, capabilities []string) string {
	return when(capabilities != nil, fmt.Sprintf("awaits its smoke: fabric capability qualify %s --agent %s", strings.Join(capabilities, " "), agent))
}
