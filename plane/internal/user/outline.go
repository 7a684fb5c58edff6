package user

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// Outline spells a graph as it was compiled, which is what its digest covers. Its file's comments are not.
// Each line is printable and starts with a word of Fabric's, so no text in a graph can pass for another line.
func Outline(view record.GraphView) (lines []string) {
	say := func(format string, args ...any) { lines = append(lines, api.Printable(fmt.Sprintf(format, args...))) }
	g := view.Compiled
	say("graph %s by %s, digest %s, effect %s", view.ID, view.Author, view.Digest.Short(), g.Effect)
	if g.Summary != "" {
		say("  summary: %s", g.Summary)
	}
	if g.Family != "" {
		say("  family: %s", g.Family)
	}
	for _, name := range slices.Sorted(maps.Keys(g.Inputs)) {
		in := g.Inputs[name]
		say("  input %s: %s", name, wording.Phrases(
			wording.When(in.List, "list of ")+in.Type, wording.Labelled("default", string(in.Default)), wording.Labelled("from the Jira field", in.Jira), in.Summary))
	}
	for _, node := range g.Nodes {
		say("  node %s: %s", node.Name, wording.Phrases(
			string(node.Kind), wording.Labelled("after"+wording.When(node.Any, " any of"), strings.Join(node.Needs, " and ")), wording.Labelled("for each of", language.Spell(api.Expr{Ref: node.Each})),
			wording.Labelled("on", node.Agent), wording.When(node.Retries > 0, fmt.Sprint(node.Retries, " retries")), wording.When(node.Wait > 0, node.Wait.Duration().String()),
			wording.Labelled("shows", strings.Join(node.Shows, " and ")), wording.When(node.Final, "the final review"),
			wording.When(node.Hold, "always held for approval"), wording.When(node.Boundary, "a rollback boundary")))
		for _, c := range node.When {
			say("    when %s %s %s", language.Spell(c.Left), c.Operator, language.Spell(c.Right))
		}
		for _, c := range node.Checks {
			say("    checks %s %s %s", language.Spell(c.Left), c.Operator, language.Spell(c.Right))
		}
		if node.Otherwise != "" {
			say("    otherwise: %s", node.Otherwise)
		}
		if node.Notice != "" {
			say("    tells: %s", node.Notice)
		}
		if node.Asks != "" {
			say("    asks: %s", node.Asks)
		}
		for _, step := range node.Steps {
			say("    %s%s", wording.When(len(node.Steps) > 1 || step.Name != node.Name, step.Name+": "), call(step))
		}
		for _, step := range node.Rollback {
			say("    rollback: %s", call(step))
		}
	}
	return lines
}

func call(step api.Step) string {
	words := []string{step.Capability + "@" + step.Digest.Short()}
	for _, name := range slices.Sorted(maps.Keys(step.With)) {
		words = append(words, name+"="+language.Spell(step.With[name]))
	}
	return strings.Join(words, " ") + wording.When(step.Replace, " (may REPLACE files)")
}

// Scope returns all that a commission allows, as labels and texts. A text may be empty.
func Scope(c api.Commission) [][]string {
	path := func(p api.Path) string { return string(p) }
	fields := [][]string{
		{"graph", c.Graph}, {"agents", strings.Join(c.Agents, ", ")}, {"may read", wording.Joined(c.Read, path)}, {"may write", wording.Joined(c.Write, path)},
		{"starters", strings.Join(c.Starters, ", ")}, {"schedule", c.Schedule}, {"query", c.Query},
		{"budget", wording.Count(c.Runs, "run")}, {"expires", wording.Minute(c.Expires)}, {"procedure", c.Procedure},
	}
	for _, name := range slices.Sorted(maps.Keys(c.Inputs)) {
		fields = append(fields, []string{"input " + name, string(c.Inputs[name])})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Bounds)) {
		fields = append(fields, []string{"bound " + name, Bound(c.Bounds[name])})
	}
	return fields
}

// Bound spells what a bound allows.
func Bound(b api.Bound) string {
	limit := func(label string, n *float64) string {
		if n == nil {
			return ""
		}
		return label + " " + strconv.FormatFloat(*n, 'f', -1, 64)
	}
	return wording.Phrases(limit("at least", b.Minimum), limit("at most", b.Maximum), wording.Labelled("one of", wording.Joined(b.OneOf, api.JSON.String)))
}

// Origin says where an input came from.
func Origin(given record.Given, ticket record.Ticket) string {
	return map[string]string{
		"request": "given by " + given.By, "commission": "from the commission, by " + given.By, "graph": "the graph's default",
		"plan": "from plan " + given.By,
		"jira": "from the Jira field " + given.By + ", as of " + ticket.Revision,
	}[given.From]
}

// Inputs returns what a run is of, and each of its inputs with where that came from.
func Inputs(run record.RunView) [][]string {
	fields := [][]string{{"graph", run.Graph.Name}, {"started", wording.Minute(run.Started) + " by " + run.Requester}, {"ticket", run.Ticket}}
	if run.Commission != nil {
		fields = append(fields, []string{"commission", run.Commission.Name})
	}
	if run.Erased {
		fields = append(fields, []string{"erased", "some or all of its content, so it cannot be started again"})
	}
	if run.Given != nil {
		for _, name := range slices.Sorted(maps.Keys(run.Given.Values)) {
			given := run.Given.Values[name]
			fields = append(fields, []string{"input " + name, fmt.Sprintf("%s (%s)", given.Value, Origin(given, run.Given.Ticket))})
		}
	}
	return fields
}

// Kept says what each boundary of a failed run kept from its rollback.
func Kept(run record.RunView) (lines []string) {
	for _, boundary := range slices.Sorted(maps.Keys(run.Kept)) {
		lines = append(lines, fmt.Sprintf("Kept, since the boundary %s had succeeded: %s.", boundary, strings.Join(run.Kept[boundary], ", ")))
	}
	return lines
}

// Succession returns a request to recommission without its keys, which mean nothing to a reader.
func Succession(r api.Recommission) [][]string {
	names := make([]string, len(r.Founders))
	for i, founder := range r.Founders {
		names[i] = founder.Name
	}
	policy := "that of system"
	if r.KeepPolicy {
		policy = "KEPT from the old log"
	}
	return [][]string{{"workspace", r.Name}, {"founders", strings.Join(names, ", ")}, {"policy", policy}, {"reason", r.Reason}}
}

// Revision says which text of a procedure the plane saw.
func Revision(seen record.Observation) string {
	return fmt.Sprintf("the procedure is %s; read it at its source",
		wording.Phrases(wording.Labelled("revision", seen.Revision), "digest "+seen.Digest.Short(), "fetched at "+wording.Minute(seen.Time)))
}

// Whereabouts returns what an operation writes, on which ticket and where.
func Whereabouts(op record.Operation) [][]string {
	targets := wording.Joined(op.Targets, func(t record.Target) string { return string(t.Path) })
	return [][]string{{"targets", targets}, {"ticket", op.Ticket}, {"ran on", op.Agent}}
}

// Figures returns a scorecard's counts, or nothing if it needs no cases and has had no attempts.
func (c Scorecard) Figures() [][]string {
	if c.Needed == 0 && c.Attempts == 0 {
		return nil
	}
	return [][]string{
		{"cases", fmt.Sprintf("%d count, of %d needed; %d accepted, %d rejected, %d with a fault", c.Counted, c.Needed, c.Accepted, c.Rejected, c.Faults)},
		{"attempts", fmt.Sprintf("%d: %d succeeded, %d failed, %d running or unknown", c.Attempts, c.Succeeded, c.Failed, c.Open)},
	}
}
