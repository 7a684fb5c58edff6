package erasure

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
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

// resolve returns decisions from whose groups all that a name stands for is found.
func (e *Eraser) resolve(ctx context.Context, name string) ([]int64, error) {
	if index, err := strconv.ParseInt(name, 10, 64); err == nil {
		return []int64{index}, nil
	}
	var found api.Key
	for _, kind := range []string{record.KindRequest, record.KindOperation, record.KindRun, record.KindAcquisition, record.KindLesson, record.KindPlan} {
		for r, err := range e.workspace.Records(ctx, store.Query{Kind: kind, Prefix: cmp.Or(name, " "), Limit: 2}) {
			if err != nil {
				return nil, err
			}
			if found.ID != "" && found.ID != r.ID {
				return nil, api.Invalidf("more than one operation, run, request, acquisition, lesson or plan starts with %.80q; give more of its id", name)
			}
			found = r.Key
		}
	}
	switch found.Kind {
	case record.KindOperation:
		submits, submitsErr := e.search(ctx, api.Query{Resource: found.String(), Action: api.Submit{}.Action()}, 0)
		finishes, err := e.search(ctx, api.Query{Resource: found.String(), Action: api.Finish{}.Action()}, 0)
		return append(submits, finishes...), cmp.Or(submitsErr, err)
	case record.KindAcquisition:
		opened, openedErr := e.search(ctx, api.Query{Resource: found.String(), Action: api.OpenAcquisition{}.Action()}, 0)
		dismissed, err := e.search(ctx, api.Query{Resource: found.String(), Action: api.DismissAcquisition{}.Action()}, 0)
		return append(opened, dismissed...), cmp.Or(openedErr, err)
	case record.KindLesson:
		return e.search(ctx, api.Query{Resource: found.String(), Action: api.KeepLesson{}.Action()}, 0)
	case record.KindRun:
		run, runErr := transition.Get[record.Run](ctx, e.workspace, found.ID)
		own, ownErr := e.search(ctx, api.Query{Resource: found.String()}, 0)
		steps, err := e.citing(ctx, run.Inputs)
		if err := cmp.Or(runErr, ownErr, err); err != nil || run.Plan == nil || run.Mode != record.Live {
			return append(own, steps...), err
		}
		planned, err := e.planned(ctx, run.Plan.Name)
		return slices.Concat(own, steps, planned), err
	case record.KindPlan:
		return e.planned(ctx, found.ID)
	case record.KindRequest:
		held, heldErr := transition.Get[record.Request](ctx, e.workspace, found.ID)
		own, err := e.citing(ctx, held.Digest)
		if held.State == record.Rejected {
			own = append(own, held.Version-1) // which has the reason
		}
		return own, cmp.Or(heldErr, err)
	}
	return nil, api.Invalidf("%.80q is no decision's index, and no operation, run or held request; `fabric audit query` finds them", name)
}

// planned returns the decisions that hold a plan's values: those of all its line, and of each run and dry run of any of them.
func (e *Eraser) planned(ctx context.Context, id string) (indexes []int64, err error) {
	seen := map[string]bool{"": true}
	for line := []string{id}; len(line) > 0; line = line[1:] {
		if seen[line[0]] {
			continue
		}
		plan, planErr := transition.Get[record.Plan](ctx, e.workspace, line[0])
		citing, err := e.citing(ctx, plan.Seal)
		if err := cmp.Or(planErr, err); err != nil {
			return nil, err
		}
		seen[plan.ID], line = true, append(line, plan.Follows, plan.Successor)
		for entry, err := range e.entries(ctx, citing) {
			if err != nil {
				return nil, err
			}
			indexes = append(indexes, entry.Index)
			if run, ok := transition.Written[record.Run](entry); ok && entry.Verdict == api.Allow {
				own, ownErr := e.search(ctx, api.Query{Resource: entry.Resource}, 0)
				steps, err := e.citing(ctx, run.Inputs)
				if indexes = slices.Concat(indexes, own, steps); cmp.Or(ownErr, err) != nil {
					return nil, cmp.Or(ownErr, err)
				}
			}
		}
	}
	return indexes, nil
}

// citing returns the decisions that cite a blob. The index finds its erasure by it too.
func (e *Eraser) citing(ctx context.Context, blob api.Digest) ([]int64, error) {
	if blob == "" {
		return nil, nil
	}
	all, allErr := e.search(ctx, api.Query{Digest: blob}, 0)
	erasures, err := e.search(ctx, api.Query{Digest: blob, Action: api.EraseContent{}.Action(), Verdict: api.Allow}, 0)
	return slices.DeleteFunc(all, func(index int64) bool { return slices.Contains(erasures, index) }), cmp.Or(allErr, err)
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
