// Package run defines the actions on runs of graphs, and supervises those runs.
//
// The [Supervisor] has no authority and no memory of its own. Each step is an ordinary
// operation.submit, and all that it knows of a run is in the log. So it resumes anywhere,
// and any number of planes may supervise one run at once.
package run

import (
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{start, advance, readBack, end, stop, resume}

type startFacts struct {
	Run          transition.Row[record.Run]         `json:"run"`
	Graph        transition.Row[record.Graph]       `json:"graph"`
	Capabilities transition.Rows[record.Capability] `json:"capabilities"`
	Commission   transition.Row[record.Commission]  `json:"commission"`
	Claim        transition.Row[record.Claim]       `json:"claim"`
	Previous     transition.Row[record.Run]         `json:"previous"`
	planFacts
	Habits  transition.Rows[record.Habit]  `json:"habits"`
	Sandbox transition.Row[record.Sandbox] `json:"sandbox"`
}

var start = transition.Action[api.StartRun, startFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Registration{}, record.Inputs{}, record.Charter{}, record.Planning{}, record.Vouch{}},
	Gather: func(d *transition.Draft, r api.StartRun, f *startFacts) error {
		f.Run.Load(d, d.ID())
		f.Graph.Load(d, r.Graph)
		standing.LoadPins(d, f.Graph.Get(), &f.Capabilities)
		d.Cite(f.Graph.Get().Seal)
		given, _ := d.Cite(r.SealDigest()).(*record.Inputs)
		if made := f.loadPlan(d, r.Planned); made != nil && !r.DryRun {
			for _, choice := range made.Choices {
				if choice.Habit != "" {
					f.Habits.Include(d, choice.Habit)
				}
			}
		}
		if r.Sandbox != "" {
			if f.Sandbox.Load(d, r.Sandbox); f.Sandbox.Get().Rehearsal != nil {
				d.Cite(f.Sandbox.Get().Rehearsal.Inputs)
			}
		}
		if r.Commission == "" {
			return nil
		}
		f.Commission.Load(d, r.Commission)
		d.Cite(f.Commission.Get().Seal)
		if given != nil && given.Ticket.Identity != "" {
			f.Claim.Load(d, r.Commission+"/"+given.Ticket.Identity)
		}
		if r.Slot != 0 {
			f.Previous.Load(d, f.Commission.Get().Scheduled)
		}
		return nil
	},
}

type advanceFacts struct {
	Run       transition.Row[record.Run]       `json:"run"`
	Graph     transition.Row[record.Graph]     `json:"graph"`
	Step      transition.Row[record.Step]      `json:"step"`
	Operation transition.Row[record.Operation] `json:"operation"`

	// Only for an approval that shows sheets.
	Sheets transition.Rows[record.Step]      `json:"sheets"`
	Shown  transition.Rows[record.Operation] `json:"shown"`
	// Only for a final review.
	Streak transition.Row[record.Streak]    `json:"streak"`
	Rests  transition.Rows[record.Evidence] `json:"rests"`
	Keys   transition.Rows[record.Key]      `json:"keys"`
}

// loadReview reads what a node reviews, if anything.
func (f *advanceFacts) loadReview(d *transition.Draft, r api.AdvanceRun) {
	registration, ok := d.Cite(f.Graph.Get().Seal).(*record.Registration)
	if !ok {
		return
	}
	for _, node := range registration.Graph.Nodes {
		if node.Name != r.Node {
			continue
		}
		for _, name := range node.Shows {
			step := f.Sheets.Load(d, api.StepRef{Run: r.Run, Node: name}.ID()).Get()
			d.Cite(f.Shown.Load(d, step.Operation).Get().Receipt)
		}
		if node.Final {
			standing.LoadStreak(d, registration.Digest, &f.Streak, &f.Rests, &f.Keys)
		}
	}
}

// loadRound reads a run and its graph, unless the run has left a round.
func loadRound(d *transition.Draft, id string, round int, run *transition.Row[record.Run], g *transition.Row[record.Graph]) error {
	if run.Load(d, id); run.Get().State != record.Running || run.Get().Round != round {
		return transition.ErrMoot
	}
	g.Load(d, run.Get().Graph.Name)
	d.Cite(g.Get().Seal)
	return nil
}

var advance = transition.Action[api.AdvanceRun, advanceFacts]{
	Unrouted: true, AsGateSays: true,
	Cites: []record.Predicate{record.Registration{}, record.Receipt{}},
	Gather: func(d *transition.Draft, r api.AdvanceRun, f *advanceFacts) error {
		err := loadRound(d, r.Run, r.Round, &f.Run, &f.Graph)
		if _, ended := f.Run.Get().Nodes[r.Node]; ended {
			err = transition.ErrMoot
		}
		if err != nil && !d.Hold.Found() { // an approval that came too late is denied, and so closed
			return err
		}
		if r.Last >= 0 {
			f.Step.Load(d, api.StepRef{Run: r.Run, Node: r.Node, Item: r.Last}.ID())
			f.Operation.Load(d, f.Step.Get().Operation)
		}
		if r.Outcome == string(record.Succeeded) {
			f.loadReview(d, r)
		}
		return nil
	},
}

type readFacts struct {
	Operation transition.Row[record.Operation] `json:"operation"`
	Run       transition.Row[record.Run]       `json:"run"`
	Step      transition.Row[record.Step]      `json:"step"`
	Wrote     transition.Row[record.Operation] `json:"wrote"`
}

var readBack = transition.Action[api.ReadBack, readFacts]{
	Unrouted: true,
	Gather: func(d *transition.Draft, r api.ReadBack, f *readFacts) error {
		f.Operation.Load(d, d.ID())
		f.Run.Load(d, r.Step.Run)
		f.Step.Load(d, r.Step.ID())
		f.Wrote.Load(d, f.Step.Get().Operation)
		return nil
	},
	Propose: func(d *transition.Draft, r api.ReadBack, f *readFacts) {
		op := operation.Queued(d, record.ReadBack, f.Wrote.Get().Agent)
		op.Step, op.Requester, op.Ticket = &r.Step, f.Run.Get().Requester, f.Run.Get().Ticket
		op.Sources, op.TimeLimit = slices.Sorted(maps.Keys(r.Files)), d.Settings.Limits.Operation.ReadBack
		if r.Send {
			op.Send = op.Sources
		}
		f.Operation.Put(op)
	},
}

type endFacts struct {
	Run   transition.Row[record.Run]   `json:"run"`
	Graph transition.Row[record.Graph] `json:"graph"`

	// Only for a run whose graph has a final review.
	Streak transition.Row[record.Streak]    `json:"streak"`
	Rests  transition.Rows[record.Evidence] `json:"rests"`
	Keys   transition.Rows[record.Key]      `json:"keys"`
}

var end = transition.Action[api.EndRun, endFacts]{
	Unrouted: true, AsGateSays: true,
	Cites: []record.Predicate{record.Registration{}},
	Gather: func(d *transition.Draft, r api.EndRun, f *endFacts) error {
		err := loadRound(d, r.Run, r.Round, &f.Run, &f.Graph)
		if run := f.Run.Get(); run.Final != nil {
			standing.LoadStreak(d, run.Graph.Digest, &f.Streak, &f.Rests, &f.Keys)
		}
		return err
	},
}

type stopFacts struct {
	Run transition.Row[record.Run] `json:"run"`
}

var stop = transition.Action[api.StopRun, stopFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.StopRun, f *stopFacts) error {
		f.Run.Load(d, r.Run)
		return nil
	},
}

type resumeFacts struct {
	Run        transition.Row[record.Run]        `json:"run"`
	Graph      transition.Row[record.Graph]      `json:"graph"`
	Commission transition.Row[record.Commission] `json:"commission"`
	Rests      transition.Rows[record.Evidence]  `json:"rests"`
	Keys       transition.Rows[record.Key]       `json:"keys"`
	planFacts
	Next transition.Row[record.Graph] `json:"next"`
}

var resume = transition.Action[api.ResumeRun, resumeFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Charter{}, record.Planning{}, record.Vouch{}, record.Inputs{}, record.Registration{}},
	Gather: func(d *transition.Draft, r api.ResumeRun, f *resumeFacts) error {
		if run := operation.LoadRun(d, r.Run, &f.Run, &f.Graph, &f.Commission); run.Commission != nil {
			d.Cite(run.Commission.Digest)
		}
		standing.LoadRests(d, f.Run.Get().Rests, &f.Rests, &f.Keys)
		if made := f.loadPlan(d, r.Planned); made != nil && made.Head.Graph != nil {
			f.Next.Load(d, made.Head.Graph.Name)
			d.Cite(f.Next.Get().Seal)
			d.Cite(r.SealDigest())
		}
		return nil
	},
}
