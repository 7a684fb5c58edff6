package app

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
)

// NotLogged is the index of an item that was malformed, and so never decided.
const NotLogged = -1

// Evaluate returns the app's answer and the index of its entry, once that is durable.
func (c Caller) Evaluate(ctx context.Context, e api.Evaluation) (answer api.Answer, index int64, err error) {
	result, err := c.Workspace.Do(ctx, c.Call, api.DecideApp{App: c.App, Input: e})
	if err != nil {
		return answer, NotLogged, err
	}
	if result.Failure != "" {
		return failed(http.StatusInternalServerError, "%s: %s", result.Failure, result.Unmet[0].Detail), result.Index, nil
	}
	return api.Answer{Decision: result.Verdict == api.Allow}, result.Index, refusal(result)
}

func failed(status int, format string, args ...any) api.Answer {
	return api.Answer{Context: &api.AnswerContext{Error: api.AnswerError{Status: status, Message: fmt.Sprintf(format, args...)}}}
}

// An item of a batch has its defaults filled in.
type item struct {
	api.Evaluation
	fault error
}

// EvaluateAll answers a batch in order, as far as its semantic goes. What comes after that is not decided.
func (c Caller) EvaluateAll(ctx context.Context, batch api.Evaluations) (answers []api.Answer, indexes []int64, err error) {
	items, err := expand(batch)
	if err != nil {
		return nil, nil, err
	}
	answers, indexes = make([]api.Answer, len(items)), slices.Repeat([]int64{NotLogged}, len(items))
	answer := func(ctx context.Context, i int) (err error) {
		if items[i].fault != nil {
			answers[i] = failed(http.StatusBadRequest, "%v", items[i].fault)
			return nil //nolint:nilerr // a malformed item's fault is its answer, and the rest of the batch goes on
		}
		one := c
		if one.Call.Key != "" {
			one.Call.Key = fmt.Sprint(c.Call.Key, "\n", i) // no header holds a line break
		}
		answers[i], indexes[i], err = one.Evaluate(ctx, items[i].Evaluation)
		return err
	}

	switch semantic := batch.Options.Semantic; semantic {
	case "", api.ExecuteAll:
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(c.width())
		for i := range items {
			group.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				return answer(ctx, i)
			})
		}
		return answers, indexes, group.Wait()
	case api.DenyOnFirstDeny, api.PermitOnFirstPermit:
		for i := range items {
			if err := answer(ctx, i); err != nil || answers[i].Decision == (semantic == api.PermitOnFirstPermit) {
				return answers[:i+1], indexes[:i+1], err
			}
		}
		return answers, indexes, nil
	default:
		return nil, nil, api.Invalidf("options.evaluations_semantic is %.40q; it takes %s, %s or %s",
			semantic, api.ExecuteAll, api.DenyOnFirstDeny, api.PermitOnFirstPermit)
	}
}

func expand(batch api.Evaluations) ([]item, error) {
	if len(batch.Items) > api.MaxEvaluations {
		return nil, api.Problemf(http.StatusRequestEntityTooLarge, "a batch may have %d evaluations; send fewer at a time", api.MaxEvaluations)
	}
	items, total := make([]item, len(batch.Items)), 0
	for i, text := range batch.Items {
		var own api.Evaluation
		if items[i].fault = api.UnmarshalLoosely(text, &own); items[i].fault != nil {
			continue
		}
		own.Subject, own.Resource = cmp.Or(own.Subject, batch.Subject), cmp.Or(own.Resource, batch.Resource)
		own.Action = cmp.Or(own.Action, batch.Action)
		if own.Context == nil || own.Context.Kind() == 'n' {
			own.Context = batch.Context
		}
		whole, err := api.Marshal(own)
		if total += len(whole); total > api.MaxEvaluationsBytes {
			return nil, api.Problemf(http.StatusRequestEntityTooLarge,
				"with its defaults filled in, the batch is over %d MiB; send fewer evaluations at a time", api.MaxEvaluationsBytes>>20)
		}
		items[i] = item{own, cmp.Or(err, own.Check())}
	}
	return items, nil
}
