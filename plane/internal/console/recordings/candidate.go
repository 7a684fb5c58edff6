package recordings

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// A candidate is a recording with its latest analysis, if that succeeded.
type candidate struct {
	record.Recording
	*record.CandidateGraph
	progress *record.AnalysisProgress
	// compiled is nil if there is no graph, or if a contract that it pins has changed or cannot be read.
	compiled *api.Graph
}

func (c candidate) analysing() bool { return c.Analysis != nil && c.Analysis.State == record.Running }

func (c candidate) hasGraph() bool { return c.CandidateGraph != nil && c.Graph != nil }

// ready reports whether a gap's capability has qualified since the analysis.
func (c candidate) ready() bool {
	return c.CandidateGraph != nil && slices.ContainsFunc(c.Gaps, func(g record.RecordingGap) bool { return g.Ready })
}

func showCandidate(v *web.Visit) error {
	return viewing(v, oneStep, func(w record.TaskWorkspace) error {
		c := candidate{Recording: w.Recording, CandidateGraph: w.Candidate, progress: w.Progress}
		if c.hasGraph() {
			if g, err := graph.Compile(c.Graph.Name, []byte(c.Source), v.Resolver(v.Ctx)); err == nil { // else its steps will do
				c.compiled = &g
			}
		}
		page := pageOf(v, c.Recording, candidateMoves(v, c))
		page.Restless = c.analysing()
		return v.Page(page, candidatePage(v, c))
	})
}

var errNoCandidate = api.Problemf(http.StatusNotFound, "the recording has no candidate; analyse it first")

// latest returns what the latest analysis gave, which may be nothing.
func latest(v *web.Visit) (*record.CandidateGraph, error) {
	var w record.TaskWorkspace
	err := v.TaskWorkspace(v.Ctx, v.ID(), oneStep, &w)
	return cmp.Or(w.Candidate, new(record.CandidateGraph)), err
}

func downloadFile(v *web.Visit) error {
	c, err := latest(v)
	if err != nil || c.Graph == nil {
		return cmp.Or(err, errNoCandidate)
	}
	v.Download(c.Graph.Name+".yaml", "application/yaml")
	_, _ = io.WriteString(v.Writer, c.Source) // the browser has gone
	return nil
}

// register takes only the graph that the page showed, and only while that is of the steps as they stand.
func register(v *web.Visit) error {
	c, err := latest(v)
	if err := cmp.Or(err, v.Unchanged(c.Graph, c.Stale)); err != nil {
		return err
	}
	if c.Graph == nil {
		return errNoCandidate
	}
	return v.Act(api.RegisterGraph{File: c.Graph.Name + ".yaml", Source: c.Source}, "It is registered as a candidate, which grants nothing.")
}

// rehearsal returns the command that rehearses it, with a word for each input that has no default.
func (c candidate) rehearsal() string {
	words := []string{"fabric recording rehearse", c.ID}
	inputs := cmp.Or(c.compiled, new(api.Graph)).Inputs
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if inputs[name].Default == nil {
			words = append(words, name+"=FILE")
		}
	}
	return strings.Join(words, " ")
}

// triaged has the words for each verdict on some gaps, once it is given.
var triaged = map[string]string{api.Dismiss: "Dismissed", api.Send: "Sent to the Toolsmith:", api.RecordAgain: "To record again:", api.Reopen: "Reopened"}

func triage(v *web.Visit) error {
	c, err := latest(v)
	if err != nil {
		return err
	}
	verdict, ticked := v.Value("_verdict"), v.Request.PostForm[fieldTicked]
	gaps := slices.DeleteFunc(c.Gaps, func(g record.RecordingGap) bool { return !slices.Contains(ticked, string(g.Digest)) })
	switch {
	case len(ticked) == 0:
		return api.Invalidf("nothing was changed: tick some gaps first")
	case len(gaps) < len(ticked):
		return api.Problemf(http.StatusConflict, "nothing was changed, because it was analysed again after this page was drawn; here are its gaps as they are now")
	}
	d, err := v.Triage(v.Ctx, v.ID(), gaps, verdict)
	if err != nil {
		return err
	}
	return v.Decided(d, v.From(), triaged[verdict]+" "+ui.Count(len(gaps), "gap")+".")
}
