package erasure

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// page is how many decisions are in memory together: those that fill one erasure, if each has only its request.
const page = maxWeight / blobWeight

// Plan returns the requests that would erase what is named, with every copy of it.
func (e *Eraser) Plan(ctx context.Context, call transition.Call, ask api.AskErasure) (plan api.ErasurePlan, err error) {
	bundle, err := e.workspace.Bundle(ctx)
	if err != nil {
		return plan, err
	}
	template := api.EraseContent{Reason: ask.Reason}
	if !bundle.Catalogue[template.Action()].Erases {
		return plan, api.Problemf(http.StatusForbidden, "the policy in force does not know %s; see `fabric policy upgrade`", template.Action())
	}
	if !e.workspace.MayAsk(ctx, call, template) {
		return plan, api.Problemf(http.StatusForbidden, "%s may not ask for %s; ask an admin", call.Principal, template.Action())
	}
	var indexes []int64
	for _, name := range ask.Names {
		found, err := e.resolve(ctx, name)
		if err != nil {
			return plan, err
		}
		indexes = append(indexes, found...)
	}
	slices.Sort(indexes)
	var groups []group
	grouper := e.newGrouper(bundle)
	for some := range slices.Chunk(slices.Compact(indexes), page) {
		found, err := grouper.groups(ctx, some)
		if err != nil {
			return plan, err
		}
		groups = append(groups, found...)
	}
	plan.Kept = grouper.kept
	for _, batch := range pack(groups) {
		erasures, err := e.sift(ctx, call, template, batch)
		if err != nil {
			return plan, err
		}
		plan.Erasures = append(plan.Erasures, erasures...)
	}
	return plan, nil
}

// pack divides groups among as few entries as hold them in order.
func pack(groups []group) (batches [][]group) {
	var packed group
	weight := maxWeight
	for _, g := range groups {
		if weight+g.weight(packed) > maxWeight {
			batches, packed, weight = append(batches, nil), group{}, 0
		}
		weight += g.weight(packed)
		packed.add(g)
		batches[len(batches)-1] = append(batches[len(batches)-1], g)
	}
	return batches
}

// sift asks the gate, without logging anything, and returns one request for the groups that
// it would not refuse and another for the rest. So what is still needed holds up nothing else.
func (e *Eraser) sift(ctx context.Context, call transition.Call, template api.EraseContent, batch []group) (erasures []api.Erasure, err error) {
	var free, refused []group
	var halve func([]group) (api.Erasure, error)
	halve = func(groups []group) (api.Erasure, error) {
		trial, err := e.try(ctx, call, template, groups)
		switch {
		case err != nil:
		case trial.Refusal == nil:
			free = append(free, groups...)
		case len(groups) == 1:
			refused = append(refused, groups...)
		default:
			if _, err = halve(groups[:len(groups)/2]); err == nil {
				_, err = halve(groups[len(groups)/2:])
			}
		}
		return trial, err
	}
	whole, err := halve(batch)
	switch {
	case err != nil:
		return nil, err
	case free == nil || whole.Refusal == nil:
		return []api.Erasure{whole}, nil
	case refused == nil: // together they pass an entry's size, or what needed them has just ended
		first, firstErr := e.sift(ctx, call, template, batch[:len(batch)/2])
		second, err := e.sift(ctx, call, template, batch[len(batch)/2:])
		return append(first, second...), cmp.Or(firstErr, err)
	}
	erasures, err = e.sift(ctx, call, template, free)
	rest, restErr := e.try(ctx, call, template, refused)
	return append(erasures, rest), cmp.Or(err, restErr)
}

func (e *Eraser) try(ctx context.Context, call transition.Call, r api.EraseContent, groups []group) (api.Erasure, error) {
	for _, g := range groups {
		r.Decisions, r.Blobs = append(r.Decisions, g.decisions...), append(r.Blobs, g.blobs...)
	}
	slices.Sort(r.Decisions)
	slices.Sort(r.Blobs)
	r.Blobs = slices.Compact(r.Blobs)
	trial, err := e.workspace.Try(ctx, call, r)
	if err != nil {
		return api.Erasure{}, err
	}
	var seen observation
	_ = json.Unmarshal(trial.Entry.Observed, &seen) // a failure observes nothing
	erasure := api.Erasure{Request: r, Covers: seen.Covers}
	if trial.Verdict == api.Deny {
		erasure.Refusal = trial.Causes()
	}
	// The index and the approvals are still to come.
	if leaf, _ := api.Marshal(trial.Entry); len(groups) > 1 && len(leaf)+blobWeight*(len(r.Blobs)-len(trial.Entry.Erases)) > api.MaxEntryBytes-4<<10 {
		erasure.Refusal = append(erasure.Refusal, api.Line{ID: string(api.FailSize), Says: "the decision fits in one entry of the log"})
	}
	return erasure, nil
}
