// Package candidate makes a graph of a recording's steps, and says what is not in it and why. It only reads.
package candidate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
)

// Workers is the most steps that are looked at together.
const Workers = 4

// A Shelf is what a workspace has. Its methods are called concurrently.
type Shelf interface {
	// Capability returns one with its contract, which is nil if there is none, and says whether a step may use it.
	Capability(ctx context.Context, name string) (c record.Capability, contract *contracts.Compiled, usable bool, err error)
	// Graph returns the digest of the one with an id, or nothing.
	Graph(ctx context.Context, id string) (api.Digest, error)
}

// A Result is a whole analysis.
type Result struct {
	// Graph is nil if no step can run.
	Graph  *record.Pin
	Source string
	Steps  []record.AnalysedStep
	Gaps   []record.RecordingGap
}

// A call is a step that can run.
type call struct {
	*task.Step
	pin      record.Pin
	contract *contracts.Compiled
	name     string
}

// A finding is what a worker made of one step: a call, a gap, both or neither.
type finding struct {
	call *call
	gap  *record.RecordingGap
}

// Make analyses a workspace, and counts the steps in done as it goes. With an error there is no result at all.
func Make(ctx context.Context, w *task.Workspace, r record.Recording, name string, shelf Shelf, done *atomic.Int64) (Result, error) {
	a := &analysis{recording: r, shelf: shelf}
	findings := make([]finding, len(w.Steps))
	group, working := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range Workers {
		group.Go(func() (err error) {
			for i := next.Add(1) - 1; i < int64(len(findings)) && err == nil; i = next.Add(1) - 1 {
				if err = context.Cause(working); err == nil {
					findings[i], err = a.look(working, w.Steps[i])
					done.Add(1)
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	var calls []*call
	for i, f := range findings {
		if f.call != nil {
			calls = append(calls, f.call)
		}
		if f.gap != nil {
			a.gaps.add(*f.gap, w.Steps[i])
		}
	}
	a.unobserved(w)
	result, err := a.compose(ctx, name, a.arrange(calls))
	if err != nil {
		return Result{}, err
	}
	result.Gaps = a.gaps.all()
	return result, context.Cause(ctx)
}

type analysis struct {
	recording record.Recording
	shelf     Shelf
	gaps      gaps
}

func (a *analysis) look(ctx context.Context, step *task.Step) (finding, error) {
	switch {
	case step.Review == record.Excluded, step.Shadowed:
		return finding{}, nil
	case !step.Grade.Exact():
		return finding{gap: a.inexact(step)}, nil
	}
	c, contract, usable, err := a.shelf.Capability(ctx, step.Capability())
	if err != nil || !usable {
		return finding{gap: a.unqualified(step, c)}, err
	}
	made := &call{Step: step, pin: record.Pin{Name: c.ID, Digest: c.Digest}, contract: contract}
	if err := made.check(); err != nil {
		return finding{gap: a.misfit(step, err)}, nil
	}
	return finding{made, a.altered(step)}, nil
}

// Fits holds each of some arguments to a contract. It passes over one that is null, and does not ask what is missing.
func Fits(contract *contracts.Compiled, arguments map[string]api.JSON) error {
	schema, _ := contract.Schemas()
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		var value any
		if err := api.Unmarshal(arguments[name], &value); err != nil || value == nil {
			continue
		}
		if schema.Properties[name] == nil && schema.AdditionalProperties == false {
			return fmt.Errorf("it takes no argument %s; it takes %s", name, strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "))
		}
		if err := contract.CheckArgument(name, value); err != nil {
			return err
		}
	}
	return nil
}

// check holds a call's values to its contract. Its files are for each run to give.
func (c *call) check() error {
	schema, _ := c.contract.Schemas()
	arguments := c.Arguments()
	if err := Fits(c.contract, arguments); err != nil {
		return err
	}
	for name := range c.Files() {
		if !c.isPath(name) {
			return errors.New("it takes no file " + name)
		}
	}
	for _, name := range schema.Required {
		if arguments[name] == nil && !c.isPath(name) {
			return errors.New("it needs the argument " + name)
		}
	}
	return nil
}

func (c *call) isPath(name string) bool {
	return slices.Contains(c.contract.Sources, name) || slices.Contains(c.contract.Targets, name)
}

// compose writes the graph under the first version that is free, or that is this very graph.
func (a *analysis) compose(ctx context.Context, name string, parts [][]*call) (Result, error) {
	if len(parts) == 0 {
		return Result{}, nil
	}
	f := newFile(parts)
	resolve := func(name string) (*contracts.Compiled, []api.Digest, error) {
		c, contract, _, err := a.shelf.Capability(ctx, name)
		return contract, []api.Digest{c.Digest}, err
	}
	for version := 1; ; version++ {
		source := f.text(name, version)
		g, err := language.Compile(name+".yaml", []byte(source), resolve)
		if faults, ok := errors.AsType[language.Faults](err); ok {
			a.ungraphable(faults[0].Message, parts)
			return Result{}, nil
		}
		digest, digestErr := language.Digest(g)
		taken, takenErr := a.shelf.Graph(ctx, g.ID())
		if err := errors.Join(err, digestErr, takenErr); err != nil {
			return Result{}, err
		}
		if taken == "" || taken == digest {
			return Result{Graph: &record.Pin{Name: g.ID(), Digest: digest}, Source: source, Steps: analysed(parts)}, nil
		}
	}
}

func analysed(parts [][]*call) (steps []record.AnalysedStep) {
	for _, c := range slices.Concat(parts...) {
		steps = append(steps, record.AnalysedStep{
			Name: c.name, Step: c.Digest(), Capability: c.pin.Name, Grade: c.Grade, Reviewed: c.Review != record.Unreviewed, Rests: c.Rests,
		})
	}
	return steps
}
