package task

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// maxSnapshots is how many of one application's are shown.
const maxSnapshots = 20

type application struct {
	sources   map[observe.Source]*source
	snapshots map[[2]string]*observe.Observation
	subjects  map[string]bool
}

type source struct {
	record.SourceHealth
	// down is the outage that has not ended.
	down *record.Outage
}

// foldHealth finds how each application and source stands, and when each saw nothing.
func (w *Workspace) foldHealth(r record.Recording) {
	applications := map[string]*application{}
	named := func(name string) *application {
		if applications[name] == nil {
			applications[name] = &application{map[observe.Source]*source{}, map[[2]string]*observe.Observation{}, map[string]bool{}}
		}
		return applications[name]
	}
	for _, name := range r.Applications {
		named(name)
	}
	var outages []*record.Outage
	for _, o := range w.observations {
		if outage := named(o.Application).note(o); outage != nil {
			outages = append(outages, outage)
		}
	}
	for _, outage := range outages {
		w.Outages = append(w.Outages, *outage)
	}
	if r.State == record.Stopped && !r.Drained {
		w.Outages = append(w.Outages, record.Outage{
			Source: observe.Recorder, From: r.Ends, Cause: "its workstation may not have sent all that it saw; run `fabric-agent record stop` there",
		})
	}
	for _, name := range slices.Sorted(maps.Keys(applications)) {
		w.Applications = append(w.Applications, applications[name].state(name))
	}
}

// note takes in an observation, and returns the outage that it begins, if any.
func (a *application) note(o *observe.Observation) *record.Outage {
	s := a.sources[o.Source]
	if s == nil {
		s = &source{SourceHealth: record.SourceHealth{Source: o.Source, Condition: observe.Working}}
		a.sources[o.Source] = s
	}
	if o.Report == nil {
		s.Observations++
		switch {
		case o.Kind == observe.Snapshot:
			a.snapshots[[2]string{string(o.Source), o.Subject.ID}] = o
		case o.Kind == observe.Changed && o.Source == observe.Adapter:
			a.subjects[o.Subject.ID] = true
		}
		return nil
	}
	outage := &record.Outage{Application: o.Application, Source: o.Source, From: o.At, Until: o.At, Cause: o.Report.Cause, Lost: o.Report.Lost}
	if o.Kind == observe.Refusal {
		s.Refused += max(1, o.Report.Lost)
		return outage
	}
	s.Condition, s.Cause = o.Report.Condition, o.Report.Cause
	if s.down != nil && s.Condition != observe.Waiting {
		s.down.Until, s.down = o.At, nil
	}
	switch {
	case s.Condition == observe.Failed:
		outage.Until, s.down = 0, outage
		return outage
	case o.Report.Lost > 0:
		return outage
	}
	return nil
}

func (a *application) state(name string) record.ApplicationState {
	state := record.ApplicationState{Name: name, Subjects: len(a.subjects)}
	for _, source := range slices.Sorted(maps.Keys(a.sources)) {
		state.Sources = append(state.Sources, a.sources[source].SourceHealth)
	}
	latest := slices.SortedFunc(maps.Values(a.snapshots), func(a, b *observe.Observation) int { return cmp.Compare(b.Sequence, a.Sequence) })
	for _, o := range latest[:min(len(latest), maxSnapshots)] {
		state.Snapshots = append(state.Snapshots, *o)
	}
	return state
}
