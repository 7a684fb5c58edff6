package task

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// An Operation is one that succeeded during a recording, as the log has it.
type Operation struct {
	record.OperationView
	At api.Time
	// Terms are those of each call's contract.
	Terms []api.Terms
}

// foldOperation makes a step of each call, with its receipt as the observations.
func (w *Workspace) foldOperation(f *Facts, op Operation) {
	if op.Result == nil || len(op.Calls) != len(op.Terms) {
		w.Outages = append(w.Outages, record.Outage{
			Application: op.Provider, Source: observe.Operation, From: op.At, Until: op.At,
			Cause: fmt.Sprintf("the content of operation %s was erased", op.ID),
		})
		return
	}
	for i := range op.Calls {
		s := newStep(op.observations(i))
		s.Operation, s.Rests = op.ID, op.Receipt
		if f.Void[op.Receipt] {
			s.lower(observe.Observed, "its receipt has been revoked")
		}
		if op.Terms[i].Effect == api.EffectRead {
			s.lower(observe.Observed, "it only read, so nothing differs afterwards")
		} else if checks := op.Result.Checks; len(checks) == 0 || slices.ContainsFunc(checks, func(c record.Check) bool { return !c.Passed }) {
			s.lower(observe.Observed, "it was not read back")
		}
		w.Steps = append(w.Steps, s)
	}
}

func (op Operation) observations(i int) (before, after *observe.Observation) {
	call, terms := op.Calls[i], op.Terms[i]
	application, verb, _ := strings.Cut(call.Capability, ".")
	change := &observe.Change{Verb: verb, Document: op.ID, Arguments: call.Arguments, Files: map[string]observe.File{}, Check: observe.Passed}
	subject := observe.Subject{Type: "operation", ID: op.ID}
	was, is := map[api.Path]api.Digest{}, map[api.Path]api.Digest{}
	arguments := members(call.Arguments)
	for _, name := range slices.Concat(terms.Sources, terms.Targets) {
		var p api.Path
		if api.Unmarshal(arguments[name], &p) != nil {
			continue
		}
		file := observe.File{Name: path.Base(p.Rel()), ID: string(p), Path: p, Digest: op.Result.Read[p], Written: slices.Contains(terms.Targets, name)}
		if file.Written {
			file.Digest = op.Result.Wrote[p]
			is[p] = file.Digest
			if replaced := op.Result.Replaced[p]; replaced != "" {
				was[p] = replaced
			}
		}
		if change.Files[name] = file; subject.Name == "" {
			subject = observe.Subject{Type: "file", ID: file.ID, Name: string(p)}
		}
	}
	side := func(kind observe.Kind, files map[api.Path]api.Digest) *observe.Observation {
		state, _ := api.Canonical(files) // a map of texts
		return &observe.Observation{
			At: op.At, Application: application, Source: observe.Operation, Kind: kind, Subject: subject, State: state,
			Digest: api.DigestOf(fmt.Append(nil, op.ID, "/", i, "/", kind)),
		}
	}
	before, after = side(observe.Before, was), side(observe.Changed, is)
	after.Change = change
	return before, after
}
