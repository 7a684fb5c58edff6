package studio

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/judging"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui/dag"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// A progress is a run as its page shows it.
type progress struct {
	record.RunSummary
	workflow record.GraphView
	places   user.Places
	// delays are what it waits for, besides people.
	delays []string
	// ready is its graph's, after a dry run that succeeded.
	ready record.Readiness
	cases []record.Case
}

func titleOf(run record.Run) string {
	if run.Mode == record.DryRun {
		return "Dry run of " + run.Graph.Name
	}
	if run.Confined != nil {
		return "Rehearsal of " + run.Graph.Name
	}
	return "Run of " + run.Graph.Name
}

func showRun(v *web.Visit) (err error) {
	var p progress
	listing := api.StepListing{Node: v.Value("node"), State: v.Value("state"), Cursor: v.Value("cursor"), Limit: web.PageSize}
	if err := v.Summary(v.Ctx, v.ID(), listing, &p.RunSummary); err != nil {
		return err
	}
	if p.workflow, err = v.Graph(v.Ctx, p.Graph.Name); err != nil {
		return err
	}
	p.places = user.PlacesIn(p.workflow.Compiled)
	switch {
	case p.State == record.Running:
		p.delays = v.Pauses(v.Ctx, p.Run, p.workflow.Compiled)
		if queued := p.openIn(record.Queued); len(queued) > 0 {
			p.delays = append(p.delays, v.Delays(v.Ctx, p.ID, queued)...)
		}
	case p.Mode == record.DryRun && p.State == record.Succeeded && p.drawn():
		p.ready, err = v.Ready(v.Ctx, record.KindGraph, p.Graph.Name)
	case p.isCase():
		var page api.Page[record.Case]
		page, err = api.ListPage[record.Case](v.Ctx, v.Client, record.KindCase, api.Listing{Prefix: p.ID + "/", Limit: web.PageSize})
		p.cases = page.Items
	}
	if err != nil {
		return err
	}
	return v.Page(ui.Page{
		Title: titleOf(p.Run), Lead: p.ID, State: string(p.State), Live: p.State != record.Succeeded,
		Above: ui.Link{Text: "Runs", URL: v.Path("runs")}, Actions: runMoves(v, p.Run),
	}, runPage(v, p))
}

// drawn reports whether its graph is still the one that it ran. A candidate's name can pass to another file.
func (p progress) drawn() bool { return p.workflow.Digest == p.Graph.Digest }

// isCase reports whether it could be judged. The gate says whether it can.
func (p progress) isCase() bool {
	return p.Mode == record.Live && p.workflow.Effect != api.EffectRead && (p.State == record.Succeeded || p.State == record.Failed)
}

func (p progress) openIn(state record.State) []record.Progress {
	return slices.DeleteFunc(slices.Clone(p.Open), func(step record.Progress) bool { return step.State != state })
}

// states returns those that any of its steps are in.
func (p progress) states() (states []record.State) {
	for _, tally := range p.Tallies {
		states = slices.AppendSeq(slices.AppendSeq(states, maps.Keys(tally.Steps)), maps.Keys(tally.Rollbacks))
	}
	return slices.Compact(slices.Sorted(slices.Values(states)))
}

// drawing is the graph's own, with each node's state. A node leads to its held request, or else to its steps.
func (p progress) drawing(ctx context.Context) templ.Component {
	g := p.workflow.Compiled
	nodes := make([]dag.Node, len(g.Nodes))
	for i, node := range g.Nodes {
		tally := p.Tallies[node.Name]
		n := box(node, tally.Agent)
		n.State = p.stateOf(node)
		if hold := slices.IndexFunc(p.Holds, func(h record.Progress) bool { return h.Node == node.Name }); hold >= 0 {
			n.URL = ui.Path(ctx, "inbox", p.Holds[hold].Request)
		} else if tally.Agent != "" {
			n.URL = ui.Query(ui.Path(ctx, "runs", p.ID), "node", node.Name) + "#steps"
		}
		if n.State == "waiting" {
			n.Tone = ui.Waiting
		}
		if total := max(tally.Items, sum(tally.Steps)); len(node.Each) > 0 && total > 0 {
			n.Notes = append(n.Notes, counted(tally.Steps, total))
			n.Done, n.Total = tally.Steps[record.Succeeded], total
		}
		if len(tally.Rollbacks) > 0 {
			n.Notes = append(n.Notes, "rolled back: "+counted(tally.Rollbacks, tally.Steps[record.Succeeded]))
		}
		nodes[i] = n
	}
	return dag.Draw("The progress of each node", nodes, arrows(g))
}

func (p progress) stateOf(node api.Node) string {
	tally, begun := p.Tallies[node.Name]
	_, waits := user.WaitsUntil(p.Run, node)
	switch end, running := p.Nodes[node.Name].State, p.State == record.Running; {
	case tally.Steps[record.Unknown]+tally.Rollbacks[record.Unknown] > 0:
		return string(record.Unknown)
	case slices.ContainsFunc(p.Holds, func(h record.Progress) bool { return h.Node == node.Name }):
		return string(record.Held)
	case end == record.Succeeded && len(tally.Rollbacks) > 0 && tally.Rollbacks[record.Succeeded] == tally.Steps[record.Succeeded]:
		return "rolled back"
	case end != "":
		return string(end)
	case running && tally.Steps[record.Queued] > 0 && tally.Steps[record.Running] == 0:
		return string(record.Queued)
	case running && begun:
		return string(record.Running)
	case running && waits:
		return "waiting"
	case begun:
		return string(record.Stopped)
	case p.State == record.Failed:
		return "not run"
	default:
		return "to come"
	}
}

func sum(counts map[record.State]int) (n int) {
	for _, count := range counts {
		n += count
	}
	return n
}

// counted spells counts as in "3 of 9 done, 1 failed".
func counted(counts map[record.State]int, total int) string {
	phrases := []string{ui.Number(counts[record.Succeeded]) + " of " + ui.Number(total) + " done"}
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		phrases = append(phrases, wording.When(state != record.Succeeded, ui.Number(counts[state])+" "+string(state)))
	}
	return wording.Phrases(phrases...)
}

// judge signs for the run only as the page showed it. Another round may have written more.
func judge(accepted bool) web.Handler {
	return func(v *web.Visit) error {
		run, err := plain[record.Run](v, v.ID())
		if err := cmp.Or(err, v.Unchanged(run.Round, run.State)); err != nil {
			return err
		}
		cases, err := v.Cases(v.Ctx, accepted, run.ID)
		if err != nil {
			return err
		}
		return judging.Send(v, accepted, cases)
	}
}

// resumeRun lifts only the stop that the page showed, or goes on only from the failure that it showed.
func resumeRun(v *web.Visit) error {
	run, err := plain[record.Run](v, v.ID())
	if err := cmp.Or(err, v.Unchanged(run.Round, run.Stop)); err != nil {
		return err
	}
	return v.Act(api.ResumeRun{Run: run.ID}, "It has started again.")
}
