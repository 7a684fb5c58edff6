package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A Change is one member of the population: the start of an operation that writes, or an
// allowed decision that changed who may do what.
type Change struct {
	Index     int64    `json:"index"`
	Time      api.Time `json:"time"`
	Action    string   `json:"action"`
	Resource  string   `json:"resource"`
	Requester Party    `json:"requester"`
	// Approvers of a run's step include those of its commission and of the run's approval nodes.
	Approvers []Party `json:"approvers"`
	Ticket    string  `json:"ticket"`
	// Moves are the changes of state that it made, such as "capability/file.copy: pilot → production".
	Moves []string `json:"moves,omitempty"`

	// The rest is of operations.

	Capabilities []string   `json:"capabilities,omitempty"`
	Agent        string     `json:"agent,omitzero"`
	Targets      []api.Path `json:"targets,omitempty"`
	Run          string     `json:"run,omitzero"`
	Commission   string     `json:"commission,omitzero"`
	ending
}

// An ending is the last that the export knows of a write, also after the period.
type ending struct {
	Outcome string     `json:"outcome,omitzero"`
	Receipt api.Digest `json:"receipt,omitzero"`
}

// outcomeRoom holds the JSON of any ending.
const outcomeRoom = 128

// routine are the actions that only ask for changes, or carry them out, or keep track. An
// action that is not known here is taken for a change, so that none is left out unseen.
var routine = strings.Fields(`request.approve request.reject request.close agent.report app.report capability.smoke procedure.observe
	model.route model.settle model.mark lesson.keep
	knowledge.add knowledge.collect knowledge.amend knowledge.rank knowledge.remove knowledge.verify knowledge.tend
	memory.teach memory.correct memory.remove weave.say weave.pin weave.fold weave.remove
	operation.submit operation.start operation.finish operation.cancel operation.expire run.start run.advance run.read run.end
	capability.recheck graph.recheck commission.recheck`)

// authority are the kinds whose every change of state is a change, whichever action makes it.
var authority = []string{record.KindCapability, record.KindGraph, record.KindCommission}

func (b *builder) noteChange(v visit, g grant) error {
	if v.Verdict != api.Allow || len(v.Writes) == 0 && notable[v.Action] == "" {
		return nil
	}
	op, id, opErr := written[record.Operation](v)
	moves, err := v.moves(append([]string{record.KindPrincipal, record.KindToken, record.KindPolicy, record.KindCase}, authority...)...)
	starts := v.Action == api.Start{}.Action() && op.Mode == record.Live && op.Effect != api.EffectRead
	if err = cmp.Or(opErr, err); err != nil || !starts && moves == nil && slices.Contains(routine, v.Action) {
		return err
	}
	c := Change{Index: v.Index, Time: v.Time, Action: v.Action, Resource: v.Resource, Approvers: g.approvers, Ticket: op.Ticket}
	for _, m := range moves {
		c.Moves = append(c.Moves, m.String()+": "+string(cmp.Or(m.from, "new"))+" → "+string(m.to))
	}
	if starts {
		err = c.describe(v, op)
	} else {
		c.Requester, err = v.party(v.Principal)
	}
	if err != nil {
		return err
	}
	place, err := b.Changes.add(c)
	if err != nil || !starts {
		return err
	}
	b.writing[id] = place
	return b.Changes.amend(place, ending{Outcome: string(op.State)})
}

// describe fills in the start of a write, for which its agent asks on the requester's behalf.
func (c *Change) describe(v visit, op record.Operation) (err error) {
	c.Capabilities, c.Agent = record.Names(op.Capabilities), op.Agent
	for _, target := range op.Targets {
		c.Targets = append(c.Targets, target.Path)
	}
	var run record.Run
	var commission record.Commission
	if op.Step != nil {
		c.Run = op.Step.Run
		if run, err = found[record.Run](v, c.Run); err != nil {
			return err
		}
	}
	if run.Commission != nil {
		c.Commission = run.Commission.Name
		if commission, err = found[record.Commission](v, c.Commission); err != nil {
			return err
		}
	}
	if c.Requester, err = v.party(op.Requester); err == nil {
		c.Approvers, err = v.approvers(slices.Concat(op.Approvals, run.Rests, commission.Rests))
	}
	return err
}

// followWrite gives a write of the population its latest outcome.
func (b *builder) followWrite(v visit) error {
	for _, w := range v.Writes {
		place, listed := b.writing[w.ID]
		if !listed || w.Kind != record.KindOperation {
			continue
		}
		var op record.Operation
		if err := json.Unmarshal(w.Value, &op); err != nil {
			return err
		}
		end := ending{string(op.State), op.Receipt}
		if op.State == record.Queued {
			end = ending{Outcome: string(record.OutcomeNotStarted)} // another start would be another change
		}
		if op.State != record.Running && op.State != record.Unknown {
			delete(b.writing, w.ID)
		}
		if err := b.Changes.amend(place, end); err != nil {
			return err
		}
	}
	return nil
}

// A RoleChange is a principal's coming, going, or change of roles or groups.
type RoleChange struct {
	Index     int64    `json:"index"`
	Time      api.Time `json:"time"`
	Action    string   `json:"action"`
	Principal Party    `json:"principal"`
	// By asked for the change or, if the principal is new, invited it.
	By        Party        `json:"by"`
	Approvers []Party      `json:"approvers"`
	State     record.State `json:"state"`
	// A principal that is not active holds nothing.
	Before api.Grant `json:"before"`
	After  api.Grant `json:"after"`
}

func held(p record.Principal) api.Grant {
	if p.State != record.Active {
		return api.Grant{}
	}
	return p.Grant
}

func (b *builder) noteRoles(v visit, g grant) error {
	for _, w := range v.Writes {
		if w.Kind != record.KindPrincipal {
			continue
		}
		var now record.Principal
		old, err := found[record.Principal](v, w.ID)
		if err := cmp.Or(err, json.Unmarshal(w.Value, &now)); err != nil {
			return err
		}
		if old.State == now.State && slices.Equal(old.Roles, now.Roles) && slices.Equal(old.Groups, now.Groups) {
			continue
		}
		name := v.Principal
		if old.State == "" {
			name = cmp.Or(now.Inviter, name)
		}
		by, err := v.party(name)
		if err == nil {
			_, err = b.RoleChanges.add(RoleChange{v.Index, v.Time, v.Action, Party{w.ID, now.Person}, by, g.approvers, now.State, held(old), held(now)})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
