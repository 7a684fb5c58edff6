// Package transition is the one path by which anything changes:
//
//	request → gather → verify → Cedar → Rego → commit → answer
//
// An [Action] says only which records to read and what it would write. Whether it
// may is the engine's to say, from policy, and making it so is the ledger's.
package transition

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// ErrMoot is for Gather to return when the plane's own request has been overtaken,
// as by another plane. There is then no decision.
var ErrMoot = errors.New("there is nothing left to decide")

// An Action defines one kind of change. R is its request. F is a struct of [Row] and
// [Rows], whose JSON names are the slots in which its gate sees them.
//
// Both functions may run more than once for a request, and have no effects. Neither
// refuses anything that is well formed: an absent record reads as its zero value,
// and the gate denies.
type Action[R api.Action, F any] struct {
	// Gather loads records by key and cites evidence. Its error is for a malformed request.
	Gather func(*Draft, R, *F) error
	// Propose puts the records as they would be if the request were allowed.
	Propose func(*Draft, R, *F)
	// AsGateSays proposes, after that, what the gate's own rule "changes" gives. See [Draft.Adopt].
	AsGateSays bool

	// Cites lists the types of evidence that Gather may cite, besides approvals. A nil one is any foreign type.
	Cites []record.Predicate
	// Observed has the type of [Call.Observed].
	Observed any
	// Unrouted actions have no HTTP route: the plane asks for them in the course of something else.
	Unrouted bool
}

// A Definition is an [Action] of any types.
type Definition interface {
	Describe() Description
	// Decode reads a request strictly.
	Decode(body []byte) (api.Action, error)
	draft(*Draft, api.Action) error
}

// A Description is what an action's route and schemas are made from.
type Description struct {
	Name     string
	Request  reflect.Type
	Slots    []Slot
	Cites    []record.Predicate
	Observed any
	Unrouted bool
}

// A Slot is a place in a gate's input.records.
type Slot struct {
	Name   string
	Record record.Value // a zero value
	List   bool
}

// Describe implements [Definition].
func (a Action[R, F]) Describe() Description {
	var request R
	d := Description{Name: request.Action(), Request: reflect.TypeFor[R](), Cites: a.Cites, Observed: a.Observed, Unrouted: a.Unrouted}
	for _, facts := range []any{new(Context), new(F)} {
		for name, s := range slotsOf(facts) {
			value, list := s.shape()
			d.Slots = append(d.Slots, Slot{name, value, list})
		}
	}
	return d
}

// Decode implements [Definition].
func (Action[R, F]) Decode(body []byte) (api.Action, error) {
	var request R
	err := api.Unmarshal(body, &request)
	return request, err
}

func (a Action[R, F]) draft(d *Draft, request api.Action) (err error) {
	facts := new(F)
	d.facts = facts
	if a.Gather != nil {
		err = a.Gather(d, request.(R), facts)
	}
	if a.Propose != nil && d.err == nil && err == nil {
		a.Propose(d, request.(R), facts)
	}
	if a.AsGateSays && d.err == nil && err == nil {
		d.Adopt()
	}
	d.collect(&d.question)
	// After a failed read, what Gather made of the missing record means nothing.
	return cmp.Or(d.err, err)
}
