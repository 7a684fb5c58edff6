package recording

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// latestActivity fills a panel.
	latestActivity = 20
	// maxListed bounds the outages and the hand-offs of a view.
	maxListed = 100
)

// View returns a recording's Task Workspace, with the steps that a query selects.
func (l *Library) View(ctx context.Context, r record.Recording, q api.StepQuery) (record.TaskWorkspace, error) {
	o, err := l.open(ctx, r)
	if err != nil {
		return record.TaskWorkspace{}, err
	}
	steps, err := selected(o.Steps, q)
	if err != nil {
		return record.TaskWorkspace{}, err
	}
	v := record.TaskWorkspace{
		Recording: o.recording, Applications: o.Applications, Activity: o.Activity(latestActivity),
		Outages: o.Outages[:min(len(o.Outages), maxListed)], Handoffs: o.Handoffs[:min(len(o.Handoffs), maxListed)],
		Tally: o.Tally(), Total: len(steps), Progress: l.progress(r.ID),
	}
	steps = steps[min(q.Skip, len(steps)):]
	for _, step := range steps[:min(q.Limit, len(steps))] {
		required, _, err := l.required(ctx, step.Capability())
		if err != nil {
			return v, err
		}
		v.Steps = append(v.Steps, step.View(required))
	}
	v.Candidate, err = l.candidate(ctx, o)
	return v, err
}

func selected(steps []*task.Step, q api.StepQuery) ([]*task.Step, error) {
	if q.Step == "" {
		return slices.DeleteFunc(slices.Clone(steps), func(s *task.Step) bool { return q.Exact && !s.Grade.Exact() }), nil
	}
	prefix := api.Digest(q.Step).Hex()
	if number, err := strconv.Atoi(q.Step); err == nil && len(q.Step) < api.MinPrefix && number >= 1 && number <= len(steps) {
		return steps[number-1 : number], nil
	}
	found := slices.DeleteFunc(slices.Clone(steps), func(s *task.Step) bool { return !strings.HasPrefix(s.Digest().Hex(), prefix) })
	if len(found) != 1 || len(prefix) < api.MinPrefix {
		return nil, api.Problemf(http.StatusNotFound, "the recording has %d steps, and %.80q is not the number of one, or %d digits of its digest as it now stands",
			len(steps), q.Step, api.MinPrefix)
	}
	return found, nil
}

// required returns the arguments that a capability must have, and those of them that are not files.
// It goes by the workspace's contract, or else by the one that is shipped.
func (l *Library) required(ctx context.Context, name string) (all, values []string, err error) {
	contract, _ := contracts.Find(name)
	_, compiled, _, err := shelf{l.Workspace}.Capability(ctx, name)
	if compiled != nil {
		contract = compiled.Contract
	}
	var schema struct {
		Required []string `json:"required"`
	}
	_ = json.Unmarshal(contract.Arguments, &schema) // no contract requires nothing
	files := slices.Concat(contract.Sources, contract.Targets)
	return schema.Required, slices.DeleteFunc(slices.Clone(schema.Required), func(name string) bool { return slices.Contains(files, name) }), err
}

// candidate returns the latest analysis, with how its graph and its gaps stand now.
func (l *Library) candidate(ctx context.Context, o opened) (*record.CandidateGraph, error) {
	w, a := l.Workspace, o.recording.Analysis
	if a == nil || a.State != record.Succeeded {
		return nil, nil
	}
	analysed, err := transition.Statement[record.Analysed](ctx, w, a.Seal)
	if err != nil {
		return nil, err
	}
	c := &record.CandidateGraph{
		Graph: analysed.Graph, Source: o.findings.Source, Steps: analysed.Steps, Gaps: o.findings.Gaps, Stale: a.Revision != o.recording.Revision,
	}
	for i := range c.Gaps {
		gap := &c.Gaps[i]
		if _, _, gap.Ready, err = (shelf{w}).Capability(ctx, gap.Capability); err != nil {
			return nil, err
		}
		gap.Triage = o.Triage[gap.Digest]
	}
	pin := cmp.Or(c.Graph, new(record.Pin))
	g, err := transition.Get[record.Graph](ctx, w, pin.Name)
	if g.Digest == pin.Digest {
		c.Registered = g.State
	}
	return c, err
}
