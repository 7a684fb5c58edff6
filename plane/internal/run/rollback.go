package run

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// rollBack undoes, last first, what a failed run did, where its graph says how. One
// rollback that fails does not keep the others from being tried.
func (k *walk) rollBack(ctx context.Context) error {
	run, err := k.latest(ctx)
	if err != nil || run.Failure == "" || run.Mode != record.Live {
		return err
	}
	scope := k.snapshot()
	var faults []error
	for _, node := range slices.Backward(k.graph.Nodes) {
		if len(node.Rollback) == 0 || !slices.ContainsFunc(k.done[node.Name], func(op record.OperationView) bool { return op.ID != "" }) {
			continue
		}
		items, err := scope.Items(node)
		// One that was halted part of the way has not ended yet.
		if err := cmp.Or(err, k.fail(ctx, node, faultf("%v", errHalted))); err != nil {
			return err
		}
		for i, undone := range slices.Backward(k.done[node.Name]) {
			if undone.ID == "" {
				continue
			}
			s := step{walk: k, node: node, scope: scope, item: items[i], undoes: undone.Agent}
			s.ref = api.StepRef{Run: run.ID, Round: k.run.Round, Node: node.Name, Item: i, Rollback: true}
			_, err := s.perform(ctx, ctx)
			if _, ok := errors.AsType[fault](err); !ok && err != nil {
				return err
			}
			if err != nil {
				faults = append(faults, err)
			}
		}
	}
	if faults != nil {
		return faultf("%d of its rollback steps failed too, first: %v", len(faults), faults[0])
	}
	return nil
}
