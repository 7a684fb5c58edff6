package erasure

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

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
	own, err := e.of(ctx, name, found)
	if err != nil {
		return nil, err
	}
	remarks, err := e.remarks(ctx, own)
	return append(own, remarks...), err
}

// of returns the decisions that hold a record's content.
func (e *Eraser) of(ctx context.Context, name string, found api.Key) ([]int64, error) {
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
	return nil, api.Invalidf("%.80q is no decision's index, and no operation, run, plan or held request; `fabric audit query` finds them", name)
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
		needs, err := e.needs(ctx, plan)
		if indexes = append(indexes, needs...); err != nil {
			return nil, err
		}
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

// needs returns the decisions of the acquisitions that a plan lists, which have words of its goal.
func (e *Eraser) needs(ctx context.Context, plan record.Plan) (indexes []int64, err error) {
	made, err := transition.Statement[record.Planning](ctx, e.workspace, plan.Seal)
	if errors.Is(err, store.ErrErased) {
		return nil, nil
	}
	for i := 0; err == nil && i < len(made.Missing); i++ {
		if id := made.Missing[i].Acquisition; id != "" {
			var found []int64
			found, err = e.of(ctx, id, api.Key{Kind: record.KindAcquisition, ID: id})
			indexes = append(indexes, found...)
		}
	}
	return indexes, err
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

// remarks returns the decisions that hold art reviews of any visual review that some decisions ask for.
func (e *Eraser) remarks(ctx context.Context, indexes []int64) (found []int64, err error) {
	for entry, err := range e.entries(ctx, indexes) {
		if err != nil {
			return nil, err
		}
		held, ok := transition.Written[record.Request](entry)
		if !ok || entry.Action != (api.AdvanceRun{}).Action() {
			continue
		}
		for r, err := range e.workspace.Records(ctx, store.Query{Kind: record.KindAdvice, Prefix: record.ConsultationID(held.ID, "")}) {
			if err != nil {
				return nil, err
			}
			found = append(found, r.Version-1)
		}
	}
	return found, nil
}
